// How uncertain a fit is. Whatever is reported is, to first order, aᵀθ for the solver's vector θ, and has the variance aᵀVa.
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { orderedGradient } from '../fit/ordered';
import { isPenalised } from '../fit/plan';
import { readingInSolverTerms } from '../fit/rebasing';
import { cholesky, inverseForm, invert } from '../math/cholesky';
import { addScaled, dot, rescale } from '../math/vector';
import { isSearched } from '../options/searched';
import { areIndependent } from '../selection/cases';
import type { Team } from '../team';
import { sandwich } from './sandwich';

export type InferredFit = Fit & {
  /** Why it has no standard errors. If it has them, its Hessian is factored. */
  noInference: string | null;
  /** V, where the rows are not independent cases. */
  robust: Float64Array | null;
};

function whyNoInference({ plan, outcome }: Fit): string | null {
  if (isSearched(plan.options))
    return 'A search chose these terms for how well they fit, so standard errors and p-values would not hold.';
  if (isPenalised(plan)) return 'A penalty shrinks the coefficients, so standard errors and p-values would not hold.';
  if (outcome !== 'converged') return 'The fit did not converge, so standard errors and p-values would mean nothing.';
  const balanced = plan.options.classWeights === 'balanced';
  return balanced ? 'Class weights are not counts of rows, so standard errors and p-values would not hold.' : null;
}

/** V for independent cases: the inverse Fisher information. */
export const inverseInformation = (team: Team, { curvature, problem }: Fit): Float64Array =>
  rescale(invert(team.kernels, curvature!.factor!), 1 / problem.sample.total);

export function withInference(team: Team, fit: Fit): InferredFit {
  const noInference = whyNoInference(fit);
  if (noInference !== null) return { ...fit, noInference, robust: null };

  const { hessian, factor = cholesky(team.kernels, hessian, fit.optimum.length) } = fit.curvature!;
  if (factor.dropped.length > 0) return withInference(team, { ...fit, outcome: 'stopped' });
  const factored = { ...fit, curvature: { hessian, factor } };
  const robust = areIndependent(fit.plan.selection) ? null : sandwich(team, factored, factor);
  return { ...factored, noInference, robust };
}

/** The vector that reads from the solver's what `a` reads from the fit's coefficients. */
export function solverReading({ regressors, problem, optimum }: Fit, a: Float64Array): Float64Array {
  const { sharesSlopes, outputs } = familyOf(problem);
  const rebased = readingInSolverTerms(regressors.rebasing, a);
  return sharesSlopes ? orderedGradient(optimum, outputs, rebased) : rebased;
}

/** A symmetric matrix times a vector that is mostly 0. */
function timesSparse(square: Float64Array, vector: Float64Array): Float64Array {
  const product = new Float64Array(vector.length);
  for (let i = 0; i < vector.length; i++)
    if (vector[i] !== 0) addScaled(product, vector[i], square.subarray(i * vector.length));
  return product;
}

/** The standard error of each of `count` readings of the fit's coefficients. */
export function standardErrors(
  team: Team,
  fit: InferredFit,
  count: number,
  readingAt: (i: number) => Float64Array,
): number[] {
  const { robust, curvature, problem, plan } = fit;
  // Separated rows have next to no residuals, so for them the sandwich would claim a precision that is not there.
  const usual = !robust || plan.method === 'firth' ? inverseForm(team.kernels, curvature!.factor!) : null;
  return Array.from({ length: count }, (_, i) => {
    const a = solverReading(fit, readingAt(i));
    return Math.sqrt(
      Math.max(usual ? usual(a) / problem.sample.total : 0, robust ? dot(a, timesSparse(robust, a)) : 0),
    );
  });
}

/** A function for the lower triangle of the covariance of some readings of the fit's coefficients. */
export function covarianceReader(team: Team, fit: InferredFit): (readings: Float64Array[]) => number[][] {
  const covariance = fit.robust ?? inverseInformation(team, fit);
  return (readings) => {
    const vectors = readings.map((a) => solverReading(fit, a));
    const used = vectors.map((vector) => [...vector.keys()].filter((j) => vector[j] !== 0));
    return vectors.map((vector, i) => {
      const product = timesSparse(covariance, vector);
      return used
        .slice(0, i + 1)
        .map((places, j) => places.reduce((sum, place) => sum + vectors[j][place] * product[place], 0));
    });
  };
}
