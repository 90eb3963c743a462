// What dropping incomplete rows does to each class of the target.
import type { Sample } from '../kernels/matrix';
import type { CategoryColumn } from '../table/table';
import { countMissing, weighCodes } from './rows';
import type { ClassLoss, InputColumn } from './selection';

/** Fewer rows than this may all lack a cell by chance, and are no reason to give up a column. */
const LEAST_ROWS = 3;
/** A column's gaps belong to a class if they are this many times as common there as elsewhere. */
const CONCENTRATED = 5;

const rowsByClass = (labels: CategoryColumn, rows: Int32Array) =>
  weighCodes(labels, { rows, weights: null, total: rows.length }).subarray(1);

/** One for each label that `before` has. Empty if no row was dropped. */
export function classLosses(labels: CategoryColumn, before: Sample, after: Sample): ClassLoss[] {
  if (after.rows.length === before.rows.length) return [];
  const [all, kept] = [before, after].map(({ rows }) => rowsByClass(labels, rows));
  return labels.levels
    .map((label, code) => ({ label, rows: all[code], dropped: all[code] - kept[code] }))
    .filter(({ rows }) => rows > 0);
}

/** Of the `optional` columns, those whose gaps leave a class with no complete row, each with the labels that it costs. */
export function columnsThatRemoveClasses(
  labels: CategoryColumn,
  candidates: Sample,
  losses: ClassLoss[],
  optional: InputColumn[],
): Map<InputColumn, string[]> {
  const found = new Map<InputColumn, string[]>();
  const lost = losses.filter(({ rows, dropped }) => dropped === rows);
  // Where no row at all is complete, only a column that a whole class lacks stands out from the rest.
  const noneLeft = lost.length === losses.length;
  for (const { label, rows } of lost) {
    if (rows < LEAST_ROWS && losses.length - lost.length >= 2) continue;
    const code = labels.levels.indexOf(label);
    const own = candidates.rows.filter((row) => labels.codes[row] === code);
    const shares = optional.map((column) => {
      const inside = countMissing(column, own);
      const outside = countMissing(column, candidates.rows) - inside;
      return { column, inside: inside / rows, outside: outside / (candidates.rows.length - rows) };
    });
    const alone = shares.filter(({ inside }) => inside === 1);
    const together = shares.filter(
      ({ inside, outside }) => !noneLeft && inside * rows >= LEAST_ROWS && inside > CONCENTRATED * outside,
    );
    for (const { column } of alone.length > 0 ? alone : together) {
      found.set(column, [...(found.get(column) ?? []), label]);
    }
  }
  return found;
}
