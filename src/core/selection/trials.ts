// A target that counts events among trials. Each row of the file becomes a row of its events and a row of its non-events,
// weighted by their numbers. From there on it is the file with one row a trial, in all but size.
import { classTotals } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sequence, sharedFloats, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import { Refusal } from '../results/finding';
import type { Column } from '../table/table';
import { countMissing, weighCodes } from './rows';
import type { Counts, InputColumn, InputSelection, Selection, Target } from './selection';

const TRIAL_CLASSES = ['no event', 'event'];

export const trialsAt = ({ events, other, otherIsTotal }: Counts, row: number): number =>
  other.values[row] + (otherIsTotal ? 0 : events.values[row]);

/** A share that was rounded to two decimals, or to a whole percentage, is this near. */
const ROUNDING = 0.0051;

/** Whether a column is the non-events, or the share of events or of non-events, as a fraction or a percentage. */
export function restatesEvents(counts: Counts, column: Column, rows: Int32Array): boolean {
  if (column.kind !== 'number') return false;
  const equals = (expected: (events: number, trials: number) => number, slack: number) => {
    // Every column of tiny numbers is near every rare share, so the slack is also small beside the column's range.
    const allowed = Math.min(slack, (column.maximum - column.minimum) / 10);
    const gapAt = (row: number) => column.values[row] - expected(counts.events.values[row], trialsAt(counts, row));
    // A missing cell makes a gap of NaN, which is not over anything.
    return !rows.some((row) => Math.abs(gapAt(row)) > allowed);
  };
  return (
    equals((events, trials) => trials - events, 0) ||
    [1, 100].some(
      (whole) =>
        equals((events, trials) => (whole * events) / trials, whole * ROUNDING) ||
        equals((events, trials) => whole - (whole * events) / trials, whole * ROUNDING),
    )
  );
}

/** For each new row: its place in the sample, its class, and its weight. */
export function splitCounts(counts: Counts, sample: Sample) {
  const most = 2 * sample.rows.length;
  const [positions, labels, weights] = [new Int32Array(most), sharedIntegers(most), sharedFloats(most)];
  let next = 0;
  for (let i = 0; i < sample.rows.length; i++) {
    const events = counts.events.values[sample.rows[i]];
    const failures = trialsAt(counts, sample.rows[i]) - events;
    for (let label = 0; label < 2; label++) {
      positions[next] = i;
      labels[next] = label;
      weights[next] = (label ? events : failures) * (sample.weights ? sample.weights[i] : 1);
      if (weights[next] > 0) next++;
    }
  }
  return {
    positions: positions.subarray(0, next),
    labels: labels.subarray(0, next),
    weights: weights.subarray(0, next),
  };
}

function columnOn(column: InputColumn, rows: Int32Array, all: Int32Array): InputColumn {
  if (column.kind === 'number') {
    const picked = { ...column, values: cellsAt(column.values, rows) };
    return { ...picked, missing: countMissing(picked, all) };
  }
  const picked = { ...column, codes: cellsAt(column.codes, rows) };
  const [missing, ...counts] = weighCodes(picked, { rows: all, weights: null, total: all.length });
  return { ...picked, missing, counts };
}

export function expandTrials(file: InputSelection, counts: Counts): Selection {
  const { positions, labels, weights } = splitCounts(counts, file.sample);
  const rows = cellsAt(file.sample.rows, positions);
  const all = sequence(rows.length);
  const sample = { rows: all, weights, total: sum(weights) };

  const totals = [...classTotals({ family: 'trials', classes: 2, labels, sample })];
  if (totals.includes(0))
    throw new Refusal(
      `On the rows used, ${totals[1] === 0 ? 'no' : 'every'} trial is an event of ${counts.events.name}.`,
    );
  const target: Target = {
    column: counts.events,
    family: 'trials',
    classes: TRIAL_CLASSES,
    labels,
    counts: totals,
    pooled: [],
  };

  const picked = new Map<Column, InputColumn>(file.inputs.map((column) => [column, columnOn(column, rows, all)]));
  // The other columns keep their names and places, for findings to point at.
  const columns = file.table.columns.map(
    (column): Column => picked.get(column) ?? { ...column, kind: 'text', dates: false },
  );
  const ofFile = new Int32Array(file.table.rows);
  for (let row = 0; row < ofFile.length; row++) if (Number.isNaN(counts.events.values[row])) ofFile[row] = -1;
  return {
    ...file,
    table: { ...file.table, rows: rows.length, lines: cellsAt(file.table.lines, rows), columns, filter: undefined },
    inputs: [...picked.values()],
    target,
    sample,
    weightKind: 'frequency',
    groups: file.groups && { ...file.groups, codes: cellsAt(file.groups.codes, rows) },
    source: { selection: { ...file, target: { ...target, labels: ofFile } }, rows, counts },
  };
}

/** The rows of the file itself, for whatever counts or marks them. */
export const fileRowsOf = <Rows extends InputSelection>(selection: Rows): Rows | Selection =>
  selection.source?.selection ?? selection;
