// Solvers that have no Hessian need terms of like size. This is their change of variables:
//   score = u₀ + Σ uⱼ (xⱼ − meanⱼ) / spreadⱼ
// so a category is standardised without ever being expanded.
import type { Moments } from '../kernels/moments';
import { dotAt } from '../math/vector';
import type { Objective } from './objective';

/** A row's curvature is at most this. A ridge adds to a term's spread in the same units. */
const ROW_CURVATURE = 0.25;

export interface Standardised {
  objective: Objective;
  toStandard(coefficients: Float64Array): Float64Array;
  fromStandard(standard: Float64Array): Float64Array;
}

export function standardise(original: Objective, { means, deviations }: Moments, length: number): Standardised {
  const size = means.length;
  const spreads = Float64Array.from({ length }, (_, i) =>
    i % size ? Math.sqrt(deviations[i % size] ** 2 + (original.ridge?.[i] ?? 0) / ROW_CURVATURE) || 1 : 1,
  );
  const shift = (coefficients: Float64Array, start: number) => dotAt(coefficients, start + 1, means, 1, size - 1);

  function fromStandard(standard: Float64Array): Float64Array {
    const coefficients = new Float64Array(length);
    for (let i = 0; i < length; i++) coefficients[i] = standard[i] / spreads[i];
    for (let start = 0; start < length; start += size) coefficients[start] -= shift(coefficients, start);
    return coefficients;
  }

  function toStandard(coefficients: Float64Array): Float64Array {
    const standard = coefficients.map((value, i) => value * spreads[i]);
    for (let start = 0; start < length; start += size) standard[start] += shift(coefficients, start);
    return standard;
  }

  function standardGradient(gradient: Float64Array): Float64Array {
    const standard = gradient.slice();
    for (let start = 0; start < gradient.length; start += size) {
      for (let j = 1; j < size; j++) {
        standard[start + j] = (gradient[start + j] - means[j] * gradient[start]) / spreads[start + j];
      }
    }
    return standard;
  }

  const l1 = original.l1?.map((weight, i) => weight / spreads[i]) ?? null;
  const wrap = (inner: Objective): Objective => ({
    sample: inner.sample,
    ridge: null,
    l1,
    on: (sample) => wrap(inner.on(sample)),
    evaluate(at, direction) {
      const along = typeof direction === 'object' ? fromStandard(direction) : undefined;
      const { loss, gradient, curvature } = inner.evaluate(fromStandard(at), along);
      return { at, loss, gradient: standardGradient(gradient), curvature: standardGradient(curvature) };
    },
  });
  return { objective: wrap(original), toStandard, fromStandard };
}
