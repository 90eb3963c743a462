// A fitted model's arithmetic, which prediction evaluates and exports print.
import type { Model } from '../results/model';
import { basesOf, countTerms, zeros } from './basis';
import { plus, weighted, type Expression } from './expression';
import { termsByOutput } from './term-layout';

/** A column whose mean is this many deviations from 0 is centred first, or its product would cancel the intercept. */
const FAR_FROM_ZERO = 1000;

/** Each of the family's scores: a sum with at most a few parts a feature. */
export function logOdds(model: Model): Expression[] {
  const bases = basesOf(model.recipe);
  return termsByOutput(model).map((terms) => {
    const estimates = zeros(countTerms(bases));
    const centres = new Map<number | null, number>();
    for (const { index, feature, estimate, mean, deviation } of terms) {
      estimates[index] = estimate;
      const plain = feature !== null && bases[feature].size === 1 && !bases[feature].level;
      if (plain && Math.abs(mean) > FAR_FROM_ZERO * deviation) centres.set(feature, mean);
    }
    let constant = estimates[0];
    const weights: number[] = [];
    const parts: Expression[] = [];
    bases.forEach((basis, feature) => {
      const own = estimates.slice(basis.first, basis.first + basis.size);
      if (own.every((estimate) => estimate === 0)) return;
      const centre = centres.get(feature);
      constant += own[0] * (centre ?? 0);
      const part = centre === undefined ? basis.weigh(own) : weighted(own, [plus(basis.weigh([1]), -centre)]);
      const inner = part.kind === 'sum' && part.constant === 0 ? part : { weights: [1], parts: [part] };
      inner.weights.forEach((weight) => weights.push(weight));
      inner.parts.forEach((summand) => parts.push(summand));
    });
    return weighted(weights, parts, constant);
  });
}
