// Products of one tile X with vectors. Every pointer and stride is in bytes.
//
// A tile is column-major: `numberCount` columns of numbers (a multiple of 4), then `categoryCount` columns of i32. A
// number column's entry in `terms`, and a category's cell, is the byte offset of its term in a coefficient vector.
// Padding and reference levels point at a spare last term, whose coefficient is 0 and whose sums are thrown away.
// The numbers are f64, or in a `narrow` tile f32, which halves what a pass reads from memory. Arithmetic is f64, but for `crossMultiply` on request.

let numbers: usize = 0;
let terms: usize = 0;
let numberCount: usize = 0;
let categories: usize = 0;
let categoryCount: usize = 0;
let scratch: usize = 0;
export let narrow = false;
/** From one of the tile's columns to the next. */
let cellStride: usize = 0;
/** The same for columns of scores and residuals. */
export let stride: usize = 0;
/** The bytes in use in an f64 column: a multiple of 32. Padding rows have no weight. */
export let length: usize = 0;

export function setTile(x: usize, t: usize, n: usize, c: usize, m: usize, columnBytes: usize, cellBytes: usize, spare: usize): void {
  numbers = x;
  terms = t;
  numberCount = n;
  categories = c;
  categoryCount = m;
  stride = columnBytes;
  cellStride = cellBytes;
  narrow = cellBytes < columnBytes;
  scratch = spare;
}

export function setRows(rows: usize): void {
  length = rows << 3;
}

@inline function termOf(column: usize): usize { return load<u32>(terms + (column << 2)); }
@inline function add(at: usize, value: f64): void { store<f64>(at, load<f64>(at) + value); }
@inline function fusedAs<P>(sum: v128, a: v128, b: v128): v128 { return v128.add<P>(sum, v128.mul<P>(a, b)); }
@inline export function fused(sum: v128, a: v128, b: v128): v128 { return fusedAs<f64>(sum, a, b); }
@inline export function total(pair: v128): f64 { return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1); }

/** The two numbers of a tile's column that go with the f64 pair at byte `i`, and the first of them alone. */
@inline function pairAt<T>(column: usize, i: usize): v128 {
  return sizeof<T>() == 4 ? f64x2.promote_low_f32x4(v128.load64_zero(column + (i >> 1))) : v128.load(column + i);
}
@inline function numberAt<T>(column: usize, i: usize): f64 {
  return sizeof<T>() == 4 ? <f64>load<f32>(column + (i >> 1)) : load<f64>(column + i);
}

/** The first number column from `j` on whose coefficient is not 0, or `count` or more if there is none. */
@inline function nextInUse(b: usize, j: usize, count: usize): usize {
  while (j < count && load<f64>(b + termOf(j)) == 0) j++;
  return j;
}

/** out = X b, over the first `count` number columns and every category. */
export function score(b: usize, out: usize, count: usize): void {
  if (narrow) scoreOf<f32>(b, out, count);
  else scoreOf<f64>(b, out, count);
}

function scoreOf<T>(b: usize, out: usize, count: usize): void {
  const n = length;
  memory.fill(out, 0, n);
  // Four columns at a time, passing over those whose coefficient is 0, as most are under L1.
  for (let j0 = nextInUse(b, 0, count); j0 < count; ) {
    const j1 = nextInUse(b, j0 + 1, count);
    const j2 = nextInUse(b, j1 + 1, count);
    const j3 = nextInUse(b, j2 + 1, count);
    const x0 = numbers + j0 * cellStride;
    const x1 = j1 < count ? numbers + j1 * cellStride : x0;
    const x2 = j2 < count ? numbers + j2 * cellStride : x0;
    const x3 = j3 < count ? numbers + j3 * cellStride : x0;
    const b0 = f64x2.splat(load<f64>(b + termOf(j0)));
    const b1 = f64x2.splat(j1 < count ? load<f64>(b + termOf(j1)) : 0);
    const b2 = f64x2.splat(j2 < count ? load<f64>(b + termOf(j2)) : 0);
    const b3 = f64x2.splat(j3 < count ? load<f64>(b + termOf(j3)) : 0);
    j0 = nextInUse(b, j3 + 1, count);
    for (let i: usize = 0; i < n; i += 16) {
      const first = fused(fused(v128.load(out + i), pairAt<T>(x0, i), b0), pairAt<T>(x1, i), b1);
      v128.store(out + i, fused(fused(first, pairAt<T>(x2, i), b2), pairAt<T>(x3, i), b3));
    }
  }
  for (let c: usize = 0; c < categoryCount; c++) {
    let cell = categories + c * cellStride;
    for (let at = out, end = out + n; at < end; at += 16, cell += 8) {
      const pair = v128.load64_lane(b + load<u32>(cell, 4), v128.load64_zero(b + load<u32>(cell)), 1);
      v128.store(at, f64x2.add(v128.load(at), pair));
    }
  }
}

/** out += Xᵀr, or with `squared` the diagonal of Xᵀ diag(r) X. */
export function accumulate(r: usize, out: usize, squared: bool): void {
  if (narrow) accumulateOf<f32>(r, out, squared);
  else accumulateOf<f64>(r, out, squared);
}

function accumulateOf<T>(r: usize, out: usize, squared: bool): void {
  const n = length;
  for (let j: usize = 0; j < numberCount; j += 4) {
    const x0 = numbers + j * cellStride;
    const x1 = x0 + cellStride;
    const x2 = x1 + cellStride;
    const x3 = x2 + cellStride;
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let i: usize = 0; i < n; i += 16) {
      const v = v128.load(r + i);
      let a0 = pairAt<T>(x0, i);
      let a1 = pairAt<T>(x1, i);
      let a2 = pairAt<T>(x2, i);
      let a3 = pairAt<T>(x3, i);
      if (squared) {
        a0 = f64x2.mul(a0, a0);
        a1 = f64x2.mul(a1, a1);
        a2 = f64x2.mul(a2, a2);
        a3 = f64x2.mul(a3, a3);
      }
      s0 = fused(s0, a0, v);
      s1 = fused(s1, a1, v);
      s2 = fused(s2, a2, v);
      s3 = fused(s3, a3, v);
    }
    add(out + termOf(j), total(s0));
    add(out + termOf(j + 1), total(s1));
    add(out + termOf(j + 2), total(s2));
    add(out + termOf(j + 3), total(s3));
  }
  // Row by row, so that additions to one level's sum are far enough apart not to wait for each other.
  const step = cellStride;
  const span = categoryCount * step;
  for (let i: usize = 0; span > 0 && i < n; i += 8) {
    const value = load<f64>(r + i);
    for (let cell = categories + (i >> 1), end = cell + span; cell < end; cell += step) {
      add(out + load<u32>(cell), value);
    }
  }
}

/**
 * The bytes of each column that are multiplied at a time: few enough to stay in the nearest caches. They are first
 * interleaved into panels of four columns, so that the inner loop reads one stream.
 */
const CHUNK: usize = 2048;
/** So many columns' chunks stay in the level-2 cache while every later column is multiplied by them. */
const CACHED_COLUMNS: usize = 208;

/** A vector of `P`, from the numbers of a column of `T` that go with the f64 at byte `i` and those after it. */
@inline function vectorAt<T, P>(column: usize, i: usize): v128 {
  if (sizeof<P>() == 8) return pairAt<T>(column, i);
  const low = f32x4.demote_f64x2_zero(pairAt<T>(column, i));
  return v128.shuffle<f64>(low, f32x4.demote_f64x2_zero(pairAt<T>(column, i + 16)), 0, 2);
}

/**
 * out += Xᵀ diag(w) X, where `out` is `width` terms wide. Each pair of terms goes to one of its two places. With
 * `single`, each chunk of the number columns is multiplied in f32, four rows at a time.
 */
export function crossMultiply(w: usize, out: usize, width: usize, count: usize, single: bool): void {
  if (narrow) crossMultiplyOf<f32, f64>(w, out, width, count);
  else if (single) crossMultiplyOf<f64, f32>(w, out, width, count);
  else crossMultiplyOf<f64, f64>(w, out, width, count);
}

/** The tile holds `T`, and the products are of `P`. */
function crossMultiplyOf<T, P>(w: usize, out: usize, width: usize, count: usize): void {
  const n = length;
  const step = cellStride;
  const panels = scratch + 2 * stride;
  /** This many bytes of an f64 column make one byte of a panel. */
  const shrink: usize = 8 / sizeof<P>();
  for (let from: usize = 0; from < n; from += shrink * CHUNK) {
    const end = min(from + shrink * CHUNK, n);
    for (let j: usize = 0; j < numberCount; j++) {
      let to = panels + (j & ~3) * CHUNK + (j & 3) * 16;
      const x = numbers + j * step;
      for (let i = from; i < end; i += shrink * 16, to += 64) v128.store(to, vectorAt<T, P>(x, i));
    }
    for (let first: usize = 0; first < count; first += CACHED_COLUMNS) {
      for (let a = first; a < count; a += 2) {
        let x = panels + (a & ~3) * CHUNK + (a & 3) * 16;
        for (let u = scratch, i = from; i < end; i += shrink * 16, u += 32, x += 64) {
          const weights = vectorAt<f64, P>(w, i);
          v128.store(u, v128.mul<P>(weights, v128.load(x)));
          v128.store(u, v128.mul<P>(weights, v128.load(x, 16)), 16);
        }
        const last = min(a, first + CACHED_COLUMNS - 1);
        for (let b = first; b <= last; b += 4) crossBlock<P>(out, width, a, b, panels, (end - from) / shrink);
      }
    }
  }
  const span = categoryCount * step;
  for (let i: usize = 0; span > 0 && i < n; i += 8) {
    const weight = load<f64>(w + i);
    const first = categories + (i >> 1);
    for (let cell = first, end = first + span; cell < end; cell += step) {
      const row = out + <usize>load<u32>(cell) * width;
      for (let other = first; other <= cell; other += step) add(row + load<u32>(other), weight);
    }
    for (let j: usize = 0; j < count; j++) {
      const row = out + termOf(j) * width;
      const value = weight * numberAt<T>(numbers + j * step, i);
      for (let cell = first, end = first + span; cell < end; cell += step) add(row + load<u32>(cell), value);
    }
  }
}

@inline function totalAs<P>(sums: v128): f64 {
  if (sizeof<P>() == 8) return total(sums);
  return total(f64x2.promote_low_f32x4(f32x4.add(sums, v128.shuffle<f64>(sums, sums, 1, 1))));
}

/** Weighted columns a and a + 1, in `scratch`, against columns b to b + 3: eight sums in registers. */
function crossBlock<P>(out: usize, width: usize, a: usize, b: usize, panels: usize, bytes: usize): void {
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s02 = s00;
  let s03 = s00;
  let s10 = s00;
  let s11 = s00;
  let s12 = s00;
  let s13 = s00;
  let x = panels + b * CHUNK;
  for (let u = scratch, end = u + 2 * bytes; u < end; u += 32, x += 64) {
    const p = v128.load(u);
    const q = v128.load(u, 16);
    const x0 = v128.load(x, 0);
    s00 = fusedAs<P>(s00, p, x0);
    s10 = fusedAs<P>(s10, q, x0);
    const x1 = v128.load(x, 16);
    s01 = fusedAs<P>(s01, p, x1);
    s11 = fusedAs<P>(s11, q, x1);
    const x2 = v128.load(x, 32);
    s02 = fusedAs<P>(s02, p, x2);
    s12 = fusedAs<P>(s12, q, x2);
    const x3 = v128.load(x, 48);
    s03 = fusedAs<P>(s03, p, x3);
    s13 = fusedAs<P>(s13, q, x3);
  }
  const row0 = out + termOf(a) * width;
  const row1 = out + termOf(a + 1) * width;
  add(row0 + termOf(b), totalAs<P>(s00));
  add(row1 + termOf(b), totalAs<P>(s10));
  add(row1 + termOf(b + 1), totalAs<P>(s11));
  if (b === a) return; // The rest lies past the diagonal.
  add(row0 + termOf(b + 1), totalAs<P>(s01));
  add(row0 + termOf(b + 2), totalAs<P>(s02));
  add(row1 + termOf(b + 2), totalAs<P>(s12));
  add(row1 + termOf(b + 3), totalAs<P>(s13));
  if (b + 2 < a) add(row0 + termOf(b + 3), totalAs<P>(s03));
}

/** out = xᵀA x for each row of a tile that is not narrow. `doubled` is A, `width` terms wide, with the entries off its diagonal doubled. */
export function quadraticForm(doubled: usize, width: usize, out: usize, count: usize): void {
  const n = length;
  const span = categoryCount * cellStride;
  for (let i: usize = 0; i < n; i += 8) {
    const first = categories + (i >> 1);
    let sum = 0.0;
    for (let cell = first, end = first + span; cell < end; cell += cellStride) {
      const row = doubled + <usize>load<u32>(cell) * width;
      for (let other = first; other <= cell; other += cellStride) sum += load<f64>(row + load<u32>(other));
    }
    store<f64>(out + i, sum);
  }
  for (let j: usize = 0; j < count; j++) {
    score(doubled + termOf(j) * width, scratch, j + 1);
    const x = numbers + j * cellStride;
    for (let i: usize = 0; i < n; i += 16) {
      v128.store(out + i, fused(v128.load(out + i), v128.load(x + i), v128.load(scratch + i)));
    }
  }
}
