import { dotAt } from './vector';

/** A = L Lᵀ, with L row-major. A dropped row keeps its entries left of the diagonal, and its column is zero. */
export interface Factor {
  size: number;
  lower: Float64Array;
  /** The rows that depend on earlier ones. `solve` and `invert` treat them as absent. */
  dropped: number[];
}

/** Solves L x = vector for the entries of x from `first` on, at x[start + i]. Those before it are zero. */
function substitute(
  lower: Float64Array,
  size: number,
  vector: Float64Array,
  x: Float64Array,
  start: number,
  first: number,
): void {
  for (let i = first; i < vector.length; i++) {
    const pivot = lower[i * size + i];
    if (pivot > 0) x[start + i] = (vector[i] - dotAt(lower, i * size + first, x, start + first, i - first)) / pivot;
  }
}

/** Factors in order, dropping a row when the earlier ones explain all but `tolerance` of its diagonal. */
export function cholesky(matrix: Float64Array, size: number, tolerance = 1e-14): Factor {
  const lower = new Float64Array(size * size);
  const dropped: number[] = [];
  for (let i = 0; i < size; i++) {
    const row = i * size;
    substitute(lower, size, matrix.subarray(row, row + i), lower, row, 0);
    const rest = matrix[row + i] - dotAt(lower, row, lower, row, i);
    if (rest > tolerance * matrix[row + i] && rest > 0) lower[row + i] = Math.sqrt(rest);
    else dropped.push(i);
  }
  return { size, lower, dropped };
}

/** x with Lᵀx = vector, in place, over the factor's first `vector.length` rows. */
export function solveUpper({ size, lower }: Factor, vector: Float64Array): Float64Array {
  for (let i = vector.length - 1; i >= 0; i--) {
    const row = i * size;
    const value = lower[row + i] > 0 ? vector[i] / lower[row + i] : 0;
    vector[i] = value;
    for (let j = 0; j < i; j++) vector[j] -= value * lower[row + j];
  }
  return vector;
}

/** x with A x = vector. */
export function solve(factor: Factor, vector: Float64Array): Float64Array {
  const { size, lower } = factor;
  const x = new Float64Array(size);
  substitute(lower, size, vector, x, 0, 0);
  return solveUpper(factor, x);
}

function fillProducts(upper: Float64Array, size: number, i: number, inverse: Float64Array): void {
  for (let j = 0; j <= i; j++) {
    inverse[i * size + j] = inverse[j * size + i] = dotAt(upper, i * size + i, upper, j * size + i, size - i);
  }
}

/** A⁻¹ = U Uᵀ, where row j of U is column j of L⁻¹. */
export function invert({ size, lower }: Factor): Float64Array {
  const upper = new Float64Array(size * size);
  const unit = new Float64Array(size);
  for (let j = 0; j < size; j++) substitute(lower, size, unit.fill(0).fill(1, j, j + 1), upper, j * size, j);
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) fillProducts(upper, size, i, inverse);
  return inverse;
}

/** −Infinity if a row was dropped. */
export function logDeterminant({ size, lower }: Factor): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += Math.log(lower[i * size + i]);
  return 2 * sum;
}
