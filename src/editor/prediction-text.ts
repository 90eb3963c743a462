// One row's prediction in words, for the hover and the commands.
import { list, percent, signed } from '../core/format';
import type { Model } from '../core/results/model';
import type { RowPrediction } from '../core/results/on-request';

/** The class that `probability` and the contributions speak of. A number says nothing without its column. */
function classInFocus({ target: { classes, column } }: Model, { label }: RowPrediction): string {
  const focus = classes.length === 2 ? classes[1] : String(label);
  return /\p{L}/u.test(focus) ? focus : `${column} = ${focus}`;
}

export const verdict = ({ target }: Model, { label }: RowPrediction) =>
  label === null ? 'No prediction' : `Predicted ${target.column} = ${label}`;

export function chance(model: Model, prediction: RowPrediction): string {
  const { probability, interval } = prediction;
  if (probability === null) return prediction.notes.join(' ');
  const range = interval ? ` (95% interval ${percent(interval[0])} to ${percent(interval[1])})` : '';
  return `Probability of ${classInFocus(model, prediction)}: ${percent(probability)}${range}`;
}

/** What moved the prediction each way from an average row's, largest first. */
export function pushes(model: Model, prediction: RowPrediction) {
  const focus = classInFocus(model, prediction);
  return [
    { title: `Towards ${focus}`, features: prediction.contributions.filter(({ logOdds }) => logOdds > 0) },
    { title: `Away from ${focus}`, features: prediction.contributions.filter(({ logOdds }) => logOdds < 0) },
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
