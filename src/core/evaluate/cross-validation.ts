// Held-out predictions: each row is scored by a model that was settled and fitted without it.
import type { Selection, Target } from '../design/design';
import { Refusal } from '../finding';
import type { Predictions } from '../fit/fit';
import { resolve } from '../fit/resolve';
import type { Sample } from '../kernels/matrix';
import { sharedFloats, sharedIntegers } from '../math/shared';
import type { Options } from '../options';
import type { Team } from '../team';
import { chooseMethod, type Settled } from './choose-method';
import { countCards, makeFolds, type Fold } from './folds';
import { heldOutDesign, scoreHeldOut } from './held-out';

export interface Validation {
  folds: Fold[];
  predictions: Predictions;
  /** The strength was chosen on these very folds. */
  optimistic: boolean;
}

/** Joins samples, each with its scores, into one set of predictions. */
export function joinPredictions(target: Target, parts: { sample: Sample; scores: Float64Array }[]): Predictions {
  const classes = target.classes.length;
  const length = parts.reduce((sum, { sample }) => sum + sample.rows.length, 0);
  let { rows, weights } = parts[0].sample;
  let { scores } = parts[0];
  if (parts.length > 1) {
    [rows, weights, scores] = [
      sharedIntegers(length),
      weights && sharedFloats(length),
      sharedFloats((classes - 1) * length),
    ];
    let start = 0;
    for (const part of parts) {
      const count = part.sample.rows.length;
      rows.set(part.sample.rows, start);
      if (part.sample.weights) weights?.set(part.sample.weights, start);
      for (let k = 0; k < classes - 1; k++)
        scores.set(part.scores.subarray(k * count, (k + 1) * count), k * length + start);
      start += count;
    }
  }
  const labels = sharedIntegers(length);
  for (let i = 0; i < length; i++) labels[i] = target.labels[rows[i]];
  return { rows, weights, labels, classes, scores };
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
