// Moves rows of a matrix into a tile. Each loop has a function of its own: V8 compiles a hot loop with all that is
// around it, again and again, and that would take longer than a whole fit.
import type { Cells, Copy } from './binding';
import type { TermFactor } from './factors';
import type { NumberTerm } from './matrix';
import { categoriesOf, selectTile, SPARSEST, type Tile } from './tile';

/** The rows to load, and the stretches of the table that hold them: none if they are fetched one by one. */
interface Plan {
  rows: Int32Array;
  stretches: Int32Array;
  copy: Copy;
  /** The source that each place of the factors' room holds by now. */
  picked: Map<number, TermFactor['source']>;
}

function gather(column: Cells, rows: Int32Array, to: Cells, at: number): void {
  for (let i = 0; i < rows.length; i++) to[at + i] = column[rows[i]];
}

function fetch(column: Cells, { rows, stretches, copy }: Plan, to: Cells, at: number): void {
  if (!stretches.length) gather(column, rows, to, at);
  for (let i = 0; i < stretches.length; i += 2) {
    copy(column.subarray(stretches[i], stretches[i + 1]), to, at);
    at += stretches[i + 1] - stretches[i];
  }
}

function pickSource({ kernels, fetched, picks, factors }: Tile, plan: Plan, source: TermFactor['source']): void {
  const place = factors!.places.get(source)!;
  if (plan.picked.get(place) === source) return;
  plan.picked.set(place, source);
  if ('codes' in source) {
    fetch(source.codes, plan, kernels.integers, fetched >>> 2);
    kernels.call.pickIntegers(fetched, picks, plan.rows.length, place);
  } else {
    fetch(source.values, plan, kernels.floats, fetched >>> 3);
    kernels.call.pickFilled(fetched, picks, plan.rows.length, place, source.fill);
  }
}

/** The product of some factors, for `count` of the picked rows from `first` on. */
function multiply(
  { kernels: { call }, factors: room }: Tile,
  factors: TermFactor[],
  first: number,
  count: number,
  out: number,
): void {
  let before = room!.ones;
  for (const factor of factors) {
    const x = room!.places.get(factor.source)! + (factor.kind === 'level' ? 4 : 8) * first;
    if (factor.kind === 'level') call.timesLevel(before, x, count, out, room!.holds.get(factor.holds)!);
    else if (factor.kind === 'step') call.timesStep(before, x, count, out, factor.threshold, factor.opposite);
    else call.timesLine(before, x, count, out, factor.origin, factor.slope, factor.least, factor.most);
    before = out;
  }
}

function loadProduct(
  tiles: Tile[],
  plan: Plan,
  factors: TermFactor[],
  { centre, scale }: NumberTerm,
  column: number,
): void {
  const { kernels, capacity, stride, cellStride, factors: room } = tiles[0];
  for (const { source } of factors) pickSource(tiles[0], plan, source);
  const asItIs = centre === 0 && scale === 1 && cellStride === stride;
  for (let i = 0; i < tiles.length; i++) {
    const out = tiles[i].cells + column * cellStride;
    const count = Math.min(capacity, plan.rows.length - i * capacity);
    multiply(tiles[0], factors, i * capacity, count, asItIs ? out : room!.product);
    if (!asItIs) kernels.call.placeProduct(room!.product, count, out, centre, 1 / scale);
  }
}

function loadNumbers(tiles: Tile[], plan: Plan, number: NumberTerm, column: number): void {
  const { values, centre, scale } = number;
  if (Array.isArray(values)) return loadProduct(tiles, plan, values, number, column);
  const { kernels, fetched, picks, capacity, cellStride } = tiles[0];
  fetch(values, plan, kernels.floats, fetched >>> 3);
  for (let i = 0; i < tiles.length; i++) {
    const out = tiles[i].cells + column * cellStride;
    const count = Math.min(capacity, plan.rows.length - i * capacity);
    kernels.call.standardise(fetched, picks + 4 * i * capacity, count, out, centre, 1 / scale);
  }
}

/** With `lookUp`, the column holds a category's codes, which become its terms. */
function loadIntegers(tiles: Tile[], plan: Plan, column: Int32Array, place: (tile: Tile) => number, lookUp = 0): void {
  const { kernels, fetched, picks, capacity, width } = tiles[0];
  fetch(column, plan, kernels.integers, fetched >>> 2);
  tiles.forEach((tile, i) => {
    const count = Math.min(capacity, plan.rows.length - i * capacity);
    kernels.call.pickIntegers(fetched, picks + 4 * i * capacity, count, place(tile));
    if (lookUp) kernels.call.lookUpTerms(place(tile), count, lookUp, width);
  });
}

/**
 * Fills tiles of one shape in turn with at most `MOST_ROWS` rows of the table, and their labels if there are any. Each
 * column is fetched once for all the tiles, since memory is slow to give short runs. The last tile is left selected.
 */
export function loadTiles(tiles: Tile[], rows: Int32Array, labels?: Int32Array): void {
  const { kernels, matrix, cellStride, picks, stretches, lookUps, capacity } = tiles[0];
  selectTile(tiles.at(-1)!, rows.length - (tiles.length - 1) * capacity);
  kernels.integers.set(rows, picks / 4);
  const found = kernels.call.planFetch(picks, rows.length, stretches, SPARSEST * rows.length);
  const plan: Plan = {
    rows,
    stretches: kernels.integers.subarray(stretches / 4, stretches / 4 + 2 * found),
    copy: kernels.copy,
    picked: new Map(),
  };
  matrix.numbers.forEach((number, j) => loadNumbers(tiles, plan, number, j + 1));
  matrix.categories.forEach(({ codes }, c) =>
    loadIntegers(tiles, plan, codes, (tile) => categoriesOf(tile) + c * cellStride, lookUps[c]),
  );
  if (labels) loadIntegers(tiles, plan, labels, (tile) => tile.labels);
}
