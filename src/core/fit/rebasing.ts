// A term that earlier ones explain all but a millionth of, such as a second timestamp, costs the Hessian twelve of its
// sixteen digits. So the solver is given only what is left of that term, and its answer is carried back afterwards.
// Terms that share a far-out row are rebased too: see far-terms.ts.
import type { CategoryTerms, Matrix, Sample } from '../kernels/matrix';
import { sharedFloats } from '../math/shared';
import { addScaled, dot, largest, transposed } from '../math/vector';

/** The solver's term is (the term − Σ weight × other term) / scale. Each is made from what those before it left. */
export type Rebasing = { term: number; weights: Float64Array; scale: number }[];

/** A design's matrix as the solver gets it, and the steps that made it. */
export interface Rebased {
  matrix: Matrix;
  rebasing: Rebasing;
}

/** One more step, which replaces a term by its residuals. They are given for the sample's rows. */
export function withResiduals(
  { matrix, rebasing }: Rebased,
  step: Rebasing[number],
  { rows }: Sample,
  residuals: Float64Array,
): Rebased {
  const { term, scale } = step;
  const values = sharedFloats(rows[rows.length - 1] + 1);
  for (let i = 0; i < rows.length; i++) values[rows[i]] = residuals[i];
  const without = ({ codes, terms }: CategoryTerms) => ({
    codes,
    terms: terms.map((own) => (own === term ? -1 : own)),
  });
  const residual = { term, values, centre: 0, scale, reach: largest(residuals) / scale };
  const numbers = [...matrix.numbers.filter((number) => number.term !== term), residual];
  return {
    rebasing: [...rebasing, step],
    matrix: { ...matrix, numbers, categories: matrix.categories.map(without), slots: matrix.slots?.map(without) },
  };
}

/** Calls `change` on each output's part of a copy of the vectors. */
function byOutput(rebasing: Rebasing, vectors: Float64Array, change: (vector: Float64Array) => void): Float64Array {
  if (rebasing.length === 0) return vectors;
  const size = rebasing[0].weights.length;
  const copy = vectors.slice();
  for (let start = 0; start < copy.length; start += size) change(copy.subarray(start, start + size));
  return copy;
}

/** T θ: the coefficients of the design's own terms that give the same scores as the solver's. */
export function inOriginalTerms(rebasing: Rebasing, coefficients: Float64Array): Float64Array {
  return byOutput(rebasing, coefficients, (vector) => {
    for (const { term, weights, scale } of rebasing.toReversed()) addScaled(vector, -(vector[term] /= scale), weights);
  });
}

/** Tᵀa: the vector that reads from the solver's coefficients what `a` reads from the design's. */
export function readingInSolverTerms(rebasing: Rebasing, a: Float64Array): Float64Array {
  return byOutput(rebasing, a, (vector) => {
    for (const { term, weights, scale } of rebasing) vector[term] = (vector[term] - dot(weights, vector)) / scale;
  });
}

/** T V Tᵀ, for the covariance V of the solver's coefficients. */
export function covarianceInOriginalTerms(rebasing: Rebasing, covariance: Float64Array): Float64Array {
  if (rebasing.length === 0) return covariance;
  return inOriginalTerms(rebasing, transposed(inOriginalTerms(rebasing, covariance)));
}
