import type { Fit } from '../fit/fit';
import { moments } from '../kernels/moments';
import type { Predictions } from '../metrics/predictions';
import type { Options } from '../options/options';
import type { Model } from '../results/model';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { fitStatistics } from './fit-statistics';
import { storedCovariance, termsOf } from './wald';

export type Data = Pick<Model['data'], 'name' | 'hash'>;

/** A fit as plain data, with Wald's intervals and no validation yet. `training` holds its own rows' predictions. */
export function modelOf(
  team: Team,
  selection: Selection,
  fit: Fit,
  training: Predictions,
  options: Options,
  data: Data,
): Model {
  const { table, target, sample } = selection;
  const termMoments = moments(team, fit.design.matrix, sample);
  return {
    format: 'logit-lab-model',
    version: 1,
    data: { ...data, rows: table.rows, rowsUsed: sample.rows.length },
    options,
    target: { column: target.column.name, classes: target.classes, counts: target.counts },
    method: fit.method,
    lambda: fit.lambda,
    solver: fit.solver,
    converged: fit.outcome === 'converged',
    iterations: fit.iterations,
    intervals: fit.covariance && 'wald',
    fit: fitStatistics(team, fit, selection, training),
    validation: null,
    recipe: fit.design.recipe,
    terms: termsOf(fit, selection, termMoments),
    covariance: storedCovariance(fit, termMoments),
  };
}
