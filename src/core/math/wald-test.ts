// Wald's test that several estimates are all zero: β' V⁻¹ β is χ².
import { cholesky, solve, type Multiplier } from './cholesky';
import { chiSquaredPValue } from './distributions';
import { dot } from './vector';

/** `lower` is V's lower triangle. From few groups V may have a lower rank, which is then the degrees of freedom. */
export function waldTest(multiplier: Multiplier, estimates: Float64Array, lower: number[][]) {
  const size = estimates.length;
  const covariance = new Float64Array(size ** 2);
  lower.forEach((row, i) => covariance.set(row, i * size));
  const factor = cholesky(multiplier, covariance, size, 1e-13);
  const [chiSquared, degreesOfFreedom] = [dot(estimates, solve(factor, estimates)), size - factor.dropped.length];
  return { chiSquared, degreesOfFreedom, pValue: chiSquaredPValue(chiSquared, degreesOfFreedom) };
}
