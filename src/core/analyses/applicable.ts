// Why an analysis of a finished fit may not apply.
import type { Fit } from '../fit/fit';
import type { InferredFit } from '../inference/covariance';
import { isSearched } from '../options/searched';
import { Refusal } from '../results/finding';

/** `what` is a plural subject, such as "Marginal effects". */
export function requireConverged(fit: Fit, what: string): void {
  if (fit.outcome !== 'converged') throw new Refusal(`${what} need a fit that converged, and this one did not.`);
}

export function requireMaximumLikelihood(fit: InferredFit, what: string): void {
  requireConverged(fit, what);
  const { method, separation, options } = fit.plan;
  if (isSearched(options))
    throw new Refusal(`${what} do not hold for terms that a search chose for how well they fit.`);
  if (method !== 'ml') {
    const how = method === 'firth' ? "penalised by Firth's method" : 'penalised';
    const why = separation ? ', because the data are separated' : '';
    throw new Refusal(`${what} need a maximum-likelihood fit, and this one is ${how}${why}.`);
  }
  if (fit.noInference !== null) {
    throw new Refusal(`${what} need standard errors, and this fit has none, as with balanced class weights.`);
  }
}
