// A stable bucket sort, several times faster than a comparison sort on scores. Keys are dealt into equal-width
// buckets, crowded buckets are dealt again, and one insertion sort orders the few keys that still share a bucket.
import type { Team } from '../team';

/** Few enough that the buckets being filled stay in cache. */
const BUCKETS = 2048;
const CROWDED = 24;
/** The width of a range of keys must be finite. */
const LARGEST = 1e300;

export interface Tagged {
  keys: Float64Array;
  /** Each moves with its key. */
  tags: Int32Array;
}

/** A copy in rising order of key. Equal keys keep their order. */
export function sortTagged(team: Team, source: Tagged): Tagged {
  const { length } = source.keys;
  const sorted = { keys: new Float64Array(length), tags: new Int32Array(length) };
  const [low, high] = rangeOf(source.keys, 0, length);
  deal(team, source, low, high, sorted, 0);
  insertionSort(sorted);
  return sorted;
}

function least(keys: Float64Array, from: number, to: number, sign: 1 | -1): number {
  let low = LARGEST;
  for (let i = from; i < to; i++) if (sign * keys[i] < low) low = sign * keys[i];
  return low;
}

const rangeOf = (keys: Float64Array, from: number, to: number): [number, number] => [
  Math.max(least(keys, from, to, 1), -LARGEST),
  -Math.max(least(keys, from, to, -1), -LARGEST),
];

function deal(team: Team, source: Tagged, low: number, high: number, out: Tagged, start: number): void {
  const { length } = source.keys;
  if (length > BUCKETS) team.checkpoint();
  const buckets = Math.min(BUCKETS, 2 * length);
  const ends = new Int32Array(buckets);
  countBuckets(source.keys, low, buckets / (high - low), ends);
  toStarts(ends, start);
  scatter(source, low, buckets / (high - low), ends, out);
  for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
    const to = ends[bucket];
    if (to - from <= CROWDED) continue;
    const [lowest, highest] = rangeOf(out.keys, from, to);
    if (lowest < highest) {
      deal(team, { keys: out.keys.slice(from, to), tags: out.tags.slice(from, to) }, lowest, highest, out, from);
    }
  }
}

const bucketAt = (place: number, last: number): number => (place >= last ? last : place > 0 ? place | 0 : 0);

function countBuckets(keys: Float64Array, low: number, scale: number, counts: Int32Array): void {
  for (let i = 0; i < keys.length; i++) counts[bucketAt((keys[i] - low) * scale, counts.length - 1)]++;
}

function toStarts(counts: Int32Array, start: number): void {
  for (let bucket = 0; bucket < counts.length; bucket++) counts[bucket] = (start += counts[bucket]) - counts[bucket];
}

/** Moves each of `next` from its bucket's start to its end. */
function scatter({ keys, tags }: Tagged, low: number, scale: number, next: Int32Array, out: Tagged): void {
  const { keys: outKeys, tags: outTags } = out;
  for (let i = 0; i < keys.length; i++) {
    const at = next[bucketAt((keys[i] - low) * scale, next.length - 1)]++;
    outKeys[at] = keys[i];
    outTags[at] = tags[i];
  }
}

function insertionSort({ keys, tags }: Tagged): void {
  for (let i = 1; i < keys.length; i++) {
    const key = keys[i];
    if (!(keys[i - 1] > key)) continue;
    const tag = tags[i];
    let at = i;
    do {
      keys[at] = keys[at - 1];
      tags[at] = tags[at - 1];
    } while (--at > 0 && keys[at - 1] > key);
    keys[at] = key;
    tags[at] = tag;
  }
}
