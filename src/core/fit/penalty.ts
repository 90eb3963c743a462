// glmnet's penalty:  λ (r ‖β‖₁ + (1 − r)/2 ‖β‖²),  where β is per standard deviation and the intercept is free.
// Penalised softmax gives every class its own coefficients, so that the choice of baseline changes nothing.
import type { Design, DesignTerm } from '../design/design';
import { familyOf } from '../family/response';
import { moments, type Moments } from '../kernels/moments';
import type { Team } from '../team';
import type { Penalty } from './objective';
import { countGaps, type Problem } from './problem';
import { unitsOf } from './units';

export interface Penalised {
  problem: Problem;
  moments: Moments;
  /** β for a coefficient of 1: a term's standard deviation, or 0 for the intercept. */
  factors: Float64Array;
  /** How many times the penalty each term gets. */
  strengths: Float64Array;
  outputs: number;
}

/** Whether the penalty takes a term as it stands, and not by its standard deviation. */
export function isUnscaled(design: Design, { feature, indicator }: DesignTerm, scalesIndicators: boolean): boolean {
  if (feature === null) return false;
  const { kind, strength } = design.recipe.features[feature];
  // Kernel terms are whitened already, so that their ridge is the kernel's own norm.
  if (design.unscaled || kind === 'kernel' || (indicator && !scalesIndicators)) return true;
  // With a strength, a term that runs from 0 to 1 is penalised as it stands, so that one which few rows reach shrinks more.
  return strength !== undefined && (indicator || kind === 'ramps' || kind === 'rules');
}

/** Without the design, every term is standardised. */
export function penalise(team: Team, problem: Problem, design?: Design, scalesIndicators = true): Penalised {
  const termMoments = moments(team, problem.matrix, problem.sample);
  const factors = termMoments.deviations.map((deviation) => deviation || 1);
  const strengths = new Float64Array(factors.length).fill(1);
  const scales = design?.unscaled ? unitsOf(design.matrix).scales : null;
  design?.terms.forEach((term, j) => {
    if (term.feature === null) return;
    if (isUnscaled(design, term, scalesIndicators)) factors[j] = 1 / (scales?.[j] ?? 1);
    strengths[j] = design.recipe.features[term.feature].strength ?? 1;
  });
  factors.fill(0, factors.length - countGaps(problem))[0] = 0;
  return { problem, moments: termMoments, factors, strengths, outputs: familyOf(problem).penalisedVectors };
}

export function penaltyOf({ factors, strengths, outputs }: Penalised, lambda: number, l1Ratio: number): Penalty {
  const ridge = new Float64Array(outputs * factors.length);
  const l1 = new Float64Array(ridge.length);
  for (let i = 0; i < ridge.length; i++) {
    const factor = factors[i % factors.length];
    const own = lambda * strengths[i % factors.length];
    ridge[i] = own * (1 - l1Ratio) * factor * factor;
    l1[i] = own * l1Ratio * factor;
  }
  // Adding a constant to every class's intercept changes nothing, so this pins the first at 0 for free.
  if (outputs > 1) ridge[0] = 0.25;
  return { ridge, l1: l1Ratio > 0 ? l1 : null };
}
