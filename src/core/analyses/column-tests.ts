// A likelihood-ratio test of leaving out each column, with every feature that uses it, as R's drop1.
import { keepDesignTerms, type Design } from '../design/design';
import { featuresByColumn } from '../design/features';
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import { allTerms, independentTerms } from '../fit/regressors';
import { runNewton } from '../fit/solvers/minimise';
import { nullFit } from '../fit/start';
import { covarianceOf, type InferredFit } from '../inference/wald';
import type { Matrix } from '../kernels/matrix';
import { cholesky, solve } from '../math/cholesky';
import { chiSquaredPValue } from '../math/distributions';
import { submatrix } from '../math/vector';
import { Refusal } from '../results/finding';
import type { Analyses } from '../results/on-request';
import type { Team } from '../team';
import { requireMaximumLikelihood } from './applicable';

export function columnTests(team: Team, fit: InferredFit): Analyses['columnTests'] {
  requireMaximumLikelihood(fit, 'Likelihood-ratio tests');
  const covariance = covarianceOf(team, fit)!;
  const { problem, plan } = fit;
  const { outputs } = familyOf(problem);
  // A term that was redundant, or nearly so, is no longer when a column that it depended on is left out.
  const dependent = fit.regressors.redundant.length + fit.regressors.rebasing.length > 0;

  function lowestLoss(matrix: Matrix, at: Float64Array): number | null {
    const end = runNewton(team, makeObjective(team, { ...problem, matrix }), { at }, { maxIterations: 100 });
    return end.outcome === 'converged' ? end.loss - end.gain : null;
  }
  const fullLoss = makeObjective(team, problem).evaluate(fit.optimum).loss;

  return [...featuresByColumn(plan.design.recipe)].map(([column, features]) => {
    const rest = withoutFeatures(plan.design, features);
    const { matrix, design } = dependent ? independentTerms(team, rest, problem.sample) : allTerms(rest);
    const degreesOfFreedom = (problem.matrix.size - matrix.size) * outputs;
    if (degreesOfFreedom <= 0) return { column, chiSquared: 0, degreesOfFreedom: 0, pValue: 1 };

    const start = dependent
      ? nullFit({ ...problem, matrix }, outputs)
      : startWithout(team, fit, covariance, design.terms);
    const loss = lowestLoss(matrix, start);
    if (loss === null) throw new Refusal(`The model without ${column} did not converge, so it cannot be tested.`);
    const chiSquared = Math.max(0, 2 * problem.sample.total * (loss - fullLoss));
    return { column, chiSquared, degreesOfFreedom, pValue: chiSquaredPValue(chiSquared, degreesOfFreedom) };
  });
}

function withoutFeatures(design: Design, features: number[]): Design {
  const kept = design.terms.flatMap(({ feature }, term) =>
    feature !== null && features.includes(feature) ? [] : term,
  );
  return keepDesignTerms(design, kept);
}

/** The optimum of the loss's quadratic model with the other terms, o, held at zero: β − C[·, o] C[o, o]⁻¹ β[o]. */
function startWithout(
  team: Team,
  { regressors: { design }, coefficients }: Fit,
  covariance: Float64Array,
  terms: Design['terms'],
): Float64Array {
  const size = design.terms.length;
  const side = coefficients.length;
  const places = new Map(terms.map(({ index }, term) => [index, term]));
  const placeOf = (i: number) => places.get(design.terms[i % size].index);
  const others = [...coefficients.keys()].filter((i) => placeOf(i) === undefined);

  const pulls = solve(
    cholesky(team.kernels, submatrix(covariance, side, others), others.length),
    Float64Array.from(others, (i) => coefficients[i]),
  );
  const start = new Float64Array((terms.length * side) / size);
  coefficients.forEach((coefficient, i) => {
    const place = placeOf(i);
    if (place === undefined) return;
    const shift = others.reduce((sum, j, at) => sum + covariance[i * side + j] * pulls[at], 0);
    start[Math.floor(i / size) * terms.length + place] = coefficient - shift;
  });
  return start;
}
