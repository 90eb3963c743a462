// Computes the terms that ../factors.ts describes. A table's column is picked once, as `x`. Each factor then multiplies
// the product so far, at `before`, into `out`, which may be the same place. All are f64, whatever the tile is.
import { padded, pickPair } from './loading';
import { narrow } from './products';

/** Picks what was fetched, with `fill` for NaN. */
export function pickFilled(fetched: usize, picks: usize, count: usize, out: usize, fill: f64): void {
  const filling = f64x2.splat(fill);
  for (const end = out + (padded(count) << 3); out < end; out += 16, picks += 8) {
    const x = pickPair(fetched, picks);
    v128.store(out, v128.bitselect(x, filling, f64x2.eq(x, x)));
  }
}

/** Times (x − origin) × slope, held within least..most. */
export function timesLine(before: usize, x: usize, count: usize, out: usize, origin: f64, slope: f64, least: f64, most: f64): void {
  const o = f64x2.splat(origin);
  const s = f64x2.splat(slope);
  const low = f64x2.splat(least);
  const high = f64x2.splat(most);
  for (let i: usize = 0, end = padded(count) << 3; i < end; i += 32) {
    const first = f64x2.pmin(high, f64x2.pmax(low, f64x2.mul(f64x2.sub(v128.load(x + i), o), s)));
    const second = f64x2.pmin(high, f64x2.pmax(low, f64x2.mul(f64x2.sub(v128.load(x + i, 16), o), s)));
    v128.store(out + i, f64x2.mul(v128.load(before + i), first));
    v128.store(out + i, f64x2.mul(v128.load(before + i, 16), second), 16);
  }
}

/** Times 1 where x ≤ threshold, and 0 elsewhere and for NaN. With `opposite` it is the other way round. */
export function timesStep(before: usize, x: usize, count: usize, out: usize, threshold: f64, opposite: bool): void {
  const t = f64x2.splat(threshold);
  const flip = i64x2.splat(-<i64>opposite);
  for (let i: usize = 0, end = padded(count) << 3; i < end; i += 32) {
    v128.store(out + i, v128.and(v128.load(before + i), v128.xor(f64x2.le(v128.load(x + i), t), flip)));
    v128.store(out + i, v128.and(v128.load(before + i, 16), v128.xor(f64x2.le(v128.load(x + i, 16), t), flip)), 16);
  }
}

/** Times the byte at [code + 1] of `holds`, which is 0 or 1. */
export function timesLevel(before: usize, codes: usize, count: usize, out: usize, holds: usize): void {
  for (let i: usize = 0, end = padded(count) << 3; i < end; i += 8, codes += 4) {
    store<i64>(out + i, load<i64>(before + i) & -<i64>load<u8>(holds + 1 + load<usize>(codes)));
  }
}

/** Moves a product into a tile's column, as (product − centre) × factor. */
export function placeProduct(product: usize, count: usize, out: usize, centre: f64, factor: f64): void {
  const c = f64x2.splat(centre);
  const f = f64x2.splat(factor);
  for (let i: usize = 0, end = padded(count) << 3; i < end; i += 16) {
    const pair = f64x2.mul(f64x2.sub(v128.load(product + i), c), f);
    if (narrow) v128.store64_lane(out + (i >> 1), f32x4.demote_f64x2_zero(pair), 0);
    else v128.store(out + i, pair);
  }
}
