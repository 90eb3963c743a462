// Correlations between columns that may have several terms each. Each column's terms are whitened among themselves,
// which leaves one matrix W with identity blocks on its diagonal. Then, for columns g and h:
//   generalised VIF of g = det (W⁻¹)_gg                    (Fox and Monette, 1992)
//   association of g and h = ‖W_gh‖ / √min(df_g, df_h)     (|r|, the correlation ratio, or Cramér's V)
import type { Matrix, Sample } from '../kernels/matrix';
import { crossProducts } from '../kernels/moments';
import { cholesky, invert, logDeterminant, type Factor } from '../math/cholesky';
import type { Team } from '../team';

export interface Correlations {
  /** Of the matrix. The intercept's row and column are those of the identity. */
  size: number;
  /** Each column's terms. */
  blocks: number[][];
  /** Of the covariance of each column's terms. */
  factors: Factor[];
  whitened: Float64Array;
  inverse: Float64Array;
}

function submatrix(square: Float64Array, size: number, terms: number[]): Float64Array {
  const part = new Float64Array(terms.length ** 2);
  terms.forEach((row, i) => terms.forEach((column, j) => (part[i * terms.length + j] = square[row * size + column])));
  return part;
}

/** In place, applies L⁻¹ to the entries at offset + stride × term. */
export function whiten({ lower }: Factor, terms: number[], values: Float64Array, offset = 0, stride = 1): void {
  const size = terms.length;
  for (let i = 0; i < size; i++) {
    let value = values[offset + stride * terms[i]];
    for (let j = 0; j < i; j++) value -= lower[i * size + j] * values[offset + stride * terms[j]];
    values[offset + stride * terms[i]] = lower[i * size + i] > 0 ? value / lower[i * size + i] : 0;
  }
}

/** The matrix has full rank, and every term but the intercept is in one of `blocks`. */
export function correlate(team: Team, matrix: Matrix, sample: Sample, blocks: number[][]): Correlations {
  const { size } = matrix;
  const whitened = crossProducts(team, matrix, sample).slice();
  const means = whitened.slice(0, size);
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) whitened[i * size + j] -= means[i] * means[j];
  for (let i = 0; i < size; i++) whitened[i] = whitened[i * size] = i === 0 ? 1 : 0;

  const factors = blocks.map((terms) => cholesky(submatrix(whitened, size, terms), terms.length, 0));
  blocks.forEach((terms, block) => {
    for (let i = 1; i < size; i++) {
      if (terms.length > 100 || i === 1) team.checkpoint();
      whiten(factors[block], terms, whitened, i * size, 1);
    }
    for (let i = 1; i < size; i++) {
      if (terms.length > 100) team.checkpoint();
      whiten(factors[block], terms, whitened, i, size);
    }
  });
  return { size, blocks, factors, whitened, inverse: invert(cholesky(whitened, size, 0)) };
}

/** Of the block of W⁻¹ on these terms. For one column's terms, it is the log of the generalised VIF. */
export function logInflation({ inverse, size }: Correlations, terms: number[]): number {
  return logDeterminant(cholesky(submatrix(inverse, size, terms), terms.length, 0));
}

/** From 0 to 1, and signed between two columns of one term each. */
export function association({ whitened, size, blocks }: Correlations, g: number, h: number): number {
  if (g === h) return 1;
  if (blocks[g].length === 1 && blocks[h].length === 1) return whitened[blocks[g][0] * size + blocks[h][0]];
  let squares = 0;
  for (const i of blocks[g]) for (const j of blocks[h]) squares += whitened[i * size + j] ** 2;
  return Math.sqrt(squares / Math.min(blocks[g].length, blocks[h].length));
}

/** The columns whose removal would lower the VIF of column g most, strongest first. */
export function partnersOf(correlations: Correlations, g: number): number[] {
  const { inverse, size, blocks } = correlations;
  // Squared partial correlations make a short list cheaply, and determinants then rank it exactly.
  const partial = blocks.map((terms, h) => {
    let squares = 0;
    for (const i of blocks[g]) {
      for (const j of terms) squares += inverse[i * size + j] ** 2 / (inverse[i * size + i] * inverse[j * size + j]);
    }
    return h === g ? -1 : squares;
  });
  const own = logInflation(correlations, blocks[g]);
  const ranked = Array.from(partial.keys())
    .filter((h) => partial[h] > 0)
    .sort((a, b) => partial[b] - partial[a])
    .slice(0, 8)
    .map((h) => {
      const both = logInflation(correlations, [...blocks[g], ...blocks[h]]);
      return { h, fall: own + logInflation(correlations, blocks[h]) - both };
    })
    .sort((a, b) => b.fall - a.fall);
  return ranked.flatMap(({ h, fall }, i) => (i < 4 && fall >= ranked[0].fall / 4 ? [h] : []));
}
