// A column's odds ratios with no other column in the model: on the run's own rows, with its weights, groups and family.
import { fitRows } from '../fit/fit';
import { isPenalised, type Plan } from '../fit/plan';
import { withInference } from '../inference/covariance';
import { wantsProfiles, withProfiles } from '../inference/profiled-terms';
import { storedCovariance, termsOf } from '../inference/wald';
import { moments } from '../kernels/moments';
import type { Options } from '../options/options';
import { makePlan } from '../planning/make-plan';
import type { Model } from '../results/model';
import type { LoneModel } from '../results/study';
import { codesOn } from '../selection/rows';
import type { InputColumn } from '../selection/selection';
import type { Team } from '../team';

/** A table could not list more. */
const MOST_LEVELS = 100;

/** The column keeps the user's own features of it, and any pooling of its levels, so that its terms compare the same things. */
function optionsFor({ options }: Plan, { intervals }: Model, column: InputColumn): Options {
  const own = options.derived.filter((feature) => 'column' in feature && feature.column === column.name);
  const derived = own.flatMap((feature) => {
    if (feature.kind !== 'levels') return feature.searched ? [] : feature;
    // A search that pooled no levels chose nothing, and so takes away no intervals.
    const poolsNone = column.kind === 'category' && feature.levels.length >= column.levels.length - 1;
    return poolsNone ? { ...feature, searched: undefined } : feature;
  });
  return {
    ...options,
    derived,
    intervals: intervals ?? 'wald',
    search: undefined,
    kernel: undefined,
    classWeights: 'none',
    penalty: options.penalty === 'firth' ? 'firth' : 'auto',
    // A penalised plan is of no use here, and with a strength it costs nothing to make.
    lambda: 1,
    solver: 'auto',
    maxIterations: undefined,
    tolerance: undefined,
  };
}

/** By maximum likelihood, or Firth's method where that was asked for or the column separates the classes. Else null. */
export function fitAlone(team: Team, whole: Plan, model: Model, column: InputColumn): LoneModel | null {
  const { selection } = whole;
  const own = optionsFor(whole, model, column);
  const hasAllLevels = column.kind === 'category' && own.derived.length === 0;
  if (hasAllLevels && codesOn(column, selection.sample.rows).filter(Boolean).length > MOST_LEVELS) return null;
  const { plan, fit: trial } = makePlan(team, { ...selection, inputs: [column] }, own);
  if (isPenalised(plan)) return null;
  const fit = withInference(team, trial ?? fitRows(team, { ...plan, asked: null }));
  if (fit.outcome !== 'converged') return null;

  const { recipe, matrix } = fit.regressors.design;
  const termMoments = moments(team, matrix, selection.sample);
  const wald = {
    ...model,
    terms: termsOf(team, fit, termMoments),
    intervals: fit.noInference ? null : ('wald' as const),
  };
  const { terms, intervals } = wantsProfiles(fit) ? withProfiles(team, fit, wald).model : wald;
  return { method: plan.method, intervals, recipe, terms, covariance: storedCovariance(team, fit, termMoments) };
}
