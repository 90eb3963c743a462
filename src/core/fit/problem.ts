// What a solver is set to work on: terms, and the response that they are to predict.
import { classTotals, familyOf, responseOf, type Response } from '../family/response';
import type { Matrix, Sample } from '../kernels/matrix';
import { sharedFloats, sharedIntegers } from '../math/shared';
import type { Options } from '../options/options';
import type { Selection, Target } from '../selection/selection';

/** Plain data on shared memory, so it can go to another thread. */
export interface Problem extends Response {
  matrix: Matrix;
}

/** Gives every class the same total weight. */
function balance({ rows, weights }: Sample, { labels, counts }: Target): Sample {
  const each = counts.reduce((sum, count) => sum + count) / counts.length;
  const balanced = { rows, weights: sharedFloats(rows.length), total: 0 };
  for (let i = 0; i < rows.length; i++) {
    balanced.total += balanced.weights[i] = ((weights ? weights[i] : 1) * each) / counts[labels[rows[i]]];
  }
  return balanced;
}

/** Its sample has the class weights too. */
export function problemOf(matrix: Matrix, sample: Sample, target: Target, { classWeights }: Options): Problem {
  return { ...responseOf(target, classWeights === 'balanced' ? balance(sample, target) : sample), matrix };
}

export const countCoefficients = (problem: Problem): number => problem.matrix.size * familyOf(problem).outputs;

/** The two-class response of one class against all the others. */
export function againstRest({ labels, sample }: Response, label: number): Response {
  const own = sharedIntegers(labels.length);
  for (let row = 0; row < own.length; row++) own[row] = +(labels[row] === label);
  return { family: 'binary', classes: 2, labels: own, sample };
}

/** A row is a case for each unit of its weight, or part of one: so weights that are shares still count whole rows. */
export function asCases(sample: Sample): Sample {
  const weights = sample.weights?.map(Math.ceil);
  return weights ? { rows: sample.rows, weights, total: weights.reduce((sum, weight) => sum + weight) } : sample;
}

export function casesByClass({ target, sample }: Pick<Selection, 'target' | 'sample'>): number[] {
  const everyRow = !sample.weights && sample.total === target.counts.reduce((sum, count) => sum + count);
  return everyRow ? target.counts : [...classTotals(responseOf(target, asCases(sample)))];
}

/** Weights that add up to less than the number of rows are shares, and each row is still a case. */
export const countCases = ({ rows, total }: Sample): number => Math.max(rows.length, total);
