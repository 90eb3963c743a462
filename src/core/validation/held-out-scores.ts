// The scores of held-out predictions, as the way in which the rows were collected asks for them.
import { familyOf } from '../family/response';
import type { Plan } from '../fit/plan';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sharedFloats } from '../math/shared';
import { sum } from '../math/vector';
import { clusteredAucInterval } from '../metrics/clustered-auc';
import { evaluate } from '../metrics/metrics';
import { populationWeights, type Predictions } from '../metrics/predictions';
import { areaUnderRoc, rank } from '../metrics/ranking';
import type { Options } from '../options/options';
import type { Evaluation } from '../results/report';
import { areIndependent } from '../selection/cases';
import type { Target } from '../selection/selection';
import type { Team } from '../team';

/** How far the event's log-odds in the population lie above those in the file. */
export function prevalenceShift({ counts }: Target, { prevalence }: Pick<Options, 'prevalence'>): number {
  return prevalence === undefined ? 0 : Math.log((prevalence / (1 - prevalence)) * (counts[0] / counts[1]));
}

/** Some of the rows used, weighed as in the population. */
export function asInPopulation(sample: Sample, { selection: { target }, options: { prevalence } }: Plan): Sample {
  if (prevalence === undefined) return sample;
  const labels = cellsAt(target.labels, sample.rows);
  const weights = populationWeights({ labels, weights: sample.weights }, target, prevalence);
  return { ...sample, weights, total: sum(weights) };
}

/** Predictions as the saved model makes them, on rows that are weighed as in the population. */
export function forPopulation(predictions: Predictions, { selection: { target }, options }: Plan): Predictions {
  if (options.prevalence === undefined) return predictions;
  const shift = prevalenceShift(target, options);
  const scores = sharedFloats(predictions.scores.length);
  for (let i = 0; i < scores.length; i++) scores[i] = predictions.scores[i] + shift;
  return { ...predictions, scores, weights: populationWeights(predictions, target, options.prevalence) };
}

/** `predictions` are the fits' own, before any shift to the population. */
export function evaluateHeldOut(team: Team, predictions: Predictions, plan: Plan): Evaluation {
  const { selection, options } = plan;
  const evaluation = evaluate(team, forPopulation(predictions, plan), selection.target.classes, options.threshold);
  const plain = areIndependent(selection);
  if (familyOf(predictions).event === null || (plain && options.prevalence === undefined)) return evaluation;

  // DeLong's interval counts every unit of weight as an independent case. Weighing the classes does not change the AUC.
  const ranking = rank(team, predictions.scores, predictions, 1);
  const aucInterval = plain
    ? areaUnderRoc(ranking).aucInterval
    : clusteredAucInterval(ranking, predictions, selection.groups);
  return { ...evaluation, scores: { ...evaluation.scores, aucInterval } };
}
