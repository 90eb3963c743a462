// What a solver is set to work on: terms, and the response that they are to predict.
import { familyOf, responseOf, type Response } from '../family/response';
import type { Matrix, Sample } from '../kernels/matrix';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import type { Options } from '../options/options';
import type { Target } from '../selection/selection';
import { orderedCoefficients } from './ordered';

/** Plain data on shared memory, so it can go to another thread. */
export interface Problem extends Response {
  /** For ordered classes it ends with a term for each gap between two cuts: see ordered.ts. */
  matrix: Matrix;
}

/** How many of a problem's last terms are such gaps. */
export function countGaps(response: Pick<Response, 'family' | 'classes'>): number {
  const { sharesSlopes, outputs } = familyOf(response);
  return sharesSlopes ? outputs - 1 : 0;
}

export const problemOn = (response: Response, matrix: Matrix): Problem => ({
  ...response,
  matrix: { ...matrix, size: matrix.size + countGaps(response) },
});

/** For each class, the weight by which every class has the same total. */
export const balancingWeights = ({ counts }: Target): number[] =>
  counts.map((count) => sum(counts) / counts.length / count);

function balance({ rows, weights }: Sample, target: Target): Sample {
  const ofClass = balancingWeights(target);
  const balanced = { rows, weights: sharedFloats(rows.length), total: 0 };
  for (let i = 0; i < rows.length; i++)
    balanced.total += balanced.weights[i] = (weights ? weights[i] : 1) * ofClass[target.labels[rows[i]]];
  return balanced;
}

/** Its sample has the class weights too. */
export function problemOf(matrix: Matrix, sample: Sample, target: Target, { classWeights }: Options): Problem {
  return problemOn(responseOf(target, classWeights === 'balanced' ? balance(sample, target) : sample), matrix);
}

export const countCoefficients = (problem: Problem): number => problem.matrix.size * familyOf(problem).vectors;

/** The two-class response of one class against all the others. */
export function againstRest({ labels, sample }: Response, label: number): Response {
  const own = sharedIntegers(labels.length);
  for (let row = 0; row < own.length; row++) own[row] = +(labels[row] === label);
  return { family: 'binary', classes: 2, labels: own, sample };
}

/** A vector of log-odds for each output, from a solver's vector, in which the baseline may have coefficients of its own. */
export function coefficientsAt(problem: Problem, at: Float64Array): Float64Array {
  const { sharesSlopes, outputs } = familyOf(problem);
  const { size } = problem.matrix;
  if (sharesSlopes) return orderedCoefficients(at, outputs);
  return at.length === outputs * size ? at : at.slice(size).map((value, i) => value - at[i % size]);
}
