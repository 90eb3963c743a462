// Moves rows of a matrix into a tile. Each loop has a function of its own: V8 compiles a hot loop with all that is
// around it, again and again, and that would take longer than a whole fit.
import type { NumberTerm } from './matrix';
import { categoriesOf, selectTile, SPARSEST, type Tile } from './tile';

type Cells = Float64Array | Int32Array;

/** The tile's rows, and the stretches of the table that hold them: none if they are fetched one by one. */
interface Plan {
  rows: Int32Array;
  stretches: Int32Array;
}

function gather(column: Cells, rows: Int32Array, to: Cells, at: number): void {
  for (let i = 0; i < rows.length; i++) to[at + i] = column[rows[i]];
}

function fetch(column: Cells, { rows, stretches }: Plan, to: Cells, at: number): void {
  if (!stretches.length) gather(column, rows, to, at);
  for (let i = 0; i < stretches.length; i += 2) {
    to.set(column.subarray(stretches[i], stretches[i + 1]), at);
    at += stretches[i + 1] - stretches[i];
  }
}

function loadNumbers(
  { kernels, fetched, picks }: Tile,
  plan: Plan,
  { values, centre, scale }: NumberTerm,
  out: number,
): void {
  fetch(values, plan, kernels.floats, fetched >>> 3);
  kernels.call.standardise(fetched, picks, out, centre, 1 / scale);
}

function loadIntegers({ kernels, fetched, picks }: Tile, plan: Plan, column: Int32Array, out: number): void {
  fetch(column, plan, kernels.integers, fetched >>> 2);
  kernels.call.pickIntegers(fetched, picks, out);
}

/** Loads some rows of the table, with their labels if there are any. */
export function loadTile(tile: Tile, rows: Int32Array, labels?: Int32Array): void {
  const { kernels, matrix, cellStride: stride, picks } = tile;
  selectTile(tile, rows.length);
  kernels.integers.set(rows, picks / 4);
  const found = kernels.call.planFetch(picks, rows.length, tile.stretches, SPARSEST * rows.length);
  const plan = { rows, stretches: kernels.integers.subarray(tile.stretches / 4, tile.stretches / 4 + 2 * found) };
  matrix.numbers.forEach((number, j) => loadNumbers(tile, plan, number, tile.cells + (j + 1) * stride));
  matrix.categories.forEach(({ codes }, c) => {
    const column = categoriesOf(tile) + c * stride;
    loadIntegers(tile, plan, codes, column);
    kernels.call.lookUpTerms(column, tile.lookUps[c], tile.width);
  });
  if (labels) loadIntegers(tile, plan, labels, tile.labels);
}
