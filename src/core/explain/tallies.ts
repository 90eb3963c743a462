// Sums of the training rows in equal stretches of one column, and their joining into groups that each give a rate.
import { addScaled } from '../math/vector';

export const MOST_RATES = 12;
/** Fewer make no rate, which would give away single rows. A row of trials has become two rows, hence three. */
const LEAST_CASES = 10;
const LEAST_ROWS = 3;

export interface Cases {
  rows: Int32Array;
  labels: Int32Array;
  /** How many cases each row is. */
  counts: Float64Array;
  /** What it stands for, among the rows for which the model's probabilities are meant. */
  weights: Float64Array;
  /** The model's probabilities, as [position × classes + class]. */
  probabilities: Float64Array;
  classes: number;
  reported: number[];
}

/** Equal stretches of a column's values, in which a level counts as its position. */
export interface Grid {
  from: number;
  width: number;
  size: number;
}

/**
 * The places in a tally of its rows, cases, weight and Σ weight × value. Then each class has two: its weight, and
 * Σ weight × probability.
 */
const [ROWS, CASES, WEIGHT, MOMENT, CLASSES] = [0, 1, 2, 3, 4];
export type Tally = Float64Array;

export const weightOf = (tally: Tally): number => tally[WEIGHT];
export const meanValue = (tally: Tally): number => tally[MOMENT] / tally[WEIGHT];
export const observedShare = (tally: Tally, label: number): number => tally[CLASSES + 2 * label] / tally[WEIGHT];
export const expectedShare = (tally: Tally, label: number): number => tally[CLASSES + 2 * label + 1] / tally[WEIGHT];
export const isEnough = (tally: Tally): boolean => tally[ROWS] >= LEAST_ROWS && tally[CASES] >= LEAST_CASES;

/** Adds each row to its stretch's tally, and returns the weight of all the rows that have a value. */
function addRows(sums: Float64Array, cases: Cases, values: Float64Array, { from, width, size }: Grid): number {
  const { labels, counts, weights, probabilities, classes } = cases;
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    total += weights[i];
    const bin = Math.floor((values[i] - from) / width);
    if (!(bin >= 0 && bin < size)) continue;
    const at = bin * (CLASSES + 2 * classes);
    sums[at + ROWS]++;
    sums[at + CASES] += counts[i];
    sums[at + WEIGHT] += weights[i];
    sums[at + MOMENT] += weights[i] * values[i];
    sums[at + CLASSES + 2 * labels[i]] += weights[i];
    for (let label = 0; label < classes; label++)
      sums[at + CLASSES + 2 * label + 1] += weights[i] * probabilities[i * classes + label];
  }
  return total;
}

export interface Filled {
  bin: number;
  tally: Tally;
}

/** The stretches that hold a row, in their order, and the weight of all the rows that have a value. */
export function tallyOn(grid: Grid, cases: Cases, values: Float64Array): { filled: Filled[]; total: number } {
  const length = CLASSES + 2 * cases.classes;
  const sums = new Float64Array(grid.size * length);
  const total = addRows(sums, cases, values, grid);
  const filled: Filled[] = [];
  for (let bin = 0, at = 0; bin < grid.size; bin++, at += length)
    if (sums[at + ROWS] > 0) filled.push({ bin, tally: sums.subarray(at, at + length) });
  return { filled, total };
}

const addTo = (total: Tally, more: Tally) => addScaled(total, 1, more);
const joined = (tallies: Tally[]) => tallies.reduce(addTo, new Float64Array(tallies[0].length));

/** Joins neighbours into groups of about equal weight. More cases make more groups, and larger ones. */
export function intoGroups(tallies: Tally[]): Tally[] {
  const all = joined(tallies);
  // One value may hold most of the rows, as 0 often does. The others are still worth several groups.
  const spread = tallies.filter((tally) => tally[WEIGHT] <= all[WEIGHT] / 2);
  const shared = spread.length > 0 ? joined(spread) : all;
  const least = shared[WEIGHT] / Math.min(MOST_RATES, Math.sqrt(shared[CASES]) / 2);
  const groups: Tally[] = [];
  for (const next of tallies) {
    const last = groups.at(-1);
    if (!last || (isEnough(last) && last[WEIGHT] + next[WEIGHT] / 2 >= least)) groups.push(next.slice());
    else addTo(last, next);
  }
  const last = groups.at(-1)!;
  if (groups.length > 1 && !(isEnough(last) && last[WEIGHT] >= least / 3)) groups.push(joined(groups.splice(-2)));
  return groups;
}
