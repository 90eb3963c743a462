// How much of a class is found by taking the rows with the highest probabilities first.
import type { Gains } from '../results/study';
import type { Ranking } from './ranking';

const PARTS = 10;

/** Rows that tie across the edge of a tenth are shared in proportion, so the order of the file changes nothing. */
export function gainsOf({ truePositives, falsePositives, positives, negatives }: Ranking): Omit<Gains, 'label'> {
  const total = positives + negatives;
  const captured: number[] = [];
  let [ks, ksDepth, depthBefore, foundBefore] = [0, 0, 0, 0];
  for (let i = 0; i < truePositives.length; i++) {
    const depth = (truePositives[i] + falsePositives[i]) / total;
    const found = truePositives[i] / positives;
    for (let edge = (captured.length + 1) / PARTS; edge <= depth; edge = (captured.length + 1) / PARTS)
      captured.push(foundBefore + ((found - foundBefore) * (edge - depthBefore)) / (depth - depthBefore));
    const gap = Math.abs(found - falsePositives[i] / negatives);
    if (gap > ks) [ks, ksDepth] = [gap, depth];
    depthBefore = depth;
    foundBefore = found;
  }
  return { total, events: positives, captured, ks, ksDepth };
}
