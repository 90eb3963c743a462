// Quantiles of a column on a sample, equal to those of the file with each row repeated by its weight.
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import type { Team } from '../team';

const EVERYTHING = [-Infinity, Infinity];
/** The margin is four standard errors of the median's rank in that many rows. */
const BRACKET_ROWS = 4096;
const BRACKET_MARGIN = 0.03;

interface Ordering {
  values: Float64Array;
  weights: Float64Array | null;
  /** Rising amounts of weight along the sorted values, and the value found at each. */
  ranks: number[];
  found: number[];
}

/**
 * For rising `fractions`: R's quantile (type 7) and the value just at or below it, which splits the rows the same way.
 * A missing cell counts as `fill`, or not at all if that is NaN. With no cells every quantile is NaN.
 */
export function quantiles(
  team: Team,
  column: Float64Array,
  sample: Sample,
  fractions: number[],
  fill = NaN,
  between = likelyBetween(team, column, sample, fractions, fill),
): { exact: number; lower: number }[] {
  const { values, weights, kept, count, total, before, within } = collect(column, sample, fill, between[0], between[1]);
  // Weights that average less than 1 are shares, not counts.
  const unit = total < count ? total / count : 1;
  const places = fractions.map((fraction) => (total / unit - 1) * fraction);
  const below = places.map((place) => Math.floor(place + 1e-9));
  const wanted = [...new Set(below.flatMap((rank) => [rank, rank + 1]))].sort((a, b) => a - b);
  const ranks = wanted.map((rank) => (rank + 1e-6) * unit);
  if (kept < count && (ranks[0] < before || ranks.at(-1)! >= before + within)) {
    return quantiles(team, column, sample, fractions, fill, EVERYTHING);
  }
  const found = ranks.map(() => NaN);
  findRanks(team, { values, weights, ranks, found }, 0, kept, before, 0, ranks.length);
  return places.map((place, i) => {
    const at = wanted.indexOf(below[i]);
    const beyond = place - below[i] < 1e-9 ? 0 : place - below[i];
    return { exact: found[at] + beyond * (found[at + 1] - found[at]), lower: found[at] };
  });
}

/** Two values that almost surely enclose a single quantile, so that only the few between them need ordering. */
function likelyBetween(team: Team, column: Float64Array, sample: Sample, fractions: number[], fill: number): number[] {
  if (fractions.length > 1 || sample.rows.length < 4 * BRACKET_ROWS) return EVERYTHING;
  const ends = [Math.max(0, fractions[0] - BRACKET_MARGIN), Math.min(1, fractions[0] + BRACKET_MARGIN)];
  return quantiles(team, column, thinSample(sample, BRACKET_ROWS), ends, fill).map(({ lower }) => lower);
}

/** The `kept` values from `low` to `high`, with the weight `before` and `within` them, of `count` cells in all. */
function collect(column: Float64Array, { rows, weights: all }: Sample, fill: number, low: number, high: number) {
  const values = new Float64Array(rows.length);
  const weights = all && new Float64Array(rows.length);
  let kept = 0;
  let count = 0;
  let total = 0;
  let before = 0;
  for (let i = 0; i < rows.length; i++) {
    let value = column[rows[i]];
    if (Number.isNaN(value) && Number.isNaN((value = fill))) continue;
    const weight = weights ? (weights[kept] = all[i]) : 1;
    values[kept] = value;
    kept += +(value >= low) & +(value <= high);
    before += weight * +(value < low);
    total += weight;
    count++;
  }
  return { values, weights, kept, count, total, before, within: weightOf(weights, 0, kept) };
}

/** The middle one of three values, from places that no sorted, repeating or peaked order favours. */
function pivotOf(values: Float64Array, from: number, to: number): number {
  const a = values[from + Math.floor(0.211 * (to - from))];
  const b = values[from + Math.floor(0.503 * (to - from))];
  const c = values[from + Math.floor(0.787 * (to - from))];
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}

/** Quickselect for the ranks `first` to `last`, among the values `from` to `to`, which `before` weight precedes. */
function findRanks(team: Team, order: Ordering, from: number, to: number, before: number, first: number, last: number) {
  if (first === last || from === to) return;
  if (to - from > 10_000) team.checkpoint();
  const { values, weights, ranks, found } = order;
  const pivot = pivotOf(values, from, to);
  const less = moveToFront(order, from, to, pivot, false);
  const equal = moveToFront(order, less, to, pivot, true);
  const start = before + weightOf(weights, from, less);
  const end = start + weightOf(weights, less, equal);
  let low = first;
  while (low < last && ranks[low] < start) low++;
  let high = low;
  while (high < last && (ranks[high] < end || equal === to)) found[high++] = pivot;
  findRanks(team, order, from, less, before, first, low);
  findRanks(team, order, equal, to, end, high, last);
}

/** Moves the values below the pivot, or equal to it, to the front, with no branch to mispredict. Returns their end. */
function moveToFront({ values, weights }: Ordering, from: number, to: number, pivot: number, equal: boolean): number {
  let end = from;
  for (let i = from; i < to; i++) {
    const value = values[i];
    values[i] = values[end];
    values[end] = value;
    if (weights) {
      const weight = weights[i];
      weights[i] = weights[end];
      weights[end] = weight;
    }
    end += equal ? +(value === pivot) : +(value < pivot);
  }
  return end;
}

function weightOf(weights: Float64Array | null, from: number, to: number): number {
  if (!weights) return to - from;
  let sum = 0;
  for (let i = from; i < to; i++) sum += weights[i];
  return sum;
}
