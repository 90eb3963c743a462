// Evaluates expressions over a table's rows: a tile of rows at a time, and within it a column at a time.
import { sharedFloats } from '../math/shared';
import type { Task, Team } from '../team';
import { partsOf, type Expression } from './expression';
import {
  addWeighted,
  findBins,
  gaussian,
  loadLevels,
  loadMissing,
  loadNumbers,
  loadPairs,
  logarithm,
  multiplyAll,
  pairKey,
  pick,
  type LevelCells,
  type NumberCells,
} from './loops';
import { operate } from './operations';

/** The cells of one of the recipe's inputs. */
export type Cells = NumberCells | LevelCells;

interface Work {
  expressions: Expression[];
  cells: Cells[];
  /** Null for the first `count` rows. */
  rows: Int32Array | null;
  count: number;
  /** As [expression × count + position]. */
  out: Float64Array;
}

interface Tile {
  cells: Cells[];
  rows: Int32Array;
  bins: { of: Expression; edges: number[]; found: Int32Array }[];
}

/** The most values that a design's derived and kernel terms may hold: 2 GiB. */
export const DERIVED_CELLS = 2 ** 28;

const TILE = 256;
const PART = 256 * TILE;

export const computeTask: Task<Work, null> = {
  name: 'compute',
  run(team, work, part) {
    computeRange(work, part * PART, Math.min(work.count, (part + 1) * PART), () => team.checkpoint());
    return null;
  },
};

/** As [expression × rows + position], on shared memory. `rows` lists rows, or counts them from the first. */
export function compute(
  team: Team,
  expressions: Expression[],
  cells: Cells[],
  rows: Int32Array | number,
): Float64Array {
  const count = typeof rows === 'number' ? rows : rows.length;
  const out = sharedFloats(expressions.length * count);
  const work = { expressions, cells, rows: typeof rows === 'number' ? null : rows, count, out };
  if (out.length > 0) team.map(computeTask, work, Math.ceil(count / PART));
  return out;
}

/** Each expression's value in the first row, or in the first few as [expression × count + row]. */
export function computeRow(expressions: Expression[], cells: Cells[], count = 1): Float64Array {
  const out = new Float64Array(expressions.length * count);
  computeRange({ expressions, cells, rows: null, count, out }, 0, count, () => {});
  return out;
}

function computeRange(
  { expressions, cells, rows, count, out }: Work,
  from: number,
  to: number,
  checkpoint: () => void,
) {
  const tile: Tile = { cells, rows: new Int32Array(Math.min(TILE, to - from)), bins: [] };
  const results = new Map<Expression, Float64Array>();
  const steps: (() => void)[] = [];
  const plan = (expression: Expression): Float64Array => {
    let result = results.get(expression);
    if (!result) {
      results.set(expression, (result = new Float64Array(tile.rows.length)));
      steps.push(stepOf(expression, partsOf(expression).map(plan), tile, result));
    }
    return result;
  };
  const wanted = expressions.map(plan);
  for (let start = from; start < to; start += TILE) {
    checkpoint();
    // A short last tile keeps rows of the one before, whose results are not copied.
    const length = Math.min(TILE, to - start);
    for (let i = 0; i < length; i++) tile.rows[i] = rows ? rows[start + i] : start + i;
    for (const step of steps) step();
    wanted.forEach((result, k) =>
      out.set(length < tile.rows.length ? result.subarray(0, length) : result, k * count + start),
    );
  }
}

/** The step that fills `out`. The bins of a spline's pieces are found once for all the expressions that share them. */
function stepOf(expression: Expression, parts: Float64Array[], { cells, rows, bins }: Tile, out: Float64Array) {
  switch (expression.kind) {
    case 'number':
      return () => loadNumbers(out, cells[expression.input] as NumberCells, rows);
    case 'missing':
      return () => loadMissing(out, cells[expression.input] as NumberCells, rows);
    case 'level':
      return () => loadLevels(out, cells[expression.input] as LevelCells, rows, expression.values);
    case 'pair': {
      const [a, b] = expression.inputs.map((input) => cells[input] as LevelCells);
      const values = new Map(expression.pairs.map((pair, i) => [pairKey(pair[0], pair[1]), expression.values[i]]));
      return () => loadPairs(out, a, b, rows, values);
    }
    case 'bin': {
      const known = bins.find(({ of, edges }) => of === expression.of && edges === expression.edges);
      const found = known?.found ?? new Int32Array(rows.length);
      if (!known) bins.push({ of: expression.of, edges: expression.edges, found });
      const values = Float64Array.from(expression.values);
      return () => pick(out, values, known ? found : findBins(found, parts[0], expression.edges));
    }
    case 'sum':
      return () => addWeighted(out.fill(expression.constant), expression.weights, parts);
    case 'product':
      return () => multiplyAll(out, parts);
    case 'log':
      return () => logarithm(out, parts[0]);
    case 'operation':
      return () => operate(expression.operation, out, parts);
    case 'gaussian':
      return () => gaussian(out, expression.gamma, expression.centre, parts);
  }
}
