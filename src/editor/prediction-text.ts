// One row's prediction in words, for the hover and the commands.
import { familyFor } from '../core/family/response';
import { list, percent, signed } from '../core/format';
import type { Model } from '../core/results/model';
import type { RowPrediction, Verdict } from '../core/results/on-request';

/** The class that `probability` and the contributions speak of. A number says nothing without its column. */
function classInFocus({ target }: Model, { label }: Pick<RowPrediction, 'label'>): string {
  if (target.family === 'trials') return `an event of ${target.column}`;
  const { event } = familyFor(target);
  const focus = event === null ? String(label) : target.classes[event];
  return /\p{L}/u.test(focus) ? focus : `${target.column} = ${focus}`;
}

/** Many trials have no one class, so for them it gives the rate. */
export function verdict({ target }: Model, { label, probability }: RowPrediction): string {
  if (label === null || probability === null) return 'No prediction';
  return target.family === 'trials'
    ? `Predicted ${target.column}: ${percent(probability)} of the trials`
    : `Predicted ${target.column} = ${label}`;
}

export function chance(model: Model, prediction: RowPrediction): string {
  const { probability, interval } = prediction;
  if (probability === null) return prediction.notes.join(' ');
  const range = interval ? ` (95% interval ${percent(interval[0])} to ${percent(interval[1])})` : '';
  return `Probability of ${classInFocus(model, prediction)}: ${percent(probability)}${range}`;
}

/** A training row has two probabilities: the final model's, and that of the fold's model which was fitted without it. */
export function bothChances(model: Model, prediction: RowPrediction, heldOut: Verdict | null): string[] {
  if (prediction.probability === null) return [chance(model, prediction)];
  const final = `Final model · ${chance(model, prediction)}`;
  if (!heldOut) return [final];
  const probability = `Probability of ${classInFocus(model, heldOut)}: ${percent(heldOut.probability)}`;
  const predicted = model.target.family === 'trials' ? '' : `, predicted ${heldOut.label}`;
  return [final, `Held out, as listed under Predictions · ${probability}${predicted}`];
}

/** What moved the prediction each way from an average row's, largest first. */
export function pushes(model: Model, prediction: RowPrediction) {
  const focus = classInFocus(model, prediction);
  const [up, down] =
    model.target.family === 'ordinal'
      ? ['Towards higher classes', 'Towards lower classes']
      : [`Towards ${focus}`, `Away from ${focus}`];
  return [
    { title: up, features: prediction.contributions.filter(({ logOdds }) => logOdds > 0) },
    { title: down, features: prediction.contributions.filter(({ logOdds }) => logOdds < 0) },
  ]
    .filter(({ features }) => features.length)
    .sort((a, b) => Math.abs(b.features[0].logOdds) - Math.abs(a.features[0].logOdds));
}

export function pushSentences(model: Model, prediction: RowPrediction): string[] {
  return pushes(model, prediction).map(({ title, features }) => {
    const named = features.map(({ name, value, logOdds }) => `${name} = ${value} (${signed(logOdds, 2)})`);
    return `${title}, in log-odds: ${list(named, 3)}.`;
  });
}
