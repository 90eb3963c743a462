// A finished fit's terms in the file's units, with Wald's standard errors, p-values and intervals.
import { familyFor } from '../family/response';
import type { Fit } from '../fit/fit';
import { isPenalised } from '../fit/plan';
import { covarianceInOriginalTerms } from '../fit/rebasing';
import { inFileUnits, readOut, unitsOf } from '../fit/units';
import type { Moments } from '../kernels/moments';
import { cholesky, invert } from '../math/cholesky';
import { normalPValue, Z95 } from '../math/distributions';
import { dotAt, rescale } from '../math/vector';
import type { Model, Term } from '../results/model';
import type { Team } from '../team';

/** A larger covariance would make a model file of many megabytes. */
const MOST_STORED_TERMS = 500;

/** A fit with its inverse Fisher information, in the order of its coefficients, or with the reason why that does not apply. */
export type InferredFit = Fit &
  ({ covariance: Float64Array; noInference: null } | { covariance: null; noInference: string });

function whyNoInference({ plan, outcome }: Fit): string | null {
  if (isPenalised(plan)) return 'A penalty shrinks the coefficients, so standard errors and p-values would not hold.';
  if (outcome !== 'converged') return 'The fit did not converge, so standard errors and p-values would mean nothing.';
  const balanced = plan.options.classWeights === 'balanced';
  return balanced ? 'Class weights are not counts of rows, so standard errors and p-values would not hold.' : null;
}

/** Of the solver's own coefficients, for a fit that has inference. */
export const solverCovariance = (team: Team, { curvature, problem }: Fit): Float64Array =>
  rescale(invert(team.kernels, curvature!.factor!), 1 / problem.sample.total);

export function withInference(team: Team, fit: Fit): InferredFit {
  const noInference = whyNoInference(fit);
  if (noInference !== null) return { ...fit, covariance: null, noInference };

  const { hessian, factor = cholesky(team.kernels, hessian, fit.optimum.length) } = fit.curvature!;
  if (factor.dropped.length > 0) return withInference(team, { ...fit, outcome: 'stopped' });
  const factored = { ...fit, curvature: { hessian, factor } };
  const covariance = covarianceInOriginalTerms(fit.regressors.rebasing, solverCovariance(team, factored));
  return { ...factored, covariance, noInference };
}

export function termsOf(
  { plan, regressors: { design }, coefficients, covariance }: InferredFit,
  moments: Moments,
): Term[] {
  const { target } = plan.selection;
  const family = familyFor(target);
  const { size } = design.matrix;
  const units = unitsOf(design.matrix);
  const side = coefficients.length;

  function standardErrorAt(position: number, variances: Float64Array): number {
    const term = position % size;
    if (term) return Math.sqrt(variances[position * (side + 1)]) / units.scales[term];
    // An intercept in the file's units depends on its own output's slopes.
    const vector = readOut(units, size, 0);
    return Math.sqrt(
      vector.reduce(
        (sum, weight, j) => sum + weight * dotAt(variances, (position + j) * side + position, vector, 0, size),
        0,
      ),
    );
  }

  return Array.from(inFileUnits(units, coefficients), (estimate, position): Term => {
    const j = position % size;
    const { name, index, feature, level } = design.terms[j];
    const label = family.classOfOutput(Math.floor(position / size));
    const standardError = covariance && standardErrorAt(position, covariance);
    return {
      name,
      class: label === null ? null : target.classes[label],
      index,
      feature,
      level,
      estimate: estimate + 0,
      standardError,
      pValue: standardError && normalPValue(estimate / standardError),
      interval: standardError ? [estimate - Z95 * standardError, estimate + Z95 * standardError] : null,
      mean: j ? units.centres[j] + units.scales[j] * moments.means[j] : 1,
      deviation: units.scales[j] * moments.deviations[j],
    };
  });
}

/** T V Tᵀ, where T gives the slopes in the file's units and each intercept at the terms' means. */
export function storedCovariance(
  { regressors: { design }, covariance }: InferredFit,
  { means }: Moments,
): Model['covariance'] {
  const length = Math.sqrt(covariance?.length ?? 0);
  if (!covariance || length > MOST_STORED_TERMS) return null;
  const { size } = design.matrix;
  const { scales } = unitsOf(design.matrix);
  function transformAndTranspose(square: Float64Array): Float64Array {
    const result = new Float64Array(square.length);
    for (let i = 0; i < length; i++) {
      for (let j = 0; j < length; j++) {
        const at = i * length + j;
        result[j * length + i] = j % size ? square[at] / scales[j % size] : dotAt(square, at, means, 0, size);
      }
    }
    return result;
  }
  const full = transformAndTranspose(transformAndTranspose(covariance));
  return Array.from({ length }, (_, i) => Array.from(full.subarray(i * length, i * length + i + 1)));
}
