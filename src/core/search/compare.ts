// Sets what a search found beside the plain model, row by row, so that the luck of the rows cancels.
import type { Trained } from '../analyses/analyse';
import { familyOf } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { sum } from '../math/vector';
import type { Predictions } from '../metrics/predictions';
import type { Validation } from '../validation/cross-validation';
import { forPopulation } from '../validation/held-out-scores';
import type { Trial } from './judge';
import { meanLosses, type Track } from './tracks';

/** A gain counts if it is this share of the plain model's loss. */
const LEAST_GAIN = 0.002;
/** And if it is so many standard errors: over the plain model, and over the intercept alone, which chance can beat. */
const BEYOND_CHANCE = { plain: 1, intercept: 2.5 };

/** Each held-out row's loss and weight, by its place in the table. A row that several folds share has its mean loss. */
interface RowLosses {
  losses: Float64Array;
  weights: Float64Array;
}

function lossesByRow(predictions: Predictions, tableRows: number): RowLosses {
  const { rows, labels, scores } = predictions;
  const family = familyOf(predictions);
  const [totals, weights] = [new Float64Array(tableRows), new Float64Array(tableRows)];
  const all = { scores, rows: rows.length };
  for (let i = 0; i < rows.length; i++) {
    const weight = predictions.weights?.[i] ?? 1;
    totals[rows[i]] += weight * family.loss(all, i, labels[i]);
    weights[rows[i]] += weight;
  }
  return { losses: totals.map((total, row) => total / weights[row] || 0), weights };
}

/** How far the mean of some losses lies below that of others, and the standard error of that. */
function gainOver(own: RowLosses, other: (row: number) => number, { search }: Trial) {
  const { weightKind } = search.selection;
  const groups = search.selection.groups ?? search.copies;
  const total = sum(own.weights);
  const gain = own.losses.reduce((all, loss, row) => all + own.weights[row] * (other(row) - loss), 0) / total;
  // A row with a frequency weight is that many independent cases.
  const counted = !groups && weightKind !== 'sampling';
  const excess = new Float64Array(groups?.count ?? own.losses.length);
  own.weights.forEach((weight, row) => {
    if (weight > 0)
      excess[groups?.codes[row] ?? row] +=
        (counted ? Math.sqrt(weight) : weight) * (other(row) - own.losses[row] - gain);
  });
  return { gain, error: Math.sqrt(excess.reduce((all, part) => all + part ** 2, 0)) / total };
}

export interface Comparison {
  logLoss: number;
  /** On the same rows. */
  plainLogLoss: number;
  gain: number;
  helped: boolean;
}

export function compareWith({ predictions, fit: { plan }, result: { model } }: Trained, trial: Trial) {
  const { table, target } = trial.search.selection;
  const plain = lossesByRow(predictions, table.rows);
  const shares = target.classes.map(() => 0);
  plain.weights.forEach((weight, row) => weight > 0 && (shares[target.labels[row]] += weight));
  const ofIntercept = shares.map((share) => -Math.log(share / sum(shares)));

  function plainLossOn({ rows, weights, total }: Sample): number {
    return rows.reduce((all, row, i) => all + (weights?.[i] ?? 1) * plain.losses[row], 0) / total;
  }

  /** Where the data drift, a model that does worse on the latest rows has not helped. */
  function holdsLater({ later }: Validation): boolean {
    if (!later || !model.forward?.drift) return true;
    const { losses, weights } = lossesByRow(forPopulation(later, plan), table.rows);
    return losses.reduce((all, loss, row) => all + loss * weights[row], 0) / sum(weights) < model.forward.logLoss;
  }

  return {
    /** The loss of the tracks' latest drafts, put on the scale of the plain model's by how that did on the same rows. */
    soFar: (tracks: Track[]): number => {
      const onSameRows = sum(tracks.map(({ parts }) => plainLossOn(parts[1]))) / tracks.length;
      return (model.validation!.logLoss * meanLosses(tracks).at(-1)!) / onSameRows;
    },
    judge: (judged: Validation): Comparison => {
      const own = lossesByRow(forPopulation(judged.predictions, plan), table.rows);
      const logLoss = own.losses.reduce((all, loss, row) => all + loss * own.weights[row], 0) / sum(own.weights);
      const { gain, error } = gainOver(own, (row) => plain.losses[row], trial);
      const overNothing = gainOver(own, (row) => (own.weights[row] > 0 ? ofIntercept[target.labels[row]] : 0), trial);
      const helped =
        gain > Math.max(LEAST_GAIN * logLoss, BEYOND_CHANCE.plain * error) &&
        (overNothing.gain > BEYOND_CHANCE.intercept * overNothing.error || plan.options.classWeights === 'balanced') &&
        holdsLater(judged);
      return { logLoss, plainLogLoss: logLoss + gain, gain, helped };
    },
  };
}
