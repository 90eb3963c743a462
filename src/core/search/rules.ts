// Fits a draft's rules, one at a time, each by a Newton step.
import { fillShares } from './cuts';
import type { Cut, Draft } from './draft';
import type { Workspace } from './workspace';

/** The prior variance of every rule. It is small, so that a strong pattern takes several rules and a chance one does little harm. */
export const RULE_VARIANCE = 0.08;

/** Works out how far the product of some cuts holds for each of the first `rows`, at the place of the rule with this number. */
export function placeRule(work: Workspace, rule: number, cuts: Cut[], rows = work.length): void {
  const { call, bytes, table, bins, subject } = work;
  const shares = work.sharesOf(rule);
  bytes.fill(255, shares, shares + rows);
  for (const cut of cuts) {
    const axis = subject.axes[cut.axis];
    fillShares(table, cut, axis);
    call.narrowShares(shares, bins[cut.axis], table.byteOffset, axis.size, rows);
  }
}

export function moveByRule(work: Workspace, rule: number, vector: number, step: number, shift = 0): void {
  const { call, scores, slopes, bends, length } = work;
  call.moveByShare(
    work.sharesOf(rule),
    step,
    shift,
    scores[vector].byteOffset,
    slopes.byteOffset,
    bends.byteOffset,
    length,
  );
}

/**
 * Moves one vector's coefficient of a rule, and the intercept so that the mean score stays. `totalBend` is the sum of all
 * the rows' bends. Returns the log-likelihood gained.
 */
export function stepRule(work: Workspace, draft: Draft, rule: number, vector: number, totalBend: number): number {
  const { call, slopes, bends, learned, histogram: sums } = work;
  const { coefficients } = draft.rules[rule];
  call.sumByShare(work.sharesOf(rule), slopes.byteOffset, bends.byteOffset, learned, sums.byteOffset);
  const mean = sums[1] / totalBend;
  const bend = Math.max(0, sums[2] - mean * sums[1]);
  const step = (sums[0] - coefficients[vector] / RULE_VARIANCE) / (bend + 1 / RULE_VARIANCE);
  coefficients[vector] += step;
  draft.intercepts[vector] -= step * mean;
  moveByRule(work, rule, vector, step, -step * mean);
  return step * (sums[0] - (step * bend) / 2);
}

export function totalBendOf({ bends, learned }: Workspace): number {
  let total = 0;
  for (let i = 0; i < learned; i++) total += bends[i];
  return total;
}
