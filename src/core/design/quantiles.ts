// Quantiles of a column on a sample, equal to those of the file with each row repeated by its weight.
import type { Sample } from '../kernels/matrix';
import type { Team } from '../team';

interface Ordering {
  values: Float64Array;
  weights: Float64Array | null;
  /** Rising positions in the sorted values, and the value found at each. */
  ranks: number[];
  found: number[];
}

/**
 * For rising `fractions`: R's quantile (type 7) and the value just at or below it, which splits the rows the same way.
 * A missing cell counts as `fill`, or not at all if that is NaN. With no cells every quantile is NaN.
 */
export function quantiles(team: Team, column: Float64Array, sample: Sample, fractions: number[], fill = NaN) {
  const values = new Float64Array(sample.rows.length);
  const weights = sample.weights && new Float64Array(values.length);
  let [count, total] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const cell = column[sample.rows[i]];
    values[count] = Number.isNaN(cell) ? fill : cell;
    if (Number.isNaN(values[count])) continue;
    total += weights ? (weights[count] = sample.weights![i]) : 1;
    count++;
  }
  // Weights that average less than 1 are shares, not counts.
  if (weights && total < count) for (let i = 0; i < count; i++) weights[i] *= count / total;
  const places = fractions.map((fraction) => (Math.max(total, count) - 1) * fraction);
  const below = places.map((place) => Math.floor(place + 1e-9));
  const ranks = [...new Set(below.flatMap((rank) => [rank, rank + 1]))].sort((a, b) => a - b);
  const found = ranks.map(() => NaN);
  findRanks(team, { values, weights, ranks, found }, 0, count, 0, 0, ranks.length);
  return places.map((place, i) => {
    const at = ranks.indexOf(below[i]);
    return { exact: found[at] + Math.max(0, place - below[i]) * (found[at + 1] - found[at]), lower: found[at] };
  });
}

/** Quickselect for the ranks `first` to `last`, among the values `from` to `to`, which `before` weight precedes. */
function findRanks(team: Team, order: Ordering, from: number, to: number, before: number, first: number, last: number) {
  if (first === last || from === to) return;
  if (to - from > 10_000) team.checkpoint();
  const { values, weights, ranks, found } = order;
  // Places that no sorted, repeating or peaked order favours.
  const pivot = [0.211, 0.503, 0.787].map((at) => values[from + Math.floor(at * (to - from))]).sort((a, b) => a - b)[1];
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
