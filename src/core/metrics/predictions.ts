// What the metrics judge: some rows' scores, beside their true classes.
import type { FamilyName } from '../family/family';
import { familyFor } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import type { Target } from '../selection/selection';

/** A weighted row that several folds share appears once for each. */
export interface Predictions {
  family: FamilyName;
  classes: number;
  rows: Int32Array;
  weights: Float64Array | null;
  /** For each of `rows`, its true class. */
  labels: Int32Array;
  /** As [output × rows.length + position]. */
  scores: Float64Array;
}

/** Joins samples, each with its scores, into one set of predictions. */
export function joinPredictions(target: Target, parts: { sample: Sample; scores: Float64Array }[]): Predictions {
  const { name: family, classes, outputs } = familyFor(target);
  const length = sum(parts.map(({ sample }) => sample.rows.length));
  let { rows, weights } = parts[0].sample;
  let { scores } = parts[0];
  if (parts.length > 1) {
    [rows, weights, scores] = [sharedIntegers(length), weights && sharedFloats(length), sharedFloats(outputs * length)];
    let start = 0;
    for (const part of parts) {
      const count = part.sample.rows.length;
      rows.set(part.sample.rows, start);
      if (part.sample.weights) weights?.set(part.sample.weights, start);
      for (let k = 0; k < outputs; k++)
        scores.set(part.scores.subarray(k * count, (k + 1) * count), k * length + start);
      start += count;
    }
  }
  const labels = sharedIntegers(length);
  for (let i = 0; i < length; i++) labels[i] = target.labels[rows[i]];
  return { rows, weights, labels, family, classes, scores };
}

/** The weights with which some rows' classes have the population's shares. */
export function populationWeights(
  { labels, weights }: Pick<Predictions, 'labels' | 'weights'>,
  { counts }: Pick<Target, 'counts'>,
  prevalence: number,
) {
  const total = counts[0] + counts[1];
  const factors = [((1 - prevalence) * total) / counts[0], (prevalence * total) / counts[1]];
  const weighed = sharedFloats(labels.length);
  for (let i = 0; i < labels.length; i++) weighed[i] = factors[labels[i]] * (weights ? weights[i] : 1);
  return weighed;
}

export const totalWeight = ({ rows, weights }: Predictions) => (weights ? sum(weights) : rows.length);
