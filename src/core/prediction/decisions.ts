// From scores to probabilities and a predicted class, at the model's threshold.
import type { RowScores } from '../family/family';
import { familyFor } from '../family/response';
import { sharedFloats, sharedIntegers } from '../math/shared';
import type { Predictions } from '../metrics/predictions';
import type { Model } from '../results/model';
import type { Verdict } from '../results/on-request';
import type { Team } from '../team';

const ROWS_BETWEEN_CHECKPOINTS = 2 ** 16;

/** `shown` is the class whose probability stands for the row: the event, or else the predicted class. */
export function decide({ target, options }: Model, scores: RowScores, position: number) {
  const family = familyFor(target);
  const probabilities = target.classes.map(() => 0);
  family.probabilities(scores, position, probabilities);
  const predicted = family.decide(probabilities, options.threshold);
  return { predicted, shown: family.event ?? predicted, probabilities };
}

/** What a run's validation made of a row of its table, or null if it did not use the row. */
export function heldOutVerdict(model: Model, { rows, scores }: Predictions, row: number): Verdict | null {
  const position = rows.indexOf(row);
  if (position < 0) return null;
  const { predicted, shown, probabilities } = decide(model, { scores, rows: rows.length }, position);
  return { label: model.target.classes[predicted], probability: probabilities[shown] };
}

export interface Decisions {
  /** For each row, the position of its predicted class, or -1 if it has none. */
  predicted: Int32Array;
  /** As [position × classes + class]. */
  probabilities: Float64Array;
}

/** On shared memory. A row whose score is NaN gets no class. */
export function decideAll(team: Team, { target, options }: Model, scores: Float64Array): Decisions {
  const family = familyFor(target);
  const { classes } = family;
  const all = { scores, rows: scores.length / family.outputs };
  const predicted = sharedIntegers(all.rows).fill(-1);
  const probabilities = sharedFloats(all.rows * classes);
  const own = new Float64Array(classes);
  for (let row = 0; row < all.rows; row++) {
    if (row % ROWS_BETWEEN_CHECKPOINTS === 0) team.checkpoint();
    if (Number.isNaN(scores[row])) continue;
    family.probabilities(all, row, own);
    for (let k = 0; k < classes; k++) probabilities[row * classes + k] = own[k];
    predicted[row] = family.decide(own, options.threshold);
  }
  return { predicted, probabilities };
}
