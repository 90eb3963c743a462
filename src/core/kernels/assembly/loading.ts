// Fills a tile's column from what was fetched of a table's column. `picks` holds, for each row of the tile, its
// position there.
import { length } from './products';

@inline function pickPair(fetched: usize, picks: usize): v128 {
  const first = v128.load64_zero(fetched + (load<usize>(picks) << 3));
  return v128.load64_lane(fetched + (load<usize>(picks, 4) << 3), first, 1);
}

/** out = (x − centre) × factor */
export function standardise(fetched: usize, picks: usize, out: usize, centre: f64, factor: f64): void {
  const c = f64x2.splat(centre);
  const f = f64x2.splat(factor);
  for (const end = out + length; out < end; out += 32, picks += 16) {
    v128.store(out, f64x2.mul(f64x2.sub(pickPair(fetched, picks), c), f));
    v128.store(out, f64x2.mul(f64x2.sub(pickPair(fetched, picks + 8), c), f), 16);
  }
}

/** out = the byte offset of terms[code + 1]. No term (−1) becomes the spare one, the last of `width`. */
export function lookUpTerms(fetched: usize, picks: usize, out: usize, terms: usize, width: i32): void {
  for (const end = out + (length >> 1); out < end; out += 4, picks += 4) {
    const term = load<i32>(terms + 4 + (load<usize>(fetched + (load<usize>(picks) << 2)) << 2));
    store<i32>(out, (term + ((term >> 31) & width)) << 3);
  }
}
