// A test of leaving out each column, with every feature that uses it: by the likelihood ratio, as R's drop1, or where the rows
// are not independent cases by Wald's test with the sandwich's covariance.
import { keepDesignTerms, type Design } from '../design/design';
import { featuresByColumn } from '../design/features';
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import { problemOn, type Problem } from '../fit/problem';
import { allTerms, independentTerms } from '../fit/regressors';
import { runNewton } from '../fit/solvers/minimise';
import { nullFit } from '../fit/start';
import { covarianceReader, inverseInformation, type InferredFit } from '../inference/covariance';
import { slotsOfFit } from '../inference/wald';
import { cholesky, solve } from '../math/cholesky';
import { chiSquaredPValue } from '../math/distributions';
import { submatrix } from '../math/vector';
import { waldTest } from '../math/wald-test';
import { Refusal } from '../results/finding';
import type { Analyses } from '../results/on-request';
import type { Team } from '../team';
import { requireMaximumLikelihood } from './applicable';

export function columnTests(team: Team, fit: InferredFit): Analyses['columnTests'] {
  requireMaximumLikelihood(fit, 'Tests of columns');
  if (fit.robust) return waldTests(team, fit);
  const covariance = inverseInformation(team, fit);
  const { problem, plan } = fit;
  const { vectors, sharesSlopes } = familyOf(problem);
  // A term that was redundant, or nearly so, is no longer when a column that it depended on is left out.
  const dependent = fit.regressors.redundant.length + fit.regressors.rebasing.length > 0;

  function lowestLoss(reduced: Problem, at: Float64Array): number | null {
    const end = runNewton(team, makeObjective(team, reduced), { at }, { maxIterations: 100 });
    return end.outcome === 'converged' ? end.loss - end.gain : null;
  }
  const fullLoss = makeObjective(team, problem).evaluate(fit.optimum).loss;

  return [...featuresByColumn(plan.design.recipe)].map(([column, features]) => {
    const rest = withoutFeatures(plan.design, features);
    const { matrix, design } = dependent ? independentTerms(team, rest, problem.sample) : allTerms(rest);
    const reduced = problemOn(problem, matrix);
    const degreesOfFreedom = (problem.matrix.size - reduced.matrix.size) * vectors;
    if (degreesOfFreedom <= 0) return { column, chiSquared: 0, degreesOfFreedom: 0, pValue: 1 };

    const start =
      dependent || sharesSlopes ? nullFit(reduced, vectors) : startWithout(team, fit, covariance, design.terms);
    const loss = lowestLoss(reduced, start);
    if (loss === null) throw new Refusal(`The model without ${column} did not converge, so it cannot be tested.`);
    const chiSquared = Math.max(0, 2 * problem.sample.total * (loss - fullLoss));
    return { column, chiSquared, degreesOfFreedom, pValue: chiSquaredPValue(chiSquared, degreesOfFreedom) };
  });
}

function waldTests(team: Team, fit: InferredFit): Analyses['columnTests'] {
  const {
    coefficients,
    regressors: { design },
  } = fit;
  const read = covarianceReader(team, fit);
  const slots = slotsOfFit(fit);
  return [...featuresByColumn(design.recipe)].map(([column, features]) => {
    const positions = slots
      .filter(({ term }) => features.includes(design.terms[term].feature ?? -1))
      .map(({ output, term }) => output * design.matrix.size + term);
    if (positions.length === 0) return { column, chiSquared: 0, degreesOfFreedom: 0, pValue: 1 };
    const lower = read(
      positions.map((position) => new Float64Array(coefficients.length).fill(1, position, position + 1)),
    );
    const estimates = Float64Array.from(positions, (position) => coefficients[position]);
    return { column, ...waldTest(team.kernels, estimates, lower) };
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
