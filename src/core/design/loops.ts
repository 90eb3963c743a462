// The loops that evaluate one expression on one tile of rows. Each fills `out`.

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

/** One number for two level positions from -1 up. It stays a small integer while they are small. */
export const pairKey = (a: number, b: number) => ((a + b + 2) * (a + b + 3)) / 2 + b;

export function loadNumbers(out: Float64Array, { values, fill }: NumberCells, rows: Int32Array) {
  for (let i = 0; i < out.length; i++) {
    const value = values[rows[i]];
    out[i] = Number.isNaN(value) ? fill : value;
  }
}

export function loadMissing(out: Float64Array, { values }: NumberCells, rows: Int32Array) {
  for (let i = 0; i < out.length; i++) out[i] = +Number.isNaN(values[rows[i]]);
}

export function loadLevels(out: Float64Array, { codes, positions }: LevelCells, rows: Int32Array, values: number[]) {
  for (let i = 0; i < out.length; i++) {
    const position = positions[codes[rows[i]] + 1];
    out[i] = position < 0 ? 0 : values[position];
  }
}

export function loadPairs(
  out: Float64Array,
  a: LevelCells,
  b: LevelCells,
  rows: Int32Array,
  values: Map<number, number>,
) {
  for (let i = 0; i < out.length; i++) {
    out[i] = values.get(pairKey(a.positions[a.codes[rows[i]] + 1], b.positions[b.codes[rows[i]] + 1])) ?? 0;
  }
}

/** Counts the edges below each value, with no branch to mispredict. */
export function findBins(out: Int32Array, values: Float64Array, edges: number[]): Int32Array {
  out.fill(0);
  for (const edge of edges) for (let i = 0; i < out.length; i++) out[i] += +(values[i] > edge);
  return out;
}

export function pick(out: Float64Array, values: Float64Array, positions: Int32Array) {
  for (let i = 0; i < out.length; i++) out[i] = values[positions[i]];
}

/** Four parts a pass, added in their order. */
export function addWeighted(out: Float64Array, weights: number[], parts: Float64Array[]) {
  let k = 0;
  for (; k + 4 <= parts.length; k += 4) {
    const [a, b, c, d] = [parts[k], parts[k + 1], parts[k + 2], parts[k + 3]];
    const [p, q, r, s] = [weights[k], weights[k + 1], weights[k + 2], weights[k + 3]];
    for (let i = 0; i < out.length; i++) out[i] = out[i] + p * a[i] + q * b[i] + r * c[i] + s * d[i];
  }
  for (; k < parts.length; k++) {
    const part = parts[k];
    const weight = weights[k];
    for (let i = 0; i < out.length; i++) out[i] += weight * part[i];
  }
}

export function multiplyAll(out: Float64Array, parts: Float64Array[]) {
  out.set(parts[0]);
  for (let k = 1; k < parts.length; k++) {
    const part = parts[k];
    for (let i = 0; i < out.length; i++) out[i] *= part[i];
  }
}

export function logarithm(out: Float64Array, values: Float64Array) {
  for (let i = 0; i < out.length; i++) out[i] = Math.log(values[i]);
}

export function gaussian(out: Float64Array, gamma: number, centre: number[], parts: Float64Array[]) {
  out.fill(0);
  for (let k = 0; k < parts.length; k++) {
    const part = parts[k];
    const middle = centre[k];
    for (let i = 0; i < out.length; i++) {
      const offset = part[i] - middle;
      out[i] += offset * offset;
    }
  }
  for (let i = 0; i < out.length; i++) out[i] = Math.exp(-gamma * out[i]);
}
