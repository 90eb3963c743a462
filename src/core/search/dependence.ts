// Rows of one group, or with unequal weights, tell less than as many independent cases. The search would otherwise take
// each group's quirks for a pattern.
import { random } from '../math/random';
import { hasLevels } from './shapes';
import { sumByBin, type Workspace } from './workspace';

/**
 * The design effect of an axis: the variance of its score, from the sums within groups, over that for independent cases.
 * The workspace must hold the slopes of the intercepts alone.
 */
export function dependenceOf(work: Workspace, axis: number): number {
  const { subject, learning, slopes, bends, histogram } = work;
  const { groups, sampled, axes } = subject;
  if (!groups && !sampled) return 1;
  const { bins, size } = axes[axis];
  sumByBin(work, axis);

  // Levels have no order, so any contrast among them will do.
  const next = random(axis);
  const contrast = Array.from({ length: size }, (_, bin) => (hasLevels(axes[axis]) ? next() : bin));
  const meanOf = (of: (value: number) => number) =>
    contrast.reduce((total, value, bin) => total + of(value) * histogram[2 * bin + 1], 0);
  const centre = meanOf((value) => value) / meanOf(() => 1);
  const independent = meanOf((value) => (value - centre) ** 2);

  const sums = new Float64Array(groups?.count ?? learning.rows.length);
  learning.rows.forEach((row, i) => {
    const bin = bins[row];
    const unexplained = slopes[i] - (bends[i] * histogram[2 * bin]) / histogram[2 * bin + 1];
    sums[groups?.codes[row] ?? i] += unexplained * (contrast[bin] - centre);
  });
  return Math.max(1, sums.reduce((total, part) => total + part ** 2, 0) / independent || 1);
}
