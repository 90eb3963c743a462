// Loading a tile costs more than its products with a vector. So rows that are passed over hundreds of times, as along
// a path, stay loaded in this thread's memory, if they are few enough.
import type { Team } from '../team';
import { loadTiles } from './load';
import { asLoaded, type Matrix, type Sample } from './matrix';
import { MOST_ROWS, openTile, withNewCells, type Tile } from './tile';

/** 64 MB, or 128 MB of narrow cells, which are asked for where the passes are the most. */
const MOST_CELLS = { full: 2 ** 23, narrow: 2 ** 25 };
/** A tile that is read from memory once stays in the level-2 cache for the rest of its pass. */
const TILE_CELLS = 2 ** 16;
/** With fewer rows in a tile, starting on each column would cost more than multiplying it. */
const FEWEST_ROWS = 256;
/** Fewer cells than this stay in the cache anyway. */
const FEW_CELLS = 2e5;

export interface Keeping {
  matrix: Matrix;
  labels: Int32Array;
  samples: Sample[];
  /** Seven digits of each number are enough, as they are for a path or a start. Then twice as many rows fit, and are read sooner. */
  rough?: boolean;
}

function loadAll(shape: Tile, rows: Int32Array, labels: Int32Array): Tile[] {
  const { capacity } = shape;
  const tiles = Array.from({ length: Math.ceil(rows.length / capacity) }, () => withNewCells(shape));
  const together = Math.floor(MOST_ROWS / capacity);
  for (let i = 0; i < tiles.length; i += together) {
    loadTiles(tiles.slice(i, i + together), rows.subarray(i * capacity, (i + together) * capacity), labels);
  }
  return tiles;
}

/** Calls `work` with each sample's tiles, which last until it returns, or with none if the rows are too many. */
export function keepingRows<T>({ kernels }: Team, keeping: Keeping, work: (tiles: Tile[][]) => T): T {
  const { matrix, labels, samples, rough = false } = keeping;
  const { numbers, categories } = asLoaded(matrix);
  const columns = numbers.length + categories.length + 4;
  const cells = columns * samples.reduce((sum, { rows }) => sum + rows.length, 0);
  const narrow = rough && cells > FEW_CELLS && numbers.every(({ reach }) => reach < 1e30);
  if (cells > MOST_CELLS[narrow ? 'narrow' : 'full']) return work([]);

  const longest = Math.max(...samples.map(({ rows }) => rows.length));
  const shape = openTile(kernels, matrix, Math.min(longest, Math.max(FEWEST_ROWS, TILE_CELLS / columns)), narrow);
  const tiles = samples.map(({ rows }) => loadAll(shape, rows, labels));
  const { floor } = kernels;
  kernels.floor = kernels.reserve(0);
  try {
    return work(tiles);
  } finally {
    kernels.floor = floor;
  }
}
