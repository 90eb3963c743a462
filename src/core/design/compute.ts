// Evaluates expressions over a table's rows: a tile of rows at a time, and within it a column at a time.
import { sharedFloats } from '../math/shared';
import type { Task, Team } from '../team';
import { partsOf, type Expression } from './expression';

/** The cells of one of the recipe's inputs. */
export type Cells = NumberCells | LevelCells;

export interface NumberCells {
  values: Float64Array;
  /** What a missing cell becomes, which may be NaN. */
  fill: number;
}

export interface LevelCells {
  codes: Int32Array;
  /** At [code + 1], a position in the input's levels, or -1 for none. */
  positions: Int32Array;
}

interface Work {
  expressions: Expression[];
  cells: Cells[];
  /** Null for the first `count` rows. */
  rows: Int32Array | null;
  count: number;
  /** As [expression × count + position]. */
  out: Float64Array;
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

/** Each expression's value in the first row. */
export function computeRow(expressions: Expression[], cells: Cells[]): Float64Array {
  const out = new Float64Array(expressions.length);
  computeRange({ expressions, cells, rows: null, count: 1, out }, 0, 1, () => {});
  return out;
}

function computeRange(
  { expressions, cells, rows, count, out }: Work,
  from: number,
  to: number,
  checkpoint: () => void,
) {
  const tile = new Int32Array(Math.min(TILE, to - from));
  const results = new Map<Expression, Float64Array>();
  const steps: (() => void)[] = [];
  const plan = (expression: Expression): Float64Array => {
    let result = results.get(expression);
    if (!result) {
      results.set(expression, (result = new Float64Array(tile.length)));
      steps.push(stepOf(expression, partsOf(expression).map(plan), cells, tile, result));
    }
    return result;
  };
  const wanted = expressions.map(plan);
  for (let start = from; start < to; start += TILE) {
    checkpoint();
    // A short last tile keeps rows of the one before, whose results are not copied.
    const length = Math.min(TILE, to - start);
    for (let i = 0; i < length; i++) tile[i] = rows ? rows[start + i] : start + i;
    for (const step of steps) step();
    wanted.forEach((result, k) =>
      out.set(length < tile.length ? result.subarray(0, length) : result, k * count + start),
    );
  }
}

function stepOf(expression: Expression, parts: Float64Array[], cells: Cells[], rows: Int32Array, out: Float64Array) {
  const count = rows.length;
  switch (expression.kind) {
    case 'number': {
      const { values, fill } = cells[expression.input] as NumberCells;
      return () => {
        for (let i = 0; i < count; i++) out[i] = Number.isNaN(values[rows[i]]) ? fill : values[rows[i]];
      };
    }
    case 'level': {
      const { codes, positions } = cells[expression.input] as LevelCells;
      const { values } = expression;
      return () => {
        for (let i = 0; i < count; i++) {
          const position = positions[codes[rows[i]] + 1];
          out[i] = position < 0 ? 0 : values[position];
        }
      };
    }
    case 'pair': {
      const [a, b] = expression.inputs.map((input) => cells[input] as LevelCells);
      const values = new Map(expression.pairs.map((pair, i) => [pairKey(pair[0], pair[1]), expression.values[i]]));
      return () => {
        for (let i = 0; i < count; i++) {
          out[i] = values.get(pairKey(a.positions[a.codes[rows[i]] + 1], b.positions[b.codes[rows[i]] + 1])) ?? 0;
        }
      };
    }
    case 'bin': {
      const [x] = parts;
      const edges = Float64Array.from(expression.edges);
      const values = Float64Array.from(expression.values);
      return () => {
        for (let i = 0; i < count; i++) {
          let bin = 0;
          for (let k = 0; k < edges.length; k++) bin += +(x[i] > edges[k]);
          out[i] = values[bin];
        }
      };
    }
    case 'sum':
      return () => addWeighted(out.fill(expression.constant), expression.weights, parts);
    case 'product':
      return () => {
        out.fill(1);
        for (const part of parts) for (let i = 0; i < count; i++) out[i] *= part[i];
      };
    case 'log':
      return () => {
        for (let i = 0; i < count; i++) out[i] = Math.log(parts[0][i]);
      };
    case 'gaussian':
      return () => gaussian(out, expression.gamma, expression.centre, parts);
  }
}

/** One number for two level positions from -1 up. It stays a small integer while they are small. */
export const pairKey = (a: number, b: number) => ((a + b + 2) * (a + b + 3)) / 2 + b;

/** Four parts a pass, added in their order. */
function addWeighted(out: Float64Array, weights: number[], parts: Float64Array[]) {
  let k = 0;
  for (; k + 4 <= parts.length; k += 4) {
    const a = parts[k],
      b = parts[k + 1],
      c = parts[k + 2],
      d = parts[k + 3];
    const p = weights[k],
      q = weights[k + 1],
      r = weights[k + 2],
      s = weights[k + 3];
    for (let i = 0; i < out.length; i++) out[i] = out[i] + p * a[i] + q * b[i] + r * c[i] + s * d[i];
  }
  for (; k < parts.length; k++) {
    const part = parts[k];
    const weight = weights[k];
    for (let i = 0; i < out.length; i++) out[i] += weight * part[i];
  }
}

function gaussian(out: Float64Array, gamma: number, centre: number[], parts: Float64Array[]) {
  out.fill(0);
  for (let k = 0; k < parts.length; k++) {
    const part = parts[k];
    const middle = centre[k];
    for (let i = 0; i < out.length; i++) out[i] += (part[i] - middle) * (part[i] - middle);
  }
  for (let i = 0; i < out.length; i++) out[i] = Math.exp(-gamma * out[i]);
}
