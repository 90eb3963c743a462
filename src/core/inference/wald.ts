// A finished fit's terms in the file's units, with Wald's standard errors, p-values and intervals.
import { slotsOf, type Slot } from '../design/term-layout';
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { inFileUnits, readOut, unitsOf, type Units } from '../fit/units';
import type { Moments } from '../kernels/moments';
import { normalPValue, Z95 } from '../math/distributions';
import { rescale } from '../math/vector';
import type { Model, Term } from '../results/model';
import type { Team } from '../team';
import { prevalenceShift } from '../validation/held-out-scores';
import { covarianceReader, standardErrors, type InferredFit } from './covariance';

/** A larger covariance would make a model file of many megabytes. */
const MOST_STORED_TERMS = 500;

export const slotsOfFit = ({ problem, regressors }: Fit): Slot[] =>
  slotsOf(familyOf(problem), regressors.design.matrix.size);

/** The vector that reads a term's estimate from the fit's coefficients. */
export function readingOf({ coefficients }: Fit, units: Units, { output, term, sign }: Slot): Float64Array {
  return rescale(readOut(units, coefficients.length, output * units.scales.length + term), sign);
}

/** The estimate of each of the model's terms, for the fit's coefficients or for others of the same design. */
export function estimatesOf(fit: Fit, coefficients = fit.coefficients): number[] {
  const { matrix } = fit.regressors.design;
  const estimates = inFileUnits(unitsOf(matrix), coefficients);
  estimates[0] += prevalenceShift(fit.plan.selection.target, fit.plan.options);
  return slotsOfFit(fit).map(({ output, term, sign }) => sign * estimates[output * matrix.size + term] + 0);
}

export function termsOf(team: Team, fit: InferredFit, moments: Moments): Term[] {
  const { design } = fit.regressors;
  const { classes } = fit.plan.selection.target;
  const family = familyOf(fit.problem);
  const units = unitsOf(design.matrix);
  const estimates = estimatesOf(fit);
  const slots = slotsOfFit(fit);
  const errors =
    fit.noInference === null ? standardErrors(team, fit, slots.length, (i) => readingOf(fit, units, slots[i])) : null;

  return slots.map(({ output, term }, i): Term => {
    const { name, index, feature, level } = design.terms[term];
    const label = family.classOfOutput(output);
    const estimate = estimates[i];
    const standardError = errors && errors[i];
    return {
      name: family.sharesSlopes && term === 0 ? `${classes[output]}|${classes[output + 1]}` : name,
      class: label === null ? null : classes[label],
      index,
      feature,
      level,
      estimate,
      standardError,
      pValue: standardError ? normalPValue(estimate / standardError) : null,
      interval: standardError ? [estimate - Z95 * standardError, estimate + Z95 * standardError] : null,
      mean: term ? units.centres[term] + units.scales[term] * moments.means[term] : 1,
      deviation: units.scales[term] * moments.deviations[term],
    };
  });
}

/** Of the slopes in the file's units, and of each intercept or cut at the terms' means. */
export function storedCovariance(team: Team, fit: InferredFit, { means }: Moments): Model['covariance'] {
  const slots = slotsOfFit(fit);
  if (fit.noInference !== null || slots.length > MOST_STORED_TERMS) return null;
  const atMeans = { scales: unitsOf(fit.regressors.design.matrix).scales, centres: new Float64Array(means.length) };
  means.forEach((mean, j) => (atMeans.centres[j] = -mean * atMeans.scales[j]));
  return covarianceReader(team, fit)(slots.map((slot) => readingOf(fit, atMeans, slot)));
}
