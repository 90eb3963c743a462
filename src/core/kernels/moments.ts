// Weighted moments of a matrix's terms, in the matrix's units.
import type { Team } from '../team';
import type { Matrix, Sample } from './matrix';
import { runPass, type Pass } from './pass';

export interface Moments {
  means: Float64Array;
  /** With the 1/n variance. */
  deviations: Float64Array;
}

const momentPass = (team: Team, matrix: Matrix, sample: Sample, curvature: Pass['curvature']) =>
  runPass(team, { matrix, sample, loss: { kind: 'moments' }, coefficients: new Float64Array(matrix.size), curvature });

/** The mean of xxᵀ. Its first row is the terms' means. */
export const crossProducts = (team: Team, matrix: Matrix, sample: Sample): Float64Array =>
  momentPass(team, matrix, sample, 'full').curvature;

/** That matrix times a vector, from the rows themselves. */
export const productsWith = (team: Team, matrix: Matrix, sample: Sample, vector: Float64Array): Float64Array =>
  momentPass(team, matrix, sample, vector).curvature;

export function moments(team: Team, matrix: Matrix, sample: Sample): Moments {
  const { gradient: means, curvature: squares } = momentPass(team, matrix, sample, 'diagonal');
  // What is left of a constant term's variance is rounding.
  const deviations = squares.map((square, j) => {
    const variance = square - means[j] ** 2;
    return variance > 1e-13 * square ? Math.sqrt(variance) : 0;
  });
  return { means, deviations };
}
