// A target that counts events among trials. Each row of the file becomes a row of its events and a row of its non-events,
// weighted by their numbers. From there on it is the file with one row a trial, in all but size.
import { classTotals } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sequence, sharedFloats, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import { setting } from '../options/fixes';
import { Refusal } from '../results/finding';
import { lineOf, type Column, type NumberColumn, type Table } from '../table/table';
import { countMissing, weighCodes } from './rows';
import type { Counts, InputColumn, InputSelection, Selection, Target } from './selection';

const TRIAL_CLASSES = ['no event', 'event'];

function wholeNumbers(table: Table, column: Column, what: string): NumberColumn {
  if (column.kind !== 'number') throw new Refusal(`${column.name} must count ${what}, but it holds text.`);
  if (column.integers && column.minimum >= 0) return column;
  const row = column.values.findIndex((value) => value < 0 || value % 1 > 0);
  throw new Refusal(
    `${column.name} must count ${what} in whole numbers from 0, but it is ${column.values[row]} on line ${lineOf(table, row)}.`,
  );
}

/** Refuses cells that cannot be such counts. */
export function checkCounts(table: Table, target: Column, other: Column, otherIsTotal: boolean): Counts {
  if (target === other)
    throw new Refusal(`${target.name} cannot count both the events and the ${otherIsTotal ? 'trials' : 'non-events'}.`);
  const events = wholeNumbers(table, target, 'events');
  const counts = { events, other: wholeNumbers(table, other, otherIsTotal ? 'trials' : 'non-events'), otherIsTotal };
  const row = otherIsTotal ? events.values.findIndex((value, at) => value > counts.other.values[at]) : -1;
  if (row < 0) return counts;
  const figures = `${target.name} is ${events.values[row]} and ${other.name} only ${counts.other.values[row]}`;
  throw new Refusal(`There cannot be more events than trials, but on line ${lineOf(table, row)} ${figures}.`, [
    setting(`Take ${other.name} for the non-events`, { trials: null, failures: other.name }),
  ]);
}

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
