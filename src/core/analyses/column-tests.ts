// A likelihood-ratio test of leaving out each column, with every feature that uses it, as R's drop1.
import { keepDesignTerms, type Design } from '../design/design';
import { featuresByColumn } from '../design/features';
import { learnDesign } from '../design/learn';
import type { Fit } from '../fit/fit';
import { dropRedundant } from '../fit/redundancy';
import { refit } from '../fit/refit';
import { cholesky, solve } from '../math/cholesky';
import { chiSquaredPValue } from '../math/distributions';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Analyses } from '../results/on-request';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { requireMaximumLikelihood } from './applicable';

export function columnTests(team: Team, fit: Fit, selection: Selection, options: Options): Analyses['columnTests'] {
  const covariance = requireMaximumLikelihood(fit, 'Likelihood-ratio tests');
  const { problem } = fit;
  const outputs = problem.classes - 1;
  // A term that was redundant comes back when a column that it depended on is left out.
  const redundant = fit.redundant.length > 0;
  const whole = redundant ? learnDesign(team, selection, problem.sample, options) : fit.design;
  const fullLoss = refit(team, problem, fit.coefficients).loss;

  return [...featuresByColumn(whole.recipe)].map(([column, features]) => {
    const rest = withoutFeatures(whole, features);
    const { matrix, terms } = redundant ? dropRedundant(team, rest, problem.sample).design : rest;
    const degreesOfFreedom = (problem.matrix.size - matrix.size) * outputs;
    if (degreesOfFreedom <= 0) return { column, chiSquared: 0, degreesOfFreedom: 0, pValue: 1 };

    const reduced = refit(team, { ...problem, matrix }, startWithout(fit, covariance, terms));
    if (!reduced.converged) throw new Refusal(`The model without ${column} did not converge, so it cannot be tested.`);
    const chiSquared = Math.max(0, 2 * problem.sample.total * (reduced.loss - fullLoss));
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
function startWithout({ design, coefficients }: Fit, covariance: Float64Array, terms: Design['terms']): Float64Array {
  const size = design.terms.length;
  const side = coefficients.length;
  const places = new Map(terms.map(({ index }, term) => [index, term]));
  const placeOf = (i: number) => places.get(design.terms[i % size].index);
  const others = [...coefficients.keys()].filter((i) => placeOf(i) === undefined);
  const block = Float64Array.from(others.flatMap((i) => others.map((j) => covariance[i * side + j])));
  const pulls = solve(
    cholesky(block, others.length),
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
