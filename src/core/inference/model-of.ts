import { moments } from '../kernels/moments';
import type { Predictions } from '../metrics/predictions';
import type { Model } from '../results/model';
import { describeTarget } from '../selection/classes';
import type { Team } from '../team';
import { fitStatistics } from './fit-statistics';
import { storedCovariance, termsOf, type InferredFit } from './wald';

export type Data = Pick<Model['data'], 'name' | 'hash'>;

/** A fit as plain data, with Wald's intervals and no validation yet. `training` holds its own rows' predictions. */
export function modelOf(team: Team, fit: InferredFit, training: Predictions, data: Data): Model {
  const { selection, options, method, lambda } = fit.plan;
  const { table, target, sample } = selection;
  const { design } = fit.regressors;
  const termMoments = moments(team, design.matrix, sample);
  return {
    format: 'logit-lab-model',
    version: 1,
    data: { ...data, rows: table.rows, rowsUsed: sample.rows.length },
    options,
    target: describeTarget(target),
    method,
    lambda,
    solver: fit.solver,
    converged: fit.outcome === 'converged',
    iterations: fit.iterations,
    intervals: fit.noInference === null ? 'wald' : null,
    fit: fitStatistics(team, fit, training),
    validation: null,
    recipe: design.recipe,
    terms: termsOf(team, fit, termMoments),
    covariance: storedCovariance(team, fit, termMoments),
  };
}
