// Fills a tile's column from what was fetched of a table's column. `picks` holds, for each row of the tile, its
// position there. Copying a stretch of a column, unwanted rows and all, is several times quicker than fetching rows
// one by one.
import { narrow } from './products';

/** Rows are loaded in fours. */
@inline export function padded(count: usize): usize { return (count + 3) & ~3; }

/** Starting a copy costs about as much as fetching this many rows. */
const COPY_COST = 16;
/** A longer run of unwanted rows ends a stretch. */
const LONGEST_GAP: u32 = 64;

/**
 * Replaces the `count` row numbers at `picks` with their positions in what is to be fetched, and pads them. Writes
 * the stretches that hold the rows, as start and end in turn, and returns how many: none if they would take more than
 * `room` rows, or if the rows are better fetched one by one.
 */
export function planFetch(picks: usize, count: i32, stretches: usize, room: i32): i32 {
  let found = 0;
  let next = -1 - <i32>LONGEST_GAP;
  let taken = 0;
  for (let i = 0; i < count; i++) {
    const row = load<i32>(picks + (i << 2));
    if (<u32>(row - next) >= LONGEST_GAP) store<i32>(stretches + (found++ << 3), (next = row));
    taken += row + 1 - next;
    store<i32>(stretches + (found << 3) - 4, (next = row + 1));
    store<i32>(picks + (i << 2), taken - 1);
  }
  memory.fill(picks + (count << 2), 0, (padded(count) - count) << 2);
  if (taken <= room && found * COPY_COST <= count) return found;
  for (let i = 0; i < count; i++) store<i32>(picks + (i << 2), i);
  return 0;
}

@inline export function pickPair(fetched: usize, picks: usize): v128 {
  const first = v128.load64_zero(fetched + (load<usize>(picks) << 3));
  return v128.load64_lane(fetched + (load<usize>(picks, 4) << 3), first, 1);
}

/** out = (x − centre) × factor */
export function standardise(fetched: usize, picks: usize, count: usize, out: usize, centre: f64, factor: f64): void {
  const c = f64x2.splat(centre);
  const f = f64x2.splat(factor);
  if (narrow) {
    for (const end = out + (padded(count) << 2); out < end; out += 8, picks += 8) {
      v128.store64_lane(out, f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(pickPair(fetched, picks), c), f)), 0);
    }
    return;
  }
  const end = out + (padded(count) << 3);
  const first = load<usize>(picks);
  // Picks rise, so this shows that none is left out.
  if (load<usize>(picks + ((count - 1) << 2)) - first == count - 1) {
    picks += (count & ~3) << 2;
    for (let x = fetched + (first << 3), last = out + ((count & ~3) << 3); out < last; out += 32, x += 32) {
      v128.store(out, f64x2.mul(f64x2.sub(v128.load(x), c), f));
      v128.store(out, f64x2.mul(f64x2.sub(v128.load(x, 16), c), f), 16);
    }
  }
  for (; out < end; out += 32, picks += 16) {
    v128.store(out, f64x2.mul(f64x2.sub(pickPair(fetched, picks), c), f));
    v128.store(out, f64x2.mul(f64x2.sub(pickPair(fetched, picks + 8), c), f), 16);
  }
}

export function pickIntegers(fetched: usize, picks: usize, count: usize, out: usize): void {
  for (const end = out + (padded(count) << 2); out < end; out += 4, picks += 4) {
    store<i32>(out, load<i32>(fetched + (load<usize>(picks) << 2)));
  }
}

/** Replaces each code with the byte offset of terms[code + 1]. No term (−1) becomes the spare one, the last of `width`. */
export function lookUpTerms(codes: usize, count: usize, terms: usize, width: i32): void {
  for (const end = codes + (padded(count) << 2); codes < end; codes += 4) {
    const term = load<i32>(terms + 4 + (load<usize>(codes) << 2));
    store<i32>(codes, (term + ((term >> 31) & width)) << 3);
  }
}
