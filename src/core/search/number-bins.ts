// Cuts a number column into bins of about equal size. Edges and values end up in the names of terms, so they are round.
import { roundest } from '../math/roundest';

const BINS = 48;
/** Where one value fills most of a column, the other rows get bins as small as this share of the usual. */
const SMALLEST_BIN = 1 / 4;

/** How many of some rising numbers are below `value`. Among edges, that is its bin. */
export function binOf(rising: Float64Array, value: number): number {
  let low = 0;
  for (let left = rising.length; left > 0;) {
    const half = left >> 1;
    const beyond = +(rising[low + half] < value);
    low += beyond * (left - half);
    left = half;
  }
  return low;
}

/** How many of the sorted values are at most `value`. */
function countUpTo(sorted: Float64Array, value: number): number {
  let count = binOf(sorted, value);
  while (sorted[count] === value) count++;
  return count;
}

/** Each edge belongs to the bin below it, and no bin is empty. A column of few values has a bin for each. */
export function binEdges(sorted: Float64Array): number[] {
  const rows = sorted.length;
  const edges: number[] = [];
  for (let start = 0; start < rows && edges.length <= BINS; start = countUpTo(sorted, sorted[start]))
    edges.push(sorted[start]);
  if (edges.length <= BINS) return edges.slice(0, -1);

  edges.length = 0;
  for (let start = 0; ;) {
    const size = Math.max((rows - start) / (BINS - edges.length), (SMALLEST_BIN * rows) / BINS, 1);
    if (rows - start < 1.5 * size) return edges;
    const [first, last] = [0.75, 1.25].map((share) => Math.floor(start + share * size));
    const rounded = roundest(sorted[first], sorted[last]);
    // A value that fills the top of the column gets a bin of its own.
    const edge = rounded < sorted[rows - 1] ? rounded : sorted[binOf(sorted, rounded) - 1];
    if (!(edge >= sorted[start])) return edges;
    edges.push(edge);
    start = countUpTo(sorted, edge);
  }
}

/** A round value near the middle of each bin's rows, and its share of them. */
export function describeBins(sorted: Float64Array, edges: number[]): { values: number[]; shares: number[] } {
  const ends = [0, ...edges.map((edge) => countUpTo(sorted, edge)), sorted.length];
  const sizes = ends.slice(1).map((end, bin) => end - ends[bin]);
  const at = (bin: number, share: number) => sorted[Math.floor(ends[bin] + share * sizes[bin])];
  return {
    values: sizes.map((_, bin) => roundest(at(bin, 0.35), at(bin, 0.65))),
    shares: sizes.map((size) => size / sorted.length),
  };
}
