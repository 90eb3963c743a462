// A new threshold needs no refit: an evaluation holds the exact counts at each of its cuts.
import { familyFor } from '../family/response';
import { OPTIONS } from '../options/descriptions';
import type { Evaluation, Report, Result } from './report';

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

/** A finding that asks for another threshold goes once there is one, and comes back with the default. */
function findingsAt({ findings, dormant = [] }: Report, threshold: number): Pick<Report, 'findings' | 'dormant'> {
  if (threshold === OPTIONS.threshold.default)
    return dormant.length > 0 ? { findings: [...findings, ...dormant], dormant: [] } : { findings };
  const answered = findings.filter((finding) => finding.untilThresholdMoves);
  if (answered.length === 0) return { findings };
  return { findings: findings.filter((finding) => !answered.includes(finding)), dormant: answered };
}

/** The threshold moves to the nearest cut, so that the model's accuracy is exactly that of its threshold. */
export function withThreshold(result: Result, wanted: number): Result {
  const { model, report } = result;
  if (wanted === model.options.threshold || familyFor(model.target).event === null) return result;
  const { threshold, evaluation } = report.evaluation
    ? atThreshold(report.evaluation, wanted)
    : { threshold: wanted, evaluation: null };
  const validation = model.validation && { ...model.validation, ...evaluation?.scores };
  const later = report.forward && atThreshold(report.forward, threshold).evaluation;
  const forward = model.forward && { ...model.forward, ...later?.scores };
  return {
    model: { ...model, options: { ...model.options, threshold }, validation, ...(forward && { forward }) },
    report: { ...report, evaluation, ...(later && { forward: later }), ...findingsAt(report, threshold) },
  };
}
