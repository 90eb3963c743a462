// How well a model fits the rows that it was trained on.
import type { Selection } from '../design/design';
import type { Fit, Predictions } from '../fit/fit';
import type { FitStatistics } from '../model';
import type { Team } from '../team';
import { auc } from './metrics/metrics';
import { tally } from './metrics/tally';

export function fitStatistics(
  team: Team,
  fit: Fit,
  { sample, target }: Selection,
  training: Predictions,
): FitStatistics {
  const { total } = sample;
  const deviance = 2 * tally(team, training, 0.5).loss;
  const nullDeviance = -2 * target.counts.reduce((sum, count) => sum + count * Math.log(count / total), 0);
  // A shrunken coefficient is less than one parameter, by an amount that these criteria do not define.
  const parameters = fit.lambda === null ? fit.coefficients.length : null;
  return {
    logLikelihood: -deviance / 2,
    deviance,
    nullDeviance,
    aic: parameters && deviance + 2 * parameters,
    bic: parameters && deviance + Math.log(total) * parameters,
    mcFadden: 1 - deviance / nullDeviance,
    nagelkerke: Math.expm1((deviance - nullDeviance) / total) / Math.expm1(-nullDeviance / total),
    auc: auc(team, training),
  };
}
