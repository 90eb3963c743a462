// How well a model fits the rows that it was trained on.
import type { Fit } from '../fit/fit';
import { isPenalised } from '../fit/plan';
import { scoreRows } from '../kernels/rows';
import { auc } from '../metrics/metrics';
import type { Predictions } from '../metrics/predictions';
import { tally } from '../metrics/tally';
import { isSearched } from '../options/searched';
import type { FitStatistics } from '../results/model';
import { areIndependent } from '../selection/cases';
import type { Team } from '../team';

/** In a far-out row the design's own terms can cancel to nothing but rounding. The rebased ones do not. */
function withExactScores(team: Team, { regressors, rebasedCoefficients }: Fit, training: Predictions): Predictions {
  if (regressors.rebasing.length === 0) return training;
  return { ...training, scores: scoreRows(team, regressors.matrix, training.rows, rebasedCoefficients) };
}

export function fitStatistics(team: Team, fit: Fit, predicted: Predictions): FitStatistics {
  const training = withExactScores(team, fit, predicted);
  const { sample, target } = fit.plan.selection;
  const { total } = sample;
  const sums = tally(team, training, 0.5);
  const deviance = 2 * sums.loss;
  const nullDeviance = -2 * target.counts.reduce((sum, count) => sum + count * Math.log(count / total), 0);
  // A shrunken coefficient is less than one parameter, by an amount that these criteria do not define. They also
  // take the rows for independent cases, and a term that a search chose is more than one parameter.
  const { plan } = fit;
  const countable = !isPenalised(plan) && areIndependent(plan.selection) && !isSearched(plan.options);
  const parameters = countable ? fit.optimum.length : null;
  return {
    logLikelihood: -deviance / 2,
    deviance,
    nullDeviance,
    aic: parameters && deviance + 2 * parameters,
    bic: parameters && deviance + Math.log(total) * parameters,
    mcFadden: 1 - deviance / nullDeviance,
    nagelkerke: Math.expm1((deviance - nullDeviance) / total) / Math.expm1(-nullDeviance / total),
    auc: auc(team, training, sums),
  };
}
