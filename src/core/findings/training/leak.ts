// A column that predicts the target by itself was probably recorded after it, or computed from it.
import { familyFor } from '../../family/response';
import { hasTarget } from '../../fit/plan';
import { list } from '../../format';
import type { Sample } from '../../kernels/matrix';
import { thinSample } from '../../kernels/sample';
import { auc } from '../../metrics/metrics';
import { leaveOut } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { InputColumn } from '../../selection/selection';
import { sharedSources, tieToTarget } from '../../selection/ties';
import type { NumberColumn } from '../../table/table';
import type { Team } from '../../team';
import type { Evidence } from '../evidence';
import { columnsOfCause, onHeaders } from '../marks';

export const NEARLY_PERFECT = 0.99;
/** With fewer rows in a class, or in a level on average, a near miss could be luck. */
const ENOUGH_ROWS = 10;
const PROBED = 4000;
const PAIRS = 60;

/** The AUC of a number, whichever way it points. A few pairs of rows rule out most columns before any sorting. */
function numberPower(
  team: Team,
  { values }: NumberColumn,
  probe: Sample,
  labels: Int32Array,
  byClass: number[][],
): number {
  const valueOfPair = (rows: number[], pair: number) => values[rows[Math.floor((pair * rows.length) / PAIRS)]];
  let higher = 0;
  for (let pair = 0; pair < PAIRS; pair++) {
    const a = valueOfPair(byClass[0], pair);
    const b = valueOfPair(byClass[1], pair);
    higher += a < b ? 1 : a > b ? -1 : 0;
  }
  if (Math.abs(higher) < 0.7 * PAIRS) return 0;
  const known = Array.from(probe.rows.keys()).filter((i) => !Number.isNaN(values[probe.rows[i]]));
  const rows = Int32Array.from(known, (i) => probe.rows[i]);
  const area = auc(team, {
    rows,
    weights: probe.weights && Float64Array.from(known, (i) => probe.weights![i]),
    labels: rows.map((row) => labels[row]),
    family: 'binary',
    classes: 2,
    scores: Float64Array.from(rows, (row) => values[row]),
  });
  return area === null ? 0 : Math.max(area, 1 - area);
}

/** The mean share of each class that is found by giving every level the class that it holds most of. Codes run from -1. */
export function categoryPower(
  codes: ArrayLike<number>,
  levels: number,
  { rows, weights }: Sample,
  labels: Int32Array,
  classes: number,
): number {
  if (levels * ENOUGH_ROWS > rows.length) return 0;
  const counts = new Float64Array((levels + 1) * classes);
  const totals = new Float64Array(classes);
  for (let i = 0; i < rows.length; i++) {
    counts[(codes[rows[i]] + 1) * classes + labels[rows[i]]] += weights ? weights[i] : 1;
    totals[labels[rows[i]]] += weights ? weights[i] : 1;
  }
  let found = 0;
  for (let slot = 0; slot <= levels; slot++) {
    found += totals.reduce((most, total, label) => Math.max(most, counts[slot * classes + label] / total), 0);
  }
  return found / classes;
}

export function leaks({ team, selection, separation }: Evidence): Finding[] {
  if (!hasTarget(selection)) return [];
  const { table, target, inputs, sample } = selection;
  const { labels, classes } = target;
  const perfect = new Set(
    separation?.causes.flatMap((cause) => {
      const columns = columnsOfCause(separation.design, cause);
      return cause.complete && columns.length === 1 ? columns : [];
    }),
  );
  const probe = thinSample(sample, PROBED);
  const byClass = classes.map((): number[] => []);
  for (const row of probe.rows) byClass[labels[row]].push(row);
  const enough = byClass.every((rows) => rows.length >= ENOUGH_ROWS);
  const power = (column: InputColumn): number => {
    if (column.kind === 'category')
      return categoryPower(column.codes, column.levels.length, probe, labels, classes.length);
    return familyFor(target).event === null ? 0 : numberPower(team, column, probe, labels, byClass);
  };

  return inputs.flatMap((column): Finding[] => {
    const { name } = column;
    const tie = tieToTarget(column, target.column);
    if (!tie && !perfect.has(name) && !(enough && power(column) >= NEARLY_PERFECT)) return [];
    const sign = !tie
      ? `${name} predicts ${target.column.name} ${perfect.has(name) ? 'perfectly' : 'almost perfectly'} by itself`
      : tie === 'makes-target'
        ? `${target.column.name} is computed from ${name}`
        : `${name} is computed from ${list(sharedSources(column, target.column))}, which ${target.column.madeOf ? 'the target is made from' : 'is the target'}`;
    return [
      {
        code: 'leak',
        severity: 'warning',
        message: `${sign}: a probable leak. Leave it out if it is not known before the outcome is.`,
        more: 'Also probable leaks',
        ...onHeaders(table, [name]),
        fixes: inputs.length > 1 ? [leaveOut([name])] : [],
      },
    ];
  });
}
