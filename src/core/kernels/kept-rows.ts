// Loading a tile costs more than its products with a vector. So rows that are passed over hundreds of times, as along
// a path, stay loaded in this thread's memory, if they are few enough. It changes the speed alone.
import type { Team } from '../team';
import { loadTile } from './load';
import { asLoaded, type Matrix, type Sample } from './matrix';
import { openTile, withNewCells, type Tile } from './tile';

/** 64 MB. */
const MOST_CELLS = 8e6;
/** A tile that is read from memory once stays in the level-2 cache for the rest of its pass. */
const TILE_CELLS = 2 ** 16;

/** Calls `work` with the loaded rows, which last until it returns, or with nothing if they are too many. */
export function keepingRows<T>(
  { kernels }: Team,
  { matrix, sample: { rows }, labels }: { matrix: Matrix; sample: Sample; labels: Int32Array },
  work: (tiles: Tile[] | undefined) => T,
): T {
  const { numbers, categories } = asLoaded(matrix);
  const columns = numbers.length + categories.length + 4;
  if (rows.length * columns > MOST_CELLS) return work(undefined);

  const first = openTile(kernels, matrix, Math.min(rows.length, Math.max(64, TILE_CELLS / columns)));
  const tiles: Tile[] = [];
  for (let start = 0; start < rows.length; start += first.capacity) {
    const tile = start ? withNewCells(first) : first;
    loadTile(tile, rows.subarray(start, start + first.capacity), labels);
    tiles.push(tile);
  }
  const { floor } = kernels;
  kernels.floor = kernels.reserve(0);
  try {
    return work(tiles);
  } finally {
    kernels.floor = floor;
  }
}
