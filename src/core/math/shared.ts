// Arrays that every thread can read without a copy.
export const sharedFloats = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length));
export const sharedIntegers = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

/** The entries at some positions, on shared memory. */
export function cellsAt<Cells extends Float64Array | Int32Array>(cells: Cells, positions: Int32Array): Cells {
  const picked = (cells instanceof Float64Array ? sharedFloats : sharedIntegers)(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = cells[positions[i]];
  return picked as Cells;
}

/** 0, 1, 2 and so on, on shared memory. */
export function sequence(length: number): Int32Array {
  const numbers = sharedIntegers(length);
  for (let i = 0; i < length; i++) numbers[i] = i;
  return numbers;
}
