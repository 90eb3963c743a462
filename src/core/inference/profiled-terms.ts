// Gives a model's terms profile intervals in place of Wald's, where they are wanted and can be had.
import type { Model, Term } from '../results/model';
import { areIndependent } from '../selection/cases';
import type { Team } from '../team';
import { prevalenceShift } from '../validation/held-out-scores';
import type { InferredFit } from './covariance';
import { profiles } from './profile/profile';
import { slotsOfFit } from './wald';

/** Why a model has Wald's intervals, though profile intervals were wanted. */
export type NoProfiles = 'too-long' | 'dependent-rows';

export function wantsProfiles({ noInference, plan: { options, method } }: InferredFit): boolean {
  return noInference === null && (options.intervals ?? (method === 'firth' ? 'profile' : 'wald')) === 'profile';
}

export function withProfiles(team: Team, fit: InferredFit, model: Model): { model: Model; why: NoProfiles | null } {
  const { selection, options } = fit.plan;
  if (!areIndependent(selection)) return { model, why: 'dependent-rows' };
  const found = profiles(team, fit, options.intervals !== undefined);
  if (!found) return { model, why: 'too-long' };

  const { size } = fit.regressors.design.matrix;
  const shift = prevalenceShift(selection.target, options);
  const terms = slotsOfFit(fit).map(({ output, term, sign }, i): Term => {
    // A cut is no single coefficient of the solver's, so it keeps Wald's interval, as in R's ordinal.
    if (sign < 0) return model.terms[i];
    const { interval, pValue } = found[output * size + term];
    if (term > 0 || shift === 0) return { ...model.terms[i], interval, pValue };
    return { ...model.terms[i], interval: interval && [interval[0] + shift, interval[1] + shift], pValue: null };
  });
  return { model: { ...model, terms, intervals: 'profile' }, why: null };
}
