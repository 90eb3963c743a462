// A new threshold needs no refit: an evaluation holds the exact counts at each of its cuts.
import { familyFor } from '../family/response';
import type { Evaluation, Result } from './report';

/** The position of the value closest to `wanted`. */
export function nearest(values: readonly number[], wanted: number): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (Math.abs(values[i] - wanted) < Math.abs(values[best] - wanted)) best = i;
  return best;
}

/** The evaluation of a model that has an event, at the cut nearest to a threshold. */
export function atThreshold(evaluation: Evaluation, wanted: number): { threshold: number; evaluation: Evaluation } {
  const [{ cuts, positives, negatives }] = evaluation.curves;
  const cut = nearest(cuts.thresholds, wanted);
  const [truePositives, falsePositives] = [cuts.truePositives[cut], cuts.falsePositives[cut]];
  const accuracy = (truePositives + negatives - falsePositives) / (positives + negatives);
  const confusion = [
    [negatives - falsePositives, falsePositives],
    [positives - truePositives, truePositives],
  ];
  return {
    threshold: cuts.thresholds[cut],
    evaluation: { ...evaluation, scores: { ...evaluation.scores, accuracy }, confusion },
  };
}

/** The threshold moves to the nearest cut, so that the model's accuracy is exactly that of its threshold. */
export function withThreshold(result: Result, wanted: number): Result {
  const { model, report } = result;
  if (wanted === model.options.threshold || familyFor(model.target).event === null) return result;
  const { threshold, evaluation } = report.evaluation
    ? atThreshold(report.evaluation, wanted)
    : { threshold: wanted, evaluation: null };
  const validation = model.validation && { ...model.validation, ...evaluation?.scores };
  return {
    model: { ...model, options: { ...model.options, threshold }, validation },
    report: { ...report, evaluation },
  };
}
