// Row losses over one tile. From scores z, labels y and weights w, each writes r = w ∂loss/∂z and
// c = w ∂²loss/∂z², and returns Σ w loss.
import { length, stride, total } from './products';

// Constants are read from memory: V8 would build a SIMD literal anew at each use.
const INVERSE_FACTORIALS = memory.data<f64>([
  1, 1, 0.5, 0.16666666666666666, 0.041666666666666664, 0.008333333333333333, 0.001388888888888889,
  0.0001984126984126984, 2.48015873015873e-5, 2.7557319223985893e-6, 2.755731922398589e-7, 2.505210838544172e-8,
  2.08767569878681e-9, 1.6059043836821613e-10,
]);
const INVERSE_ODDS = memory.data<f64>([
  1, 0.3333333333333333, 0.2, 0.14285714285714285, 0.1111111111111111, 0.09090909090909091, 0.07692307692307693,
  0.06666666666666667, 0.058823529411764705, 0.05263157894736842, 0.047619047619047616, 0.043478260869565216, 0.04,
  0.037037037037037035, 0.034482758620689655, 0.03225806451612903,
]);
// log₂e; 1.5 × 2⁵² + 1023, which leaves a sum's biased exponent in its low bits; ln 2 in two parts; the floor of exp.
const RANGE = memory.data<f64>([1.4426950408889634, 6755399441056767, 0.6931471803691238, 1.9082149292705877e-10, -600]);

@inline function constant(table: usize, i: usize): v128 { return v128.load64_splat(table + (i << 3)); }
@inline function line(table: usize, i: usize, x: v128): v128 {
  return f64x2.add(constant(table, i), f64x2.mul(constant(table, i + 1), x));
}
/** The coefficients i to i + 3 of a polynomial in x. */
@inline function cubic(table: usize, i: usize, x: v128, x2: v128): v128 {
  return f64x2.add(line(table, i, x), f64x2.mul(line(table, i + 2, x), x2));
}

/** x = eˣ for x ≤ 0, as 2ᵏ eʳ with |r| ≤ ln 2 / 2. Below the floor it is 0, since denormal numbers are slow. */
function exponentiate(column: usize): void {
  for (let at = column, end = column + length; at < end; at += 16) {
    const given = v128.load(at);
    const x = f64x2.pmax(given, constant(RANGE, 4));
    const shifted = f64x2.add(f64x2.mul(x, constant(RANGE, 0)), constant(RANGE, 1));
    const k = f64x2.sub(shifted, constant(RANGE, 1));
    const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, constant(RANGE, 2))), f64x2.mul(k, constant(RANGE, 3)));
    const r2 = f64x2.mul(r, r);
    const r4 = f64x2.mul(r2, r2);
    let sum = f64x2.add(cubic(INVERSE_FACTORIALS, 8, r, r2), f64x2.mul(line(INVERSE_FACTORIALS, 12, r), r4));
    sum = f64x2.add(cubic(INVERSE_FACTORIALS, 4, r, r2), f64x2.mul(sum, r4));
    sum = f64x2.add(cubic(INVERSE_FACTORIALS, 0, r, r2), f64x2.mul(sum, r4));
    v128.store(at, v128.andnot(f64x2.mul(sum, i64x2.shl(shifted, 52)), f64x2.lt(given, x)));
  }
}

/** log(1 + e) for 0 ≤ e ≤ 1, as 2 artanh(e / (2 + e)). */
@inline function logOnePlus(e: v128, one: v128): v128 {
  const s = f64x2.div(e, f64x2.add(f64x2.add(one, one), e));
  const t = f64x2.mul(s, s);
  const t2 = f64x2.mul(t, t);
  const t4 = f64x2.mul(t2, t2);
  let sum = f64x2.add(cubic(INVERSE_ODDS, 8, t, t2), f64x2.mul(cubic(INVERSE_ODDS, 12, t, t2), t4));
  sum = f64x2.add(cubic(INVERSE_ODDS, 4, t, t2), f64x2.mul(sum, t4));
  sum = f64x2.add(cubic(INVERSE_ODDS, 0, t, t2), f64x2.mul(sum, t4));
  return f64x2.mul(f64x2.add(s, s), sum);
}

/** +1 for label 0 and −1 for label 1, so that sign × z is the score of the wrong class. */
@inline function wrongSign(y: usize, one: v128): v128 {
  const label = f64x2.convert_low_i32x4_s(v128.load64_zero(y));
  return f64x2.sub(one, f64x2.add(label, label));
}

/** So many bytes of rows at a time: a product of 512 factors of at most 2 cannot overflow. */
const PRODUCT_BYTES: usize = 8192;

/**
 * loss = log(1 + eᵐ) = max(m, 0) + log(1 + e⁻ᴹ), where m is the score of the wrong class and M = |m|. If every weight is
 * 1 or 0, one logarithm serves the product of many rows. That product less 1 is what is kept, so that it has all its digits.
 */
export function logisticLoss(z: usize, y: usize, w: usize, r: usize, c: usize, weighted: bool): f64 {
  const n = length;
  const zero = f64x2.splat(0);
  const one = constant(INVERSE_ODDS, 0);
  for (let i: usize = 0; i < n; i += 16) v128.store(c + i, f64x2.neg(f64x2.abs(v128.load(z + i))));
  exponentiate(c);
  let sum = zero;
  let logarithms = 0.0;
  for (let from: usize = 0; from < n; from += PRODUCT_BYTES) {
    let excess = zero;
    for (let i = from, end = min(n, from + PRODUCT_BYTES); i < end; i += 16) {
      const sign = wrongSign(y + (i >> 1), one);
      const m = f64x2.mul(sign, v128.load(z + i));
      const e = v128.load(c + i);
      const weight = v128.load(w + i);
      const likelier = f64x2.div(one, f64x2.add(one, e));
      const other = f64x2.mul(e, likelier);
      v128.store(r + i, f64x2.mul(f64x2.mul(weight, sign), v128.bitselect(likelier, other, f64x2.gt(m, zero))));
      v128.store(c + i, f64x2.mul(weight, f64x2.mul(likelier, other)));
      sum = f64x2.add(sum, f64x2.mul(weight, f64x2.pmax(m, zero)));
      if (weighted) sum = f64x2.add(sum, f64x2.mul(weight, logOnePlus(e, one)));
      else {
        const counted = f64x2.mul(weight, e);
        excess = f64x2.add(f64x2.mul(excess, f64x2.add(one, counted)), counted);
      }
    }
    logarithms += Math.log1p(f64x2.extract_lane(excess, 0)) + Math.log1p(f64x2.extract_lane(excess, 1));
  }
  return total(sum) + logarithms;
}

/** loss = max(0, 1 + m)² */
export function hingeLoss(z: usize, y: usize, w: usize, r: usize, c: usize): f64 {
  const zero = f64x2.splat(0);
  const one = constant(INVERSE_ODDS, 0);
  let sum = zero;
  for (let i: usize = 0; i < length; i += 16) {
    const sign = wrongSign(y + (i >> 1), one);
    const gap = f64x2.pmax(f64x2.add(one, f64x2.mul(sign, v128.load(z + i))), zero);
    const weight = v128.load(w + i);
    const twice = f64x2.add(weight, weight);
    v128.store(r + i, f64x2.mul(twice, f64x2.mul(sign, gap)));
    v128.store(c + i, v128.and(twice, f64x2.gt(gap, zero)));
    sum = f64x2.add(sum, f64x2.mul(weight, f64x2.mul(gap, gap)));
  }
  return total(sum);
}

/** Above this, 1 − p has lost digits that a far-out row multiplies up. The other classes' sum has them all. */
const NEARLY_SURE = 0.999;

/** One row's cells in the columns of all classes from `first` on, but for the cell at `own`. */
function sumOfOthers(first: usize, own: usize, classes: usize): f64 {
  let sum = 0.0;
  for (let at = first; at < first + classes * stride; at += stride) if (at !== own) sum += load<f64>(at);
  return sum;
}

/** loss = log Σ exp(zₖ) − z_y. Here z and r have a column for each class, and z ends as the probabilities. */
export function softmaxLoss(z: usize, y: usize, w: usize, r: usize, classes: usize): f64 {
  const n = length;
  const step = stride;
  const span = classes * step;
  let sum = 0.0;
  for (let i: usize = 0; i < n; i += 16) {
    let top = v128.load(z + i);
    for (let k = step; k < span; k += step) top = f64x2.pmax(top, v128.load(z + k + i));
    for (let k: usize = 0; k < span; k += step) v128.store(z + k + i, f64x2.sub(v128.load(z + k + i), top));
  }
  for (let i: usize = 0; i < n; i += 8) sum -= load<f64>(w + i) * load<f64>(z + load<usize>(y + (i >> 1)) * step + i);
  for (let k: usize = 0; k < span; k += step) exponentiate(z + k);
  for (let i: usize = 0; i < n; i += 16) {
    let normaliser = v128.load(z + i);
    for (let k = step; k < span; k += step) normaliser = f64x2.add(normaliser, v128.load(z + k + i));
    for (let k: usize = 0; k < span; k += step) {
      const p = f64x2.div(v128.load(z + k + i), normaliser);
      v128.store(z + k + i, p);
      v128.store(r + k + i, f64x2.mul(p, v128.load(w + i)));
    }
    sum += load<f64>(w + i) * Math.log(f64x2.extract_lane(normaliser, 0));
    sum += load<f64>(w + i, 8) * Math.log(f64x2.extract_lane(normaliser, 1));
  }
  for (let i: usize = 0; i < n; i += 8) {
    const own = load<usize>(y + (i >> 1)) * step + i;
    const sure = load<f64>(z + own) > NEARLY_SURE;
    store<f64>(r + own, sure ? -sumOfOthers(r + i, r + own, classes) : load<f64>(r + own) - load<f64>(w + i));
  }
  return sum;
}

/** c = w pₖ (δₖₗ − pₗ), from two of the columns of probabilities that start at `p`. */
export function softmaxCurvature(pk: usize, pl: usize, w: usize, c: usize, p: usize, classes: usize): void {
  const same = f64x2.splat(pk === pl ? 1 : 0);
  for (let i: usize = 0; i < length; i += 16) {
    const weighted = f64x2.mul(v128.load(w + i), v128.load(pk + i));
    v128.store(c + i, f64x2.mul(weighted, f64x2.sub(same, v128.load(pl + i))));
  }
  if (pk !== pl) return;
  for (let i: usize = 0; i < length; i += 8) {
    const own = load<f64>(pk + i);
    if (own > NEARLY_SURE) store<f64>(c + i, load<f64>(w + i) * own * sumOfOthers(p + i, pk + i, classes));
  }
}

/** Labels class `lower` 0 and the class above it 1, and gives the rows of every other class no weight. */
export function pickNeighbours(y: usize, w: usize, lower: i32, labels: usize, weights: usize): void {
  for (let i: usize = 0; i < length; i += 8) {
    const step = <u32>(load<i32>(y + (i >> 1)) - lower);
    store<i32>(labels + (i >> 1), step & 1);
    store<f64>(weights + i, load<f64>(w + i) * <f64>(step < 2));
  }
}
