// Products of one tile X with vectors. Every pointer and stride is in bytes.
//
// A tile is column-major: `numberCount` columns of f64 (a multiple of 4), then `categoryCount` columns of i32. A
// number column's entry in `terms`, and a category's cell, is the byte offset of its term in a coefficient vector.
// Padding and reference levels point at a spare last term, whose coefficient is 0 and whose sums are thrown away.

let numbers: usize = 0;
let terms: usize = 0;
let numberCount: usize = 0;
let categories: usize = 0;
let categoryCount: usize = 0;
let scratch: usize = 0;
export let stride: usize = 0;
/** The bytes in use in an f64 column: a multiple of 32. Padding rows have no weight. */
export let length: usize = 0;

export function setTile(x: usize, t: usize, n: usize, c: usize, m: usize, columnBytes: usize, spare: usize): void {
  numbers = x;
  terms = t;
  numberCount = n;
  categories = c;
  categoryCount = m;
  stride = columnBytes;
  scratch = spare;
}

export function setRows(rows: usize): void {
  length = rows << 3;
}

@inline function termOf(column: usize): usize { return load<u32>(terms + (column << 2)); }
@inline function add(at: usize, value: f64): void { store<f64>(at, load<f64>(at) + value); }
@inline export function fused(sum: v128, a: v128, b: v128): v128 { return f64x2.add(sum, f64x2.mul(a, b)); }
@inline export function total(pair: v128): f64 { return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1); }

/** out = X b, over the first `count` number columns and every category. */
export function score(b: usize, out: usize, count: usize): void {
  const n = length;
  memory.fill(out, 0, n);
  for (let j: usize = 0; j < count; j += 4) {
    const x0 = numbers + j * stride;
    const x1 = x0 + stride;
    const x2 = x1 + stride;
    const x3 = x2 + stride;
    const b0 = f64x2.splat(load<f64>(b + termOf(j)));
    const b1 = f64x2.splat(j + 1 < count ? load<f64>(b + termOf(j + 1)) : 0);
    const b2 = f64x2.splat(j + 2 < count ? load<f64>(b + termOf(j + 2)) : 0);
    const b3 = f64x2.splat(j + 3 < count ? load<f64>(b + termOf(j + 3)) : 0);
    for (let i: usize = 0; i < n; i += 16) {
      const first = fused(fused(v128.load(out + i), v128.load(x0 + i), b0), v128.load(x1 + i), b1);
      v128.store(out + i, fused(fused(first, v128.load(x2 + i), b2), v128.load(x3 + i), b3));
    }
  }
  for (let c: usize = 0; c < categoryCount; c++) {
    let cell = categories + c * stride;
    for (let at = out, end = out + n; at < end; at += 16, cell += 8) {
      const pair = v128.load64_lane(b + load<u32>(cell, 4), v128.load64_zero(b + load<u32>(cell)), 1);
      v128.store(at, f64x2.add(v128.load(at), pair));
    }
  }
}

/** out += Xᵀr, or with `squared` the diagonal of Xᵀ diag(r) X. */
export function accumulate(r: usize, out: usize, squared: bool): void {
  const n = length;
  for (let j: usize = 0; j < numberCount; j += 4) {
    const x0 = numbers + j * stride;
    const x1 = x0 + stride;
    const x2 = x1 + stride;
    const x3 = x2 + stride;
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let i: usize = 0; i < n; i += 16) {
      const v = v128.load(r + i);
      let a0 = v128.load(x0 + i);
      let a1 = v128.load(x1 + i);
      let a2 = v128.load(x2 + i);
      let a3 = v128.load(x3 + i);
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
  const step = stride;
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

/** out += Xᵀ diag(w) X, where `out` is `width` terms wide. Each pair of terms goes to one of its two places. */
export function crossMultiply(w: usize, out: usize, width: usize, count: usize): void {
  const n = length;
  const step = stride;
  const panels = scratch + 2 * step;
  for (let from: usize = 0; from < n; from += CHUNK) {
    const bytes = min(CHUNK, n - from);
    for (let j: usize = 0; j < numberCount; j++) {
      let to = panels + (j & ~3) * CHUNK + (j & 3) * 16;
      for (let x = numbers + j * step + from, end = x + bytes; x < end; x += 16, to += 64) v128.store(to, v128.load(x));
    }
    for (let first: usize = 0; first < count; first += CACHED_COLUMNS) {
      for (let a = first; a < count; a += 2) {
        let x = panels + (a & ~3) * CHUNK + (a & 3) * 16;
        for (let u = scratch, at = w + from, end = at + bytes; at < end; at += 16, u += 32, x += 64) {
          v128.store(u, f64x2.mul(v128.load(at), v128.load(x)));
          v128.store(u, f64x2.mul(v128.load(at), v128.load(x, 16)), 16);
        }
        const last = min(a, first + CACHED_COLUMNS - 1);
        for (let b = first; b <= last; b += 4) crossBlock(out, width, a, b, panels, bytes);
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
      const value = weight * load<f64>(numbers + j * step + i);
      for (let cell = first, end = first + span; cell < end; cell += step) add(row + load<u32>(cell), value);
    }
  }
}

/** Weighted columns a and a + 1, in `scratch`, against columns b to b + 3: eight sums in registers. */
function crossBlock(out: usize, width: usize, a: usize, b: usize, panels: usize, bytes: usize): void {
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
    s00 = fused(s00, p, x0);
    s10 = fused(s10, q, x0);
    const x1 = v128.load(x, 16);
    s01 = fused(s01, p, x1);
    s11 = fused(s11, q, x1);
    const x2 = v128.load(x, 32);
    s02 = fused(s02, p, x2);
    s12 = fused(s12, q, x2);
    const x3 = v128.load(x, 48);
    s03 = fused(s03, p, x3);
    s13 = fused(s13, q, x3);
  }
  const row0 = out + termOf(a) * width;
  const row1 = out + termOf(a + 1) * width;
  add(row0 + termOf(b), total(s00));
  add(row1 + termOf(b), total(s10));
  add(row1 + termOf(b + 1), total(s11));
  if (b === a) return; // The rest lies past the diagonal.
  add(row0 + termOf(b + 1), total(s01));
  add(row0 + termOf(b + 2), total(s02));
  add(row1 + termOf(b + 2), total(s12));
  add(row1 + termOf(b + 3), total(s13));
  if (b + 2 < a) add(row0 + termOf(b + 3), total(s03));
}

/** out = xᵀA x for each row. `doubled` is A, `width` terms wide, with the entries off its diagonal doubled. */
export function quadraticForm(doubled: usize, width: usize, out: usize, count: usize): void {
  const n = length;
  const span = categoryCount * stride;
  for (let i: usize = 0; i < n; i += 8) {
    const first = categories + (i >> 1);
    let sum = 0.0;
    for (let cell = first, end = first + span; cell < end; cell += stride) {
      const row = doubled + <usize>load<u32>(cell) * width;
      for (let other = first; other <= cell; other += stride) sum += load<f64>(row + load<u32>(other));
    }
    store<f64>(out + i, sum);
  }
  for (let j: usize = 0; j < count; j++) {
    score(doubled + termOf(j) * width, scratch, j + 1);
    const x = numbers + j * stride;
    for (let i: usize = 0; i < n; i += 16) {
      v128.store(out + i, fused(v128.load(out + i), v128.load(x + i), v128.load(scratch + i)));
    }
  }
}
