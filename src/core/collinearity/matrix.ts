// Correlations between columns that may have several terms each. With C the terms' covariance, for columns g and h:
//   generalised VIF of g = det C_gg × det (C⁻¹)_gg                (Fox and Monette, 1992)
//   association of g and h = ‖L_g⁻¹ C_gh L_h⁻ᵀ‖ / √min(df_g, df_h)    (|r|, the correlation ratio, or Cramér's V)
// where L_g is the factor of C_gg.
import { covarianceInOriginalTerms } from '../fit/rebasing';
import type { Regressors } from '../fit/regressors';
import { cholesky, invert, logDeterminant, solveLower, type Factor, type Multiplier } from '../math/cholesky';
import { dot, submatrix } from '../math/vector';
import type { Team } from '../team';

export interface Correlations {
  multiplier: Multiplier;
  /** Of the matrix. */
  size: number;
  /** Each column's terms. */
  blocks: number[][];
  /** Of the covariance of each column's terms. */
  factors: Factor[];
  /** The mean of xxᵀ, whose first row is the terms' means. */
  products: Float64Array;
  /** The inverse of that. Without the intercept's row and column, it is C⁻¹. */
  inverse: Float64Array;
}

function covariances({ products, size }: Pick<Correlations, 'products' | 'size'>, rows: number[], columns: number[]) {
  const block = submatrix(products, size, rows, columns);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0; j < columns.length; j++) block[at++] -= products[rows[i]] * products[columns[j]];
  }
  return block;
}

/** The regressors are independent on all rows, and every term but the intercept is in one of `blocks`. */
export function correlate(
  { kernels }: Team,
  { matrix: { size }, moments, rebasing }: Regressors,
  blocks: number[][],
): Correlations {
  const { products, factor } = moments!;
  const factors = blocks.map((terms) =>
    cholesky(kernels, covariances({ products, size }, terms, terms), terms.length, 0),
  );
  const inverse = covarianceInOriginalTerms(rebasing, invert(kernels, factor));
  return { multiplier: kernels, size, blocks, factors, products, inverse };
}

/** log det (C⁻¹) on some terms. */
function logPrecision({ multiplier, inverse, size }: Correlations, terms: number[]): number {
  return logDeterminant(cholesky(multiplier, submatrix(inverse, size, terms), terms.length, 0));
}

/** The logarithm of a column's generalised VIF. */
export const logInflation = (correlations: Correlations, g: number): number =>
  logDeterminant(correlations.factors[g]) + logPrecision(correlations, correlations.blocks[g]);

/** From 0 to 1, and signed between two columns of one term each. */
export function association(correlations: Correlations, g: number, h: number): number {
  const { products, size, blocks, factors } = correlations;
  if (g === h) return 1;
  const [rows, columns] = [blocks[g], blocks[h]];
  if (rows.length === 1 && columns.length === 1) {
    const covariance = products[rows[0] * size + columns[0]] - products[rows[0]] * products[columns[0]];
    return covariance / (factors[g].lower[0] * factors[h].lower[0]);
  }

  const block = covariances(correlations, rows, columns);
  rows.forEach((_, i) => solveLower(factors[h], block.subarray(i * columns.length, (i + 1) * columns.length)));
  const column = new Float64Array(rows.length);
  let squares = 0;
  for (let j = 0; j < columns.length; j++) {
    for (let i = 0; i < rows.length; i++) column[i] = block[i * columns.length + j];
    squares += dot(solveLower(factors[g], column), column);
  }
  return Math.sqrt(squares / Math.min(rows.length, columns.length));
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
  const own = logPrecision(correlations, blocks[g]);
  const ranked = Array.from(partial.keys())
    .filter((h) => partial[h] > 0)
    .sort((a, b) => partial[b] - partial[a])
    .slice(0, 8)
    .map((h) => {
      // The two columns' terms are dependent to rounding where the determinant is 0, and that is the largest fall of all.
      const both = Math.max(logPrecision(correlations, [...blocks[g], ...blocks[h]]), -Number.MAX_VALUE);
      return { h, fall: own + logPrecision(correlations, blocks[h]) - both };
    })
    .sort((a, b) => b.fall - a.fall);
  return ranked.flatMap(({ h, fall }, i) => (i < 4 && fall >= ranked[0].fall / 4 ? [h] : []));
}
