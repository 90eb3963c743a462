// A target that counts events among trials. Each row of the file becomes a row of its events and a row of its non-events,
// weighted by their numbers. From there on it is the file with one row a trial, in all but size.
import { classTotals } from '../family/response';
import { count } from '../format';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sequence, sharedFloats, sharedIntegers } from '../math/shared';
import { Refusal, type Fix } from '../results/finding';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import { FAILURES_NAME, TRIALS_NAME } from './column-words';
import { wordsOf } from './names';
import { countMissing, weighCodes } from './rows';
import type { Counts, InputColumn, InputSelection, Selection, Target } from './selection';
import { whyUnusable } from './unusable';

export const TRIAL_CLASSES = ['no event', 'event'];

const lineOf = (table: Table, row: number) => count(table.lines[row] + 1);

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
    {
      title: `Take ${other.name} for the non-events`,
      change: { kind: 'set', options: { trials: null, failures: other.name } },
    },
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
  const sample = { rows: all, weights, total: weights.reduce((sum, weight) => sum + weight, 0) };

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

/** With this many values or more, and a handful of rows for each, whole numbers are a count and not classes. */
const MANY_VALUES = 7;
const HANDFUL = 12;

export function looksLikeCount({ levels, counts }: CategoryColumn, hasPartner: boolean): boolean {
  const mean = counts.reduce((sum, rows) => sum + rows) / counts.length;
  const median = counts.toSorted((a, b) => a - b)[counts.length >> 1];
  return levels.length >= MANY_VALUES && (mean < HANDFUL || (hasPartner && median < HANDFUL));
}

/** Whether one column is the other plus the events, on every row that has all three. */
const exceedsBy = (total: NumberColumn, rest: NumberColumn, events: NumberColumn) =>
  total !== rest && !events.values.some((value, row) => Math.abs(total.values[row] - rest.values[row] - value) > 0);

/** Pearson's, on the rows that have both cells. It is 0 where either is constant. */
function correlation(a: Float64Array, b: Float64Array): number {
  let [rows, sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0, 0];
  for (let row = 0; row < a.length; row++) {
    if (Number.isNaN(a[row] + b[row])) continue;
    rows++;
    sumA += a[row];
    sumB += b[row];
    squaresA += a[row] ** 2;
    squaresB += b[row] ** 2;
    products += a[row] * b[row];
  }
  return (
    (rows * products - sumA * sumB) / Math.sqrt((rows * squaresA - sumA ** 2) * (rows * squaresB - sumB ** 2)) || 0
  );
}

/** Ways to complete a count of events with another column, the likeliest first. */
export function completions(table: Table, events: NumberColumn): { column: string; fix: Fix }[] {
  const others = table.columns.filter(
    (column): column is NumberColumn =>
      column !== events &&
      column.kind === 'number' &&
      column.integers &&
      column.minimum >= 0 &&
      column.maximum > 1 &&
      !whyUnusable(table, column),
  );
  return others
    .map((column) => {
      const { name, values } = column;
      const words = wordsOf(name);
      const isSum = others.some((rest) => exceedsBy(column, rest, events));
      const isRest = others.some((sum) => exceedsBy(sum, column, events));
      const total =
        isSum || (!isRest && !FAILURES_NAME.test(words) && !events.values.some((value, row) => value > values[row]));
      const title = total
        ? `Model ${events.name} as events among ${name} trials`
        : `Model ${events.name} as events, and ${name} as non-events`;
      const fix: Fix = { title, change: { kind: 'set', options: total ? { trials: name } : { failures: name } } };
      const named = (total ? TRIALS_NAME : FAILURES_NAME).test(words);
      // Each reason outweighs all the later ones. More trials tend to have more events.
      const score = 8 * +(isSum || isRest) + 4 * +named + 2 * +total + correlation(events.values, values);
      return { column: name, fix, score };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, 3);
}
