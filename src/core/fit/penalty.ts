// glmnet's penalty:  λ (r ‖β‖₁ + (1 − r)/2 ‖β‖²),  where β is per standard deviation and the intercept is free.
// Penalised softmax gives every class its own coefficients, so that the choice of baseline changes nothing.
import type { Design } from '../design/design';
import { moments, type Moments } from '../kernels/moments';
import { DENSE_TERMS } from '../limits';
import type { Team } from '../team';
import type { Problem } from './fit';
import type { Penalty } from './objective';

export interface Penalised {
  problem: Problem;
  moments: Moments;
  /** β for a coefficient of 1: a term's standard deviation, or 0 for the intercept. */
  factors: Float64Array;
  outputs: number;
}

/** Without the design, every term is standardised. */
export function penalise(team: Team, problem: Problem, design?: Design): Penalised {
  const { matrix, sample, classes } = problem;
  const termMoments = moments(team, matrix, sample);
  const large = matrix.size * (classes - 1) > DENSE_TERMS;
  const factors = termMoments.deviations.map((deviation, j) => {
    const { feature = null, level = null } = design?.terms[j] ?? {};
    // Unscaled, rare levels shrink most. Kernel terms are whitened already, so that their ridge is the kernel's norm.
    const unscaled =
      (large && level !== null) || (feature !== null && design?.recipe.features[feature].kind === 'kernel');
    return j === 0 ? 0 : unscaled || deviation === 0 ? 1 : deviation;
  });
  return { problem, moments: termMoments, factors, outputs: classes > 2 ? classes : 1 };
}

export function penaltyOf({ factors, outputs }: Penalised, lambda: number, l1Ratio: number): Penalty {
  const ridge = new Float64Array(outputs * factors.length);
  const l1 = new Float64Array(ridge.length);
  for (let i = 0; i < ridge.length; i++) {
    const factor = factors[i % factors.length];
    ridge[i] = lambda * (1 - l1Ratio) * factor * factor;
    l1[i] = lambda * l1Ratio * factor;
  }
  // Adding a constant to every class's intercept changes nothing, so this pins the first at 0 for free.
  if (outputs > 1) ridge[0] = 0.25;
  return { ridge, l1: l1Ratio > 0 ? l1 : null };
}

/** Log-odds against the baseline, from a solver's coefficients. */
export function againstBaseline(at: Float64Array, { matrix: { size }, classes }: Problem): Float64Array {
  return at.length < classes * size ? at : at.slice(size).map((value, i) => value - at[i % size]);
}
