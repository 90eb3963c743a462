// Each long loop here is the last thing that its function does. V8 compiles such a loop while it first runs, and if
// more work follows it, leaves that code again at every later call, which can cost more than the loop.

/** Σ a[aStart + i] b[bStart + i]. Four products at a time let the processor overlap the additions. */
export function dotAt(a: Float64Array, aStart: number, b: Float64Array, bStart: number, length: number): number {
  let total = 0;
  let i = aStart;
  let j = bStart;
  const end = aStart + length;
  for (const uneven = aStart + (length & 3); i < uneven; i++, j++) total += a[i] * b[j];
  for (; i < end; i += 4, j += 4) {
    total += a[i] * b[j] + a[i + 1] * b[j + 1] + (a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3]);
  }
  return total;
}

export const dot = (a: Float64Array, b: Float64Array): number => dotAt(a, 0, b, 0, a.length);

/** Σ values, which is 0 for none. */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** target += factor × vector, in place. */
export function addScaled(target: Float64Array, factor: number, vector: Float64Array): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * vector[i];
  return target;
}

/** target ×= factor, in place. */
export function rescale(target: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] *= factor;
  return target;
}

/** targetᵢ ×= factorsᵢ, in place. */
export function rescaleEach(target: Float64Array, factors: Float64Array): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] *= factors[i];
  return target;
}

/** start + factor × direction, as a new vector. */
export const moved = (start: Float64Array, factor: number, direction: Float64Array): Float64Array =>
  addScaled(start.slice(), factor, direction);

/** The largest absolute value, or NaN if there is one. */
export function largest(vector: Float64Array): number {
  let most = 0;
  for (let i = 0; i < vector.length; i++) most = Math.max(most, Math.abs(vector[i]));
  return most;
}

/** A row-major matrix times a vector. */
export function multiply(matrix: Float64Array, vector: Float64Array): Float64Array {
  const width = vector.length;
  const product = new Float64Array(matrix.length / width);
  for (let i = 0; i < product.length; i++) product[i] = dotAt(matrix, i * width, vector, 0, width);
  return product;
}

/** The entries of a square row-major matrix that lie in some of its rows and columns. */
export function submatrix(square: Float64Array, size: number, rows: number[], columns = rows): Float64Array {
  const part = new Float64Array(rows.length * columns.length);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0; j < columns.length; j++) part[at++] = square[rows[i] * size + columns[j]];
  }
  return part;
}

/** A copy of a square matrix, with its rows as columns. */
export function transposed(square: Float64Array): Float64Array {
  const side = Math.round(Math.sqrt(square.length));
  return square.map((_, at) => square[(at % side) * side + Math.floor(at / side)]);
}
