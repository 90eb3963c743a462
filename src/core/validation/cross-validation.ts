// Held-out predictions: each row is scored by a model that was settled and fitted without it.
import { resolve } from '../fit/resolve';
import type { Sample } from '../kernels/matrix';
import { joinPredictions, type Predictions } from '../metrics/predictions';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { chooseMethod, type Settled } from './choose-method';
import { countCards, makeFolds, type Fold } from './folds';
import { heldOutDesign, scoreHeldOut } from './unseen-levels';

export interface Validation {
  folds: Fold[];
  predictions: Predictions;
  /** The strength was chosen on these very folds. */
  optimistic: boolean;
}

/** The run's folds, or a refusal that says why it has none. */
export function validationFolds(selection: Selection, options: Options, { choice }: Settled): Fold[] {
  if (options.folds === 0) throw new Refusal('Validation is switched off: folds is 0.');
  const single = countCards(selection).findIndex((cards) => cards < 2);
  if (single >= 0) {
    const { column, classes } = selection.target;
    throw new Refusal(
      `Only one row has ${column.name} = ${classes[single]}, so it cannot be both learned and held out.`,
    );
  }
  return choice?.folds ?? makeFolds(selection, options);
}

export function crossValidate(
  team: Team,
  selection: Selection,
  options: Options,
  { fit: whole, choice, folds }: Settled & { folds: Fold[] },
  onFold: (done: number) => void,
): Validation {
  const onPath = options.nested ? null : choice;
  function fitFold(training: Sample) {
    const settled = chooseMethod(team, selection, options, { sample: training, whole });
    const { design, coefficients } = resolve(team, settled.fit, options, true);
    return { design: heldOutDesign(team, design, training), coefficients };
  }
  const parts = folds.map(({ training, heldOut }, i) => {
    onFold(i / folds.length);
    const { design, coefficients } = onPath?.folds[i] ?? fitFold(training);
    return { sample: heldOut, scores: scoreHeldOut(team, design, heldOut.rows, coefficients) };
  });
  return { folds, predictions: joinPredictions(selection.target, parts), optimistic: onPath !== null };
}
