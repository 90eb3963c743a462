// Moves rows of a matrix into the kernels' memory, a tile at a time. assembly/products.ts gives the layout.
import type { Kernels } from './binding';
import type { Matrix } from './matrix';

const MOST_ROWS = 256;
/** Half of a usual level-2 cache, in numbers. */
const TILE_NUMBERS = 65536;

export interface Tile {
  kernels: Kernels;
  matrix: Matrix;
  /** The most rows that it holds. */
  capacity: number;
  /** Bytes from one column to the next. */
  stride: number;
  /** Number columns, with the intercept's. */
  count: number;
  /** Terms in a coefficient vector, with the spare one. */
  width: number;
  numbers: number;
  categories: number;
}

const roundUp = (count: number, multiple: number) => Math.ceil(count / multiple) * multiple;

/** Takes over the kernels' memory, for a pass over `rows` rows. */
export function openTile(kernels: Kernels, matrix: Matrix, rows: number): Tile {
  const count = matrix.numbers.length + 1;
  const padded = roundUp(count, 4);
  const capacity = roundUp(Math.min(rows, MOST_ROWS, Math.max(64, TILE_NUMBERS / padded)), 8);
  // A stride of a power of two would put a row's cells in one set of the cache.
  const column = capacity + 8;
  kernels.reset();
  const numbers = kernels.allocate(padded * column);
  const categories = kernels.allocate(matrix.categories.length * column);
  const terms = kernels.allocate(padded / 2);
  const scratch = kernels.allocate(2 * column);
  kernels.floats.fill(1, numbers / 8, numbers / 8 + capacity);
  for (let j = 1; j < padded; j++) kernels.integers[terms / 4 + j] = 8 * (matrix.numbers[j - 1]?.term ?? matrix.size);
  kernels.call.setTile(numbers, terms, padded, categories, matrix.categories.length, 8 * column, scratch);
  return { kernels, matrix, capacity, stride: 8 * column, count, width: matrix.size + 1, numbers, categories };
}

/** The address of `count` columns of zeros. */
export const allocateColumns = (tile: Tile, count: number): number => tile.kernels.allocate((count * tile.stride) / 8);

/** Copies vectors of `matrix.size` terms into the kernels' memory, each with its spare term. */
export function storeVectors({ kernels, matrix: { size }, width }: Tile, vectors: Float64Array): number {
  const count = vectors.length / size;
  const address = kernels.allocate(count * width);
  for (let k = 0; k < count; k++)
    kernels.floats.set(vectors.subarray(k * size, (k + 1) * size), address / 8 + k * width);
  return address;
}

/** Stores a symmetric matrix as `quadraticForm` takes it. */
export function storeDoubled(tile: Tile, square: Float64Array): number {
  const { size } = tile.matrix;
  const doubled = new Float64Array(size * tile.width);
  for (let i = 0; i < square.length; i++) doubled[i] = 2 * square[i];
  for (let i = 0; i < size; i++) doubled[i * size + i] /= 2;
  return storeVectors(tile, doubled);
}

/** Loads the table rows `rows[start]` to `rows[start + count − 1]`, and returns the count with its padding. */
export function loadTile(tile: Tile, rows: Int32Array, start: number, count: number): number {
  const { kernels, matrix, stride } = tile;
  const { floats, integers, call } = kernels;
  const padded = roundUp(count, 4);
  const first = rows[start];
  let adjacent = true;
  for (let i = 1; i < count && adjacent; i++) adjacent = rows[start + i] === first + i;
  call.setRows(padded);

  for (let j = 0; j < matrix.numbers.length; j++) {
    const { values, centre, scale } = matrix.numbers[j];
    const address = tile.numbers + (j + 1) * stride;
    const at = address >>> 3;
    if (adjacent) floats.set(values.subarray(first, first + count), at);
    else for (let i = 0; i < count; i++) floats[at + i] = values[rows[start + i]];
    for (let i = count; i < padded; i++) floats[at + i] = centre;
    call.standardise(address, centre, 1 / scale);
  }
  for (let c = 0; c < matrix.categories.length; c++) {
    const { codes, terms } = matrix.categories[c];
    const at = (tile.categories + c * stride) >>> 2;
    // No term (−1) becomes the spare one, without a branch that the processor would mispredict.
    const { width } = tile;
    for (let i = 0; i < count; i++) {
      const term = terms[codes[rows[start + i]] + 1];
      integers[at + i] = (term + ((term >> 31) & width)) << 3;
    }
  }
  return padded;
}
