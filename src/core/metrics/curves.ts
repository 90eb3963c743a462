// A ranking, thinned to what the panel draws. Every point and count is exact: thinning only chooses which.
import { firstWhere } from '../math/bisect';
import type { ClassCurves } from '../results/report';
import type { Ranking } from './ranking';

const WHOLE_CURVE = 400;
const STEPS = 100;
const GROWTH = 1.25;
const GRID = 1000;

export type Curves = Pick<ClassCurves, 'roc' | 'precisionRecall' | 'cuts' | 'positives' | 'negatives'>;

/** `probability` turns a score of the ranking into a probability, and never falls as the score rises. */
export function curvesOf(ranking: Ranking, probability: (score: number) => number, threshold: number): Curves {
  const { scores, truePositives, falsePositives, positives, negatives } = ranking;
  const marks = landmarks(ranking);
  const recall = (i: number) => truePositives[i] / positives;
  const precision = (i: number) => truePositives[i] / (truePositives[i] + falsePositives[i]);

  const thresholds = rising([
    threshold,
    ...Array.from({ length: GRID + 1 }, (_, step) => step / GRID),
    ...marks.filter((i) => i > 0).map((i) => (probability(scores[i - 1]) + probability(scores[i])) / 2),
  ]);
  const above = thresholds.map((cut) => firstWhere(scores.length, (i) => probability(scores[i]) <= cut));
  const counts = (running: Float64Array) => above.map((count) => (count === 0 ? 0 : running[count - 1]));

  type Point = [number, number];
  return {
    roc: positives && negatives ? [[0, 0], ...marks.map((i): Point => [falsePositives[i] / negatives, recall(i)])] : [],
    precisionRecall: positives ? [[0, precision(0)], ...marks.map((i): Point => [recall(i), precision(i)])] : [],
    cuts: { thresholds, truePositives: counts(truePositives), falsePositives: counts(falsePositives) },
    positives,
    negatives,
  };
}

/** Every hundredth of each class, and ever closer towards both ends, where a rare class's thresholds lie. */
function landmarks({ scores: { length }, truePositives, falsePositives }: Ranking): number[] {
  if (length <= WHOLE_CURVE) return Array.from({ length }, (_, i) => i);
  const marks: number[] = [];
  for (const running of [truePositives, falsePositives]) {
    for (let step = 1; step <= STEPS; step++) {
      const reached = firstWhere(length, (i) => running[i] >= (step / STEPS) * running[length - 1]);
      // With the entry before it, so that a jump is drawn as a jump.
      marks.push(reached);
      if (reached > 0 && running[reached] - running[reached - 1] > running[length - 1] / (2 * STEPS)) {
        marks.push(reached - 1);
      }
    }
  }
  for (let i = 0; i < length / 10; i = Math.floor(i * GROWTH) + 1) marks.push(i, length - 1 - i);
  return rising(marks);
}

const rising = (values: number[]): number[] =>
  Array.from(Float64Array.from(values).sort()).filter((value, i, sorted) => i === 0 || value !== sorted[i - 1]);
