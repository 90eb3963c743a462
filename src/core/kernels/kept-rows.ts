// Loading a tile costs more than its products with a vector. So rows that are passed over hundreds of times, as along
// a path, stay loaded in this thread's memory, if they are few enough. It changes the speed alone.
import type { Team } from '../team';
import { loadTile } from './load';
import type { Matrix, Sample } from './matrix';
import { openTile, withNewCells, type Tile } from './tile';

interface View {
  matrix: Matrix;
  sample: Sample;
  labels?: Int32Array;
}

export type KeptRows = View & { tiles: Tile[] };

/** 48 MB. */
const MOST_CELLS = 6e6;
/** A tile that is read from memory once stays in the level-2 cache for the rest of its pass. */
const TILE_CELLS = 2 ** 16;

export function keepingRows<T>(team: Team, views: View[], work: () => T): T {
  const { kernels } = team;
  const { kept, floor } = kernels;
  try {
    for (const { matrix, sample, labels } of views) {
      const { rows } = sample;
      const columns = matrix.numbers.length + matrix.categories.length + 4;
      if (rows.length * columns > MOST_CELLS || keptTiles(team, { matrix, sample, labels })) continue;
      const first = openTile(kernels, matrix, Math.min(rows.length, Math.max(256, TILE_CELLS / columns)));
      const tiles: Tile[] = [];
      for (let start = 0; start < rows.length; start += first.capacity) {
        const tile = start ? withNewCells(first) : first;
        loadTile(tile, rows.subarray(start, start + first.capacity), labels);
        tiles.push(tile);
      }
      kernels.floor = kernels.reserve(0);
      kernels.kept = [...kernels.kept, { matrix, sample, labels, tiles }];
    }
    return work();
  } finally {
    Object.assign(kernels, { kept, floor });
  }
}

/** The loaded tiles of these very rows, if they are kept. */
export const keptTiles = ({ kernels }: Team, { matrix, sample, labels }: View): Tile[] | undefined =>
  kernels.kept.find((kept) => kept.matrix === matrix && kept.sample.rows === sample.rows && kept.labels === labels)
    ?.tiles;
