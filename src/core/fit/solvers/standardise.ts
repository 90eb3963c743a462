// Solvers that have no Hessian need terms of like size, so they work in other variables, u, where θ = T u.
import type { Moments } from '../../kernels/moments';
import { cholesky, solveLower, solveUpper } from '../../math/cholesky';
import { addScaled, dotAt, rescale, rescaleEach } from '../../math/vector';
import type { Team } from '../../team';
import { ROW_CURVATURE, type DenseObjective, type Objective, type Penalty } from '../objective';

export interface Variables {
  toStandard: (coefficients: Float64Array) => Float64Array;
  fromStandard: (standard: Float64Array) => Float64Array;
  /** Tᵀg: the gradient in u, from that in θ. */
  gradient: (gradient: Float64Array) => Float64Array;
  /** L1's weights in u. */
  l1: Float64Array | null;
}

/** With more coefficients, a product with T would cost more than a mini-batch. */
const MOST_WHITENED = 250;

/** A ridge adds to a term's spread, in units of a row's curvature. */
function spreadsOf(deviations: Float64Array, ridge: Float64Array | null, length: number): Float64Array {
  const size = deviations.length;
  const spreads = new Float64Array(length).fill(1);
  for (let i = 0; i < length; i++) {
    if (i % size) spreads[i] = Math.sqrt(deviations[i % size] ** 2 + (ridge ? ridge[i] / ROW_CURVATURE : 0)) || 1;
  }
  return spreads;
}

/** score = u₀ + Σ uⱼ (xⱼ − meanⱼ) / spreadⱼ, so a category is standardised without ever being expanded. */
export function standardised({ ridge, l1 }: Penalty, { means, deviations }: Moments, length: number): Variables {
  const size = means.length;
  const spreads = spreadsOf(deviations, ridge, length);
  const inverses = spreads.map((spread) => 1 / spread);
  const shift = (coefficients: Float64Array, start: number) => dotAt(coefficients, start + 1, means, 1, size - 1);
  return {
    l1: l1 && rescaleEach(l1.slice(), inverses),
    fromStandard(standard) {
      const coefficients = rescaleEach(standard.slice(), inverses);
      for (let start = 0; start < length; start += size) coefficients[start] -= shift(coefficients, start);
      return coefficients;
    },
    toStandard(coefficients) {
      const standard = rescaleEach(coefficients.slice(), spreads);
      for (let start = 0; start < length; start += size) standard[start] += shift(coefficients, start);
      return standard;
    },
    gradient(gradient) {
      const centred = gradient.slice();
      for (let start = 0; start < length; start += size) {
        addScaled(centred.subarray(start + 1, start + size), -gradient[start], means.subarray(1));
      }
      return rescaleEach(centred, inverses);
    },
  };
}

/**
 * T = L⁻ᵀ, where L Lᵀ is the Hessian at zero over a row's curvature. That makes the terms uncorrelated too. Null under
 * L1, whose step works on one coefficient at a time, and for a large or singular Hessian.
 */
export function whitened(team: Team, objective: DenseObjective, length: number): Variables | null {
  if (objective.l1 || length > MOST_WHITENED) return null;
  const { curvature } = objective.evaluate(new Float64Array(length), 'full');
  objective.ridge?.forEach((weight, j) => (curvature[j * length + j] += weight));
  const factor = cholesky(team.kernels, rescale(curvature, 1 / ROW_CURVATURE), length);
  if (factor.dropped.length > 0) return null;
  return {
    l1: null,
    fromStandard: (standard) => solveUpper(factor, standard.slice()),
    toStandard: (coefficients) =>
      coefficients.map((_, j) => coefficients.reduce((sum, value, i) => sum + factor.lower[i * length + j] * value, 0)),
    gradient: (gradient) => solveLower(factor, gradient.slice()),
  };
}

export function inVariables(objective: Objective, variables: Variables): Objective {
  return {
    sample: objective.sample,
    ridge: null,
    l1: variables.l1,
    inParts: (samples, work) =>
      objective.inParts(samples, (parts) => work(parts.map((part) => inVariables(part, variables)))),
    evaluate(at, direction) {
      const along = typeof direction === 'object' ? variables.fromStandard(direction) : undefined;
      const { loss, gradient, curvature } = objective.evaluate(variables.fromStandard(at), along);
      return {
        at,
        loss,
        gradient: variables.gradient(gradient),
        curvature: along ? variables.gradient(curvature) : curvature,
      };
    },
  };
}
