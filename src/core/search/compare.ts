// Whether what a search found is better than the plain model, beyond chance.
import type { Trained } from '../analyses/analyse';
import type { Sample } from '../kernels/matrix';
import { sum } from '../math/vector';
import type { Validation } from '../validation/cross-validation';
import { forPopulation } from '../validation/held-out-scores';
import { gainOver, lossesByRow, meanLoss, type RowLosses } from '../validation/row-losses';
import type { Trial } from './judge';
import { meanLosses, type Track } from './tracks';

/** A gain counts if it is this share of the plain model's loss. */
const LEAST_GAIN = 0.002;
/** And if it is so many standard errors: over the plain model, and over the intercept alone, which chance can beat. */
const BEYOND_CHANCE = { plain: 1, intercept: 2 };

export interface Comparison {
  logLoss: number;
  /** On the same rows. */
  plainLogLoss: number;
  gain: number;
  helped: boolean;
}

export function compareWith({ predictions, fit: { plan }, result: { model } }: Trained, { search }: Trial) {
  const { table, target } = search.selection;
  const plain = lossesByRow(predictions, table.rows);
  // The intercept is fitted as the model is, so with balanced classes it gives each the same probability.
  const classWeightOf = (row: number) => search.subject.classWeights[target.labels[row]];
  const shares = target.classes.map(() => 0);
  plain.weights.forEach((weight, row) => weight > 0 && (shares[target.labels[row]] += weight * classWeightOf(row)));
  const ofIntercept = shares.map((share) => -Math.log(share / sum(shares)));

  function plainLossOn({ rows, weights, total }: Sample): number {
    return rows.reduce((all, row, i) => all + (weights?.[i] ?? 1) * plain.losses[row], 0) / total;
  }

  /** Leaning to the commonest class lowers a balanced model's loss by itself, so it must gain under its own weights too. */
  function beatsIntercept(own: RowLosses): boolean {
    const ofRow = (row: number) => ofIntercept[target.labels[row]];
    const { gain, error } = gainOver(own, ofRow, search);
    const weights = own.weights.map((weight, row) => weight && weight * classWeightOf(row));
    return gain > BEYOND_CHANCE.intercept * error && gainOver({ ...own, weights }, ofRow, search).gain > 0;
  }

  /** Where the data drift, a model that does worse on the latest rows has not helped. */
  function holdsLater({ later }: Validation): boolean {
    if (!later || !model.forward?.drift) return true;
    return meanLoss(lossesByRow(forPopulation(later, plan), table.rows)) < model.forward.logLoss;
  }

  return {
    /** The loss of the tracks' latest drafts, put on the scale of the plain model's by how that did on the same rows. */
    soFar: (tracks: Track[]): number => {
      const onSameRows = sum(tracks.map(({ parts }) => plainLossOn(parts[1]))) / tracks.length;
      return (model.validation!.logLoss * meanLosses(tracks).at(-1)!) / onSameRows;
    },
    judge: (judged: Validation): Comparison => {
      const own = lossesByRow(forPopulation(judged.predictions, plan), table.rows);
      const logLoss = meanLoss(own);
      const { gain, error } = gainOver(own, (row) => plain.losses[row], search);
      const helped =
        gain > Math.max(LEAST_GAIN * logLoss, BEYOND_CHANCE.plain * error) && beatsIntercept(own) && holdsLater(judged);
      return { logLoss, plainLogLoss: logLoss + gain, gain, helped };
    },
  };
}
