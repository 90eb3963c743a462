// A finished fit's terms in the file's units, with Wald's standard errors, p-values and intervals.
import { familyFor } from '../family/response';
import type { Fit } from '../fit/fit';
import { isPenalised } from '../fit/plan';
import { covarianceInOriginalTerms, readingInSolverTerms } from '../fit/rebasing';
import { inFileUnits, readOut, unitsOf, type Units } from '../fit/units';
import type { Moments } from '../kernels/moments';
import { cholesky, inverseForm, invert } from '../math/cholesky';
import { normalPValue, Z95 } from '../math/distributions';
import { dotAt, rescale } from '../math/vector';
import type { Model, Term } from '../results/model';
import type { Team } from '../team';

/** A larger covariance would make a model file of many megabytes. */
const MOST_STORED_TERMS = 500;

/** A fit whose Hessian is factored, or else the reason why it has no standard errors. */
export type InferredFit = Fit & { noInference: string | null };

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
  if (noInference !== null) return { ...fit, noInference };

  const { hessian, factor = cholesky(team.kernels, hessian, fit.optimum.length) } = fit.curvature!;
  if (factor.dropped.length > 0) return withInference(team, { ...fit, outcome: 'stopped' });
  return { ...fit, curvature: { hessian, factor }, noInference };
}

/** The inverse Fisher information, in the order of the coefficients. Null where there is no inference. */
export function covarianceOf(team: Team, fit: InferredFit): Float64Array | null {
  return fit.noInference === null
    ? covarianceInOriginalTerms(fit.regressors.rebasing, solverCovariance(team, fit))
    : null;
}

/** In the file's units. A coefficient that is aᵀθ has the variance aᵀVa, which needs only half the work of V itself. */
function standardErrorsOf(team: Team, { curvature, regressors, problem, optimum }: Fit, units: Units): number[] {
  const form = inverseForm(team.kernels, curvature!.factor!);
  return Array.from(optimum, (_, position) => {
    const a = readingInSolverTerms(regressors.rebasing, readOut(units, optimum.length, position));
    return Math.sqrt(form(a) / problem.sample.total);
  });
}

export function termsOf(team: Team, fit: InferredFit, moments: Moments): Term[] {
  const { coefficients } = fit;
  const { design } = fit.regressors;
  const { target } = fit.plan.selection;
  const family = familyFor(target);
  const { size } = design.matrix;
  const units = unitsOf(design.matrix);
  const standardErrors = fit.noInference === null ? standardErrorsOf(team, fit, units) : null;

  return Array.from(inFileUnits(units, coefficients), (estimate, position): Term => {
    const j = position % size;
    const { name, index, feature, level } = design.terms[j];
    const label = family.classOfOutput(Math.floor(position / size));
    const standardError = standardErrors && standardErrors[position];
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
export function storedCovariance(team: Team, fit: InferredFit, { means }: Moments): Model['covariance'] {
  const { length } = fit.coefficients;
  const covariance = length <= MOST_STORED_TERMS ? covarianceOf(team, fit) : null;
  if (!covariance) return null;
  const { design } = fit.regressors;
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
