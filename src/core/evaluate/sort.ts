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

function rangeOf(keys: Float64Array, from: number, to: number): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = from; i < to; i++) {
    if (keys[i] < low) low = keys[i];
    if (keys[i] > high) high = keys[i];
  }
  return [Math.max(low, -LARGEST), Math.min(high, LARGEST)];
}

function deal(team: Team, source: Tagged, low: number, high: number, out: Tagged, start: number): void {
  const { length } = source.keys;
  if (length > BUCKETS) team.checkpoint();
  const buckets = Math.min(BUCKETS, 2 * length);
  const ends = scatter(source, low, buckets / (high - low), buckets, out, start);
  for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
    const to = ends[bucket];
    if (to - from <= CROWDED) continue;
    const [least, most] = rangeOf(out.keys, from, to);
    if (least < most) {
      deal(team, { keys: out.keys.slice(from, to), tags: out.tags.slice(from, to) }, least, most, out, from);
    }
  }
}

const bucketAt = (place: number, last: number): number => (place >= last ? last : place > 0 ? place | 0 : 0);

/** Returns where each bucket ends. */
function scatter(source: Tagged, low: number, scale: number, buckets: number, out: Tagged, start: number): Int32Array {
  const { keys, tags } = source;
  const { keys: outKeys, tags: outTags } = out;
  const last = buckets - 1;
  const next = new Int32Array(buckets);
  for (let i = 0; i < keys.length; i++) next[bucketAt((keys[i] - low) * scale, last)]++;
  for (let bucket = 0, at = start; bucket < buckets; bucket++) {
    const count = next[bucket];
    next[bucket] = at;
    at += count;
  }
  for (let i = 0; i < keys.length; i++) {
    const at = next[bucketAt((keys[i] - low) * scale, last)]++;
    outKeys[at] = keys[i];
    outTags[at] = tags[i];
  }
  return next;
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
