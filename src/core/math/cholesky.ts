// Cholesky's factor of a symmetric matrix, and what follows from it: solutions, the inverse and the determinant.
//
// Both the factor and the inverse are built column by column, and each column needs the products of all earlier ones.
// Taking the columns by halves turns nearly all that work into large matrix products, which a `Multiplier` does.
import { addScaled, dot, dotAt } from './vector';

/** A = L Lᵀ, with L row-major. A dropped row keeps its entries left of the diagonal, and its column is zero. */
export interface Factor {
  size: number;
  lower: Float64Array;
  /** The rows that depend on earlier ones. `solve` and `invert` treat them as absent. */
  dropped: number[];
}

/** Three blocks of a row-major array, each given by the position of its first entry. Every count is a multiple of 4. */
export interface Blocks {
  stride: number;
  /** rows × columns */
  out: number;
  /** rows × depth */
  left: number;
  /** columns × depth */
  right: number;
  rows: number;
  columns: number;
  depth: number;
}

export interface Multiplier {
  /** An array of zeros to work in. It lasts until the multiplier is next used for something else. */
  room(length: number): Float64Array;
  /** out −= left × rightᵀ, within such an array. */
  subtractProducts(cells: Float64Array, blocks: Blocks): void;
}

/** For code that has no kernels, such as one row's prediction. */
export const PLAIN_MULTIPLIER: Multiplier = {
  room: (length) => new Float64Array(length),
  subtractProducts(cells, { stride, out, left, right, rows, columns, depth }) {
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) {
        cells[out + i * stride + j] -= dotAt(cells, left + i * stride, cells, right + j * stride, depth);
      }
    }
  },
};

/** Columns are finished this many at a time. */
const NARROW = 4;
/** A product takes this many columns at a time, which stay in the cache while every row passes them. */
const STRIP = 48;

/** The padded side of a matrix, and a stride that is no power of two, which would crowd one set of the cache. */
function layoutOf(size: number) {
  const side = NARROW * Math.ceil(size / NARROW);
  return { side, stride: side % 32 === 0 ? side + 8 : side };
}

interface Columns {
  /** Takes the products of the finished columns `from` to `to` out of some later ones. */
  update(first: number, count: number, from: number, to: number): void;
  /** Finishes `NARROW` columns, which every earlier one has updated. */
  finish(first: number): void;
}

function byHalves(columns: Columns, from: number, to: number): void {
  if (to - from <= NARROW) return columns.finish(from);
  const middle = from + NARROW * Math.ceil((to - from) / (2 * NARROW));
  byHalves(columns, from, middle);
  for (let first = middle; first < to; first += STRIP) columns.update(first, Math.min(STRIP, to - first), from, middle);
  byHalves(columns, middle, to);
}

/** Solves L x = b in place, for `count` entries at `row`, with the triangle of L that starts at `corner`. */
function substitute(cells: Float64Array, stride: number, corner: number, row: number, count: number): void {
  for (let j = 0; j < count; j++, corner += stride) {
    let value = cells[row + j];
    for (let k = 0; k < j; k++) value -= cells[row + k] * cells[corner + k];
    cells[row + j] = cells[corner + j] > 0 ? value / cells[corner + j] : 0;
  }
}

function copyTriangle(size: number, from: Float64Array, fromStride: number, to: Float64Array, toStride: number) {
  for (let i = 0; i < size; i++) to.set(from.subarray(i * fromStride, i * fromStride + i + 1), i * toStride);
  return to;
}

/** Factors in order, dropping a row when the earlier ones explain all but `tolerance` of its diagonal. */
export function cholesky(multiplier: Multiplier, matrix: Float64Array, size: number, tolerance = 1e-14): Factor {
  const { side, stride } = layoutOf(size);
  const cells = copyTriangle(size, matrix, size, multiplier.room(side * stride), stride);
  const dropped: number[] = [];
  const columns: Columns = {
    update(first, count, from, to) {
      const [out, left] = [first * stride + first, first * stride + from];
      const blocks = { stride, out, left, right: left, rows: side - first, columns: count, depth: to - from };
      multiplier.subtractProducts(cells, blocks);
    },
    finish(first) {
      const corner = first * stride + first;
      for (let i = first; i < size; i++) {
        const row = i * stride + first;
        substitute(cells, stride, corner, row, Math.min(NARROW, i - first));
        if (i >= first + NARROW) continue;
        const rest = cells[row + i - first] - dotAt(cells, row, cells, row, i - first);
        const independent = rest > tolerance * matrix[i * size + i] && rest > 0;
        cells[row + i - first] = independent ? Math.sqrt(rest) : 0;
        if (!independent) dropped.push(i);
      }
    },
  };
  byHalves(columns, 0, side);
  return { size, lower: copyTriangle(size, cells, stride, new Float64Array(size * size), size), dropped };
}

/** The multiplier's room, with L and then the upper triangle U that solves U Lᵀ = I. */
function solveForRoot(multiplier: Multiplier, { size, lower }: Factor): Float64Array {
  const { side, stride } = layoutOf(size);
  const cells = copyTriangle(size, lower, size, multiplier.room(2 * side * stride), stride);
  const upper = side * stride;
  for (let i = 0; i < size; i++) cells[upper + i * stride + i] = 1;
  const columns: Columns = {
    update(first, count, from, to) {
      const [out, left, right] = [upper + first, upper + from, first * stride + from];
      multiplier.subtractProducts(cells, { stride, out, left, right, rows: to, columns: count, depth: to - from });
    },
    finish(first) {
      const corner = first * stride + first;
      for (let i = 0; i < first + NARROW; i++) substitute(cells, stride, corner, upper + i * stride + first, NARROW);
    },
  };
  byHalves(columns, 0, side);
  return cells;
}

/** A function for aᵀA⁻¹a = ‖Uᵀa‖², which is quick where a is mostly 0. It lasts until the multiplier is next used. */
export function inverseForm(multiplier: Multiplier, factor: Factor): (a: Float64Array) => number {
  const { size } = factor;
  const { side, stride } = layoutOf(size);
  const root = solveForRoot(multiplier, factor).subarray(side * stride);
  const sum = new Float64Array(size);
  return (a) => {
    sum.fill(0);
    for (let i = 0; i < size; i++) if (a[i] !== 0) addScaled(sum.subarray(i), a[i], root.subarray(i * stride + i));
    return dot(sum, sum);
  };
}

/** The upper triangle U with A⁻¹ = U Uᵀ. */
export function inverseRoot(multiplier: Multiplier, factor: Factor): Float64Array {
  const { size } = factor;
  const { side, stride } = layoutOf(size);
  const cells = solveForRoot(multiplier, factor).subarray(side * stride);
  const root = new Float64Array(size * size);
  for (let i = 0; i < size; i++) root.set(cells.subarray(i * stride + i, i * stride + size), i * size + i);
  return root;
}

/** A⁻¹ = U Uᵀ. */
export function invert(multiplier: Multiplier, factor: Factor): Float64Array {
  const { size } = factor;
  const { side, stride } = layoutOf(size);
  const cells = solveForRoot(multiplier, factor);
  const upper = side * stride;

  // The upper half of −U Uᵀ takes the place of L.
  cells.fill(0, 0, upper);
  for (let first = 0; first < side; first += STRIP) {
    const count = Math.min(STRIP, side - first);
    const [left, right] = [upper + first, upper + first * stride + first];
    const blocks = { stride, out: first, left, right, rows: first + count, columns: count, depth: side - first };
    multiplier.subtractProducts(cells, blocks);
  }
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) mirrorRow(cells, stride, inverse, size, i);
  return inverse;
}

function mirrorRow(negated: Float64Array, stride: number, square: Float64Array, size: number, i: number): void {
  for (let j = i; j < size; j++) square[i * size + j] = square[j * size + i] = 0 - negated[i * stride + j];
}

/** A Bᵀ, for two square matrices. */
export function timesTransposed(multiplier: Multiplier, a: Float64Array, b: Float64Array, size: number): Float64Array {
  const { side, stride } = layoutOf(size);
  const [out, left, right] = [0, side * stride, 2 * side * stride];
  const cells = multiplier.room(3 * side * stride);
  for (let i = 0; i < size; i++) {
    cells.set(a.subarray(i * size, (i + 1) * size), left + i * stride);
    cells.set(b.subarray(i * size, (i + 1) * size), right + i * stride);
  }
  for (let first = 0; first < side; first += STRIP) {
    const columns = Math.min(STRIP, side - first);
    multiplier.subtractProducts(cells, {
      stride,
      out: out + first,
      left,
      right: right + first * stride,
      rows: side,
      columns,
      depth: side,
    });
  }
  return new Float64Array(size * size).map((_, at) => 0 - cells[out + Math.floor(at / size) * stride + (at % size)]);
}

/** x with L x = vector, in place. */
export function solveLower({ size, lower }: Factor, vector: Float64Array): Float64Array {
  for (let i = 0; i < size; i++) {
    const pivot = lower[i * size + i];
    vector[i] = pivot > 0 ? (vector[i] - dotAt(lower, i * size, vector, 0, i)) / pivot : 0;
  }
  return vector;
}

/** x with Lᵀx = vector, in place, over the factor's first `vector.length` rows. */
export function solveUpper({ size, lower }: Factor, vector: Float64Array): Float64Array {
  for (let end = vector.length; end > 0; end -= NARROW) {
    const first = Math.max(0, end - NARROW);
    for (let i = end - 1; i >= first; i--) {
      const row = i * size;
      vector[i] = lower[row + i] > 0 ? vector[i] / lower[row + i] : 0;
      for (let j = first; j < i; j++) vector[j] -= vector[i] * lower[row + j];
    }
    if (first > 0) subtractFourRows(lower, size, first, vector);
  }
  return vector;
}

/** Takes the solved entries from `first` on, times their rows of L, from the entries before them. */
function subtractFourRows(lower: Float64Array, size: number, first: number, vector: Float64Array): void {
  const [a, b, c, d] = [vector[first], vector[first + 1], vector[first + 2], vector[first + 3]];
  for (let j = 0, at = first * size; j < first; j++, at++)
    vector[j] -= a * lower[at] + b * lower[at + size] + (c * lower[at + 2 * size] + d * lower[at + 3 * size]);
}

/** x with A x = vector. */
export const solve = (factor: Factor, vector: Float64Array): Float64Array =>
  solveUpper(factor, solveLower(factor, vector.slice()));

/** −Infinity if a row was dropped. */
export function logDeterminant({ size, lower }: Factor): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += Math.log(lower[i * size + i]);
  return 2 * sum;
}
