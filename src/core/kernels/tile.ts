// Room in the kernels' memory for some rows of a matrix. assembly/products.ts gives the layout.
import type { Kernels } from './binding';
import type { TermFactor } from './factors';
import { asLoaded, type Matrix } from './matrix';

/** Memory gives a column twice as fast in runs of this many rows as in runs of 1,024. */
export const MOST_ROWS = 4096;
/** A share of a usual level-3 cache, in numbers. */
const TILE_NUMBERS = 2 ** 20;
/** `crossMultiply` interleaves this many rows of each column at a time, after two columns of scratch. */
const PANEL_ROWS = 256;
/** A share of a usual level-2 cache, in numbers. */
const SCORE_NUMBERS = 2 ** 15;
/** At most this many rows of a column are copied for each that a tile holds. */
export const SPARSEST = 8;

export interface Tile {
  kernels: Kernels;
  matrix: Matrix;
  /** The most rows that it holds. */
  capacity: number;
  /** Bytes from one column of scores to the next, and from one of its own columns to the next: half that if it is narrow. */
  stride: number;
  cellStride: number;
  /** Number columns, with the intercept's. */
  count: number;
  /** Terms in a coefficient vector, with the spare one. */
  width: number;
  /** Its number columns, padded to a multiple of four, and then its categories. */
  cells: number;
  terms: number;
  scratch: number;
  /** A label for each row. */
  labels: number;
  /** For assembly/loading.ts, with each category's terms. */
  fetched: number;
  picks: number;
  stretches: number;
  lookUps: number[];
  /** Null if every term is stored. */
  factors: FactorRoom | null;
}

/** Addresses for assembly/factors.ts. */
export interface FactorRoom {
  ones: number;
  product: number;
  /** Where each source is picked to. Those that no product of several factors reads take turns in one place. */
  places: Map<TermFactor['source'], number>;
  holds: Map<Uint8Array, number>;
}

function reserveFactors(kernels: Kernels, { numbers }: Matrix): FactorRoom | null {
  const products = numbers.map(({ values }) => values).filter((values) => Array.isArray(values));
  if (products.length === 0) return null;
  const column = () => kernels.reserve(MOST_ROWS + 8);
  const [ones, product, inTurns] = [column(), column(), column()];
  kernels.floats.fill(1, ones / 8, ones / 8 + MOST_ROWS);
  const room: FactorRoom = { ones, product, places: new Map(), holds: new Map() };
  for (const factors of products) {
    for (const factor of factors) {
      const place = room.places.get(factor.source) ?? inTurns;
      room.places.set(factor.source, place === inTurns && factors.length > 1 ? column() : place);
      if (factor.kind !== 'level') continue;
      const address = kernels.reserve(Math.ceil(factor.holds.length / 8));
      new Uint8Array(kernels.call.memory.buffer).set(factor.holds, address);
      room.holds.set(factor.holds, address);
    }
  }
  return room;
}

/** How many rows' scores and residuals stay in the cache, with this many outputs. */
export const rowsInCache = (outputs: number): number => Math.max(PANEL_ROWS, Math.floor(SCORE_NUMBERS / (2 * outputs)));

const roundUp = (count: number, multiple: number) => Math.ceil(count / multiple) * multiple;
export const categoriesOf = ({ cells, count, cellStride }: Tile) => cells + roundUp(count, 4) * cellStride;

/** Takes over the kernels' memory, for a tile of at most `rows` rows. */
export function openTile(kernels: Kernels, given: Matrix, rows: number, narrow = false): Tile {
  const matrix = asLoaded(given);
  const count = matrix.numbers.length + 1;
  const padded = roundUp(count, 4);
  const capacity = roundUp(Math.min(rows, MOST_ROWS, Math.max(PANEL_ROWS, TILE_NUMBERS / padded)), 8);
  // A stride of a power of two would put a row's cells in one set of the cache.
  const column = capacity + 8;
  kernels.reset();
  const terms = kernels.allocate(padded / 2);
  kernels.integers.fill(8 * matrix.size, terms / 4 + count, terms / 4 + padded);
  matrix.numbers.forEach(({ term }, j) => (kernels.integers[terms / 4 + 1 + j] = 8 * term));
  const lookUps = matrix.categories.map((category) => {
    const address = kernels.reserve(Math.ceil(category.terms.length / 2));
    kernels.integers.set(category.terms, address / 4);
    return address;
  });
  const [scratch, fetched, picks, stretches] = [
    2 * column + padded * PANEL_ROWS,
    SPARSEST * MOST_ROWS,
    MOST_ROWS,
    MOST_ROWS,
  ].map((size) => kernels.reserve(size));
  const width = matrix.size + 1;
  return withNewCells({
    kernels,
    matrix,
    capacity,
    stride: 8 * column,
    cellStride: (narrow ? 4 : 8) * column,
    count,
    width,
    cells: 0,
    terms,
    scratch,
    fetched,
    picks,
    stretches,
    labels: 0,
    lookUps,
    factors: reserveFactors(kernels, matrix),
  });
}

/** Another tile of the same shape. */
export function withNewCells(tile: Tile): Tile {
  const { kernels, matrix, count, stride, cellStride } = tile;
  const padded = roundUp(count, 4);
  const cells = kernels.reserve(((padded + matrix.categories.length) * cellStride) / 8);
  const Numbers = cellStride < stride ? Float32Array : Float64Array;
  new Numbers(kernels.call.memory.buffer, cells, stride / 8).fill(1);
  kernels.floats.fill(0, (cells + count * cellStride) / 8, (cells + padded * cellStride) / 8);
  return { ...tile, cells, labels: kernels.allocate(stride / 16) };
}

/** Points the kernels at a tile's first `count` rows, and returns that count with its padding. */
export function selectTile(tile: Tile, count: number): number {
  const { call } = tile.kernels;
  const columns = roundUp(tile.count, 4);
  call.setTile(
    tile.cells,
    tile.terms,
    columns,
    categoriesOf(tile),
    tile.matrix.categories.length,
    tile.stride,
    tile.cellStride,
    tile.scratch,
  );
  call.setRows(roundUp(count, 4));
  return roundUp(count, 4);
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
