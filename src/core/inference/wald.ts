// A finished fit's terms in the file's units, with Wald's standard errors, p-values and intervals.
import type { Fit } from '../fit/fit';
import { inFileUnits, readOut, unitsOf } from '../fit/units';
import type { Moments } from '../kernels/moments';
import { cholesky, invert } from '../math/cholesky';
import { normalPValue, Z95 } from '../math/distributions';
import { dot, dotAt, multiply, rescale } from '../math/vector';
import type { Options } from '../options/options';
import type { Model, Term } from '../results/model';
import type { Selection } from '../selection/selection';

/** A larger covariance would make a model file of many megabytes. */
const MOST_STORED_TERMS = 500;

export function whyNoInference(fit: Fit, options: Options): string | null {
  if (fit.lambda !== null) return 'A penalty shrinks the coefficients, so standard errors and p-values would not hold.';
  if (fit.outcome !== 'converged')
    return 'The fit did not converge, so standard errors and p-values would mean nothing.';
  if (options.classWeights === 'balanced')
    return 'Class weights are not counts of rows, so standard errors and p-values would not hold.';
  return null;
}

/** Adds the inverse Fisher information, where it applies. */
export function withCovariance(fit: Fit, options: Options): Fit {
  if (!fit.hessian || whyNoInference(fit, options)) return fit;
  const factor = cholesky(fit.hessian, fit.optimum.length);
  if (factor.dropped.length) return { ...fit, outcome: 'stopped' };
  return { ...fit, covariance: rescale(invert(factor), 1 / fit.problem.sample.total) };
}

export function termsOf({ design, coefficients, covariance }: Fit, { target }: Selection, moments: Moments): Term[] {
  const { size } = design.matrix;
  const units = unitsOf(design.matrix);

  function standardErrorAt(position: number, variances: Float64Array): number {
    const term = position % size;
    if (term) return Math.sqrt(variances[position * (coefficients.length + 1)]) / units.scales[term];
    const vector = readOut(units, coefficients.length, position);
    return Math.sqrt(dot(vector, multiply(variances, vector)));
  }

  return Array.from(inFileUnits(units, coefficients), (estimate, position): Term => {
    const j = position % size;
    const { name, index, feature, level } = design.terms[j];
    const standardError = covariance && standardErrorAt(position, covariance);
    return {
      name,
      class: target.classes.length > 2 ? target.classes[1 + Math.floor(position / size)] : null,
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
export function storedCovariance({ design, covariance }: Fit, { means }: Moments): Model['covariance'] {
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
