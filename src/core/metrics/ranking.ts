// One class against the rest, in order of score, and the figures that depend on that order alone.
import { Z95 } from '../math/distributions';
import type { Team } from '../team';
import { sortTagged } from './sort';

/** One entry for each distinct score, highest first, with the weight of the rows that have at least that score. */
export interface Ranking {
  scores: Float64Array;
  truePositives: Float64Array;
  falsePositives: Float64Array;
  positives: number;
  negatives: number;
}

interface Labelled {
  labels: Int32Array;
  weights: Float64Array | null;
}

export function rank(team: Team, scores: Float64Array, { labels, weights }: Labelled, event: number): Ranking {
  const { keys, tags } = sortTagged(team, { keys: scores, tags: tagRows(labels, event) });
  keys.reverse();
  const truePositives = new Float64Array(keys.length);
  const falsePositives = new Float64Array(keys.length);
  let positives = 0;
  let negatives = 0;
  let last = -1;
  for (let i = 0; i < keys.length; i++) {
    const tag = tags[keys.length - 1 - i];
    const weight = weights === null ? 1 : weights[tag >> 1];
    positives += weight * (tag & 1);
    negatives += weight * (~tag & 1);
    if (last < 0 || keys[i] !== keys[last]) keys[++last] = keys[i];
    truePositives[last] = positives;
    falsePositives[last] = negatives;
  }
  return {
    scores: keys.subarray(0, last + 1),
    truePositives: truePositives.subarray(0, last + 1),
    falsePositives: falsePositives.subarray(0, last + 1),
    positives,
    negatives,
  };
}

/** Twice the row's position, plus one if it is an event. */
function tagRows(labels: Int32Array, event: number): Int32Array {
  const tags = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) tags[i] = (i << 1) | +(labels[i] === event);
  return tags;
}

/**
 * The chance that an event outranks another row, a tie counting half. DeLong's variance is
 * var(share of the others below each event) / events + var(share of the events above each other row) / others.
 */
export function areaUnderRoc(ranking: Ranking): { auc: number | null; aucInterval: [number, number] | null } {
  const { truePositives, falsePositives, positives, negatives } = ranking;
  if (positives === 0 || negatives === 0) return { auc: null, aucInterval: null };
  let pairs = 0;
  let belowSquares = 0;
  let aboveSquares = 0;
  for (let i = 0, tp = 0, fp = 0; i < truePositives.length; tp = truePositives[i], fp = falsePositives[i], i++) {
    const below = negatives - (fp + falsePositives[i]) / 2;
    const above = (tp + truePositives[i]) / 2;
    pairs += (truePositives[i] - tp) * below;
    belowSquares += (truePositives[i] - tp) * below * below;
    aboveSquares += (falsePositives[i] - fp) * above * above;
  }
  const auc = Math.min(1, pairs / (positives * negatives));
  if (positives <= 1 || negatives <= 1) return { auc, aucInterval: null };
  const variance =
    (belowSquares / (positives * negatives ** 2) - auc ** 2) / (positives - 1) +
    (aboveSquares / (negatives * positives ** 2) - auc ** 2) / (negatives - 1);
  const margin = Z95 * Math.sqrt(Math.max(0, variance));
  return { auc, aucInterval: [Math.max(0, auc - margin), Math.min(1, auc + margin)] };
}

/** Σ (gain in recall) × precision, without interpolation. */
export function averagePrecision({ truePositives, falsePositives, positives }: Ranking): number | null {
  if (positives === 0) return null;
  let sum = 0;
  for (let i = 0, before = 0; i < truePositives.length; before = truePositives[i++]) {
    sum += ((truePositives[i] - before) * truePositives[i]) / (truePositives[i] + falsePositives[i]);
  }
  return sum / positives;
}

/** The same for finding the other rows, from the lowest score up. */
export function nonEventPrecision({ truePositives, falsePositives, positives, negatives }: Ranking): number | null {
  if (negatives === 0) return null;
  let sum = 0;
  for (let i = 0, tp = 0, fp = 0; i < truePositives.length; tp = truePositives[i], fp = falsePositives[i], i++) {
    const gain = falsePositives[i] - fp;
    if (gain > 0) sum += (gain * (negatives - fp)) / (negatives - fp + (positives - tp));
  }
  return sum / negatives;
}
