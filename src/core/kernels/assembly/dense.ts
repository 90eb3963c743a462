// The matrix product under math/cholesky.ts. Every pointer, stride and depth is in bytes.
import { fused, total } from './products';

@inline function subtract(at: usize, pair: v128): void { store<f64>(at, load<f64>(at) - total(pair)); }

/** out −= left × rightᵀ, for row-major blocks. The counts of rows and columns are multiples of 4. */
export function subtractProducts(out: usize, left: usize, right: usize, stride: usize, rows: usize, columns: usize, depth: usize): void {
  for (let i: usize = 0; i < rows; i += 2) {
    for (let j: usize = 0; j < columns; j += 4) {
      subtractBlock(out + i * stride + (j << 3), left + i * stride, right + j * stride, stride, depth);
    }
  }
}

/** Two rows against four: eight sums in registers. */
function subtractBlock(out: usize, left: usize, right: usize, stride: usize, depth: usize): void {
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s02 = s00;
  let s03 = s00;
  let s10 = s00;
  let s11 = s00;
  let s12 = s00;
  let s13 = s00;
  const twice = stride << 1;
  const thrice = twice + stride;
  for (const end = left + depth; left < end; left += 16, right += 16) {
    const p = v128.load(left);
    const q = v128.load(left + stride);
    const x0 = v128.load(right);
    s00 = fused(s00, p, x0);
    s10 = fused(s10, q, x0);
    const x1 = v128.load(right + stride);
    s01 = fused(s01, p, x1);
    s11 = fused(s11, q, x1);
    const x2 = v128.load(right + twice);
    s02 = fused(s02, p, x2);
    s12 = fused(s12, q, x2);
    const x3 = v128.load(right + thrice);
    s03 = fused(s03, p, x3);
    s13 = fused(s13, q, x3);
  }
  subtract(out, s00);
  subtract(out + 8, s01);
  subtract(out + 16, s02);
  subtract(out + 24, s03);
  subtract(out + stride, s10);
  subtract(out + stride + 8, s11);
  subtract(out + stride + 16, s12);
  subtract(out + stride + 24, s13);
}
