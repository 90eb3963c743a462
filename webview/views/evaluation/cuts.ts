// What a threshold does, read from the exact counts that the report holds for each of its cuts.
import type { ClassCurves } from '../../../src/core/results/report';
import { nearest } from '../../../src/core/results/threshold';

export type Counts = Pick<ClassCurves, 'cuts' | 'positives' | 'negatives'>;

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

function outcome({ cuts, positives, negatives }: Counts, at: number) {
  const truePositives = cuts.truePositives[at];
  const falsePositives = cuts.falsePositives[at];
  const falseNegatives = positives - truePositives;
  const trueNegatives = negatives - falsePositives;
  return {
    threshold: cuts.thresholds[at],
    truePositives,
    falsePositives,
    falseNegatives,
    trueNegatives,
    precision: ratio(truePositives, truePositives + falsePositives),
    recall: ratio(truePositives, positives),
    specificity: ratio(trueNegatives, negatives),
    f1: ratio(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives),
  };
}

export type Outcome = ReturnType<typeof outcome>;
export type Merit = (outcome: Outcome) => number;

export const outcomeAt = (counts: Counts, threshold: number) =>
  outcome(counts, nearest(counts.cuts.thresholds, threshold));

export const f1: Merit = (outcome) => outcome.f1 ?? 0;
export const youden: Merit = ({ recall, specificity }) => (recall ?? 0) + (specificity ?? 0) - 1;
export const saving =
  (falseAlarm: number, miss: number): Merit =>
  (outcome) =>
    -(falseAlarm * outcome.falsePositives + miss * outcome.falseNegatives);

/** Neighbouring cuts often tie. The middle one of them is the furthest from the rows on either side. */
export function bestThreshold(counts: Counts, merit: Merit): number {
  const merits = counts.cuts.thresholds.map((_, at) => merit(outcome(counts, at)));
  const first = merits.indexOf(Math.max(...merits));
  let last = first;
  while (merits[last + 1] === merits[first]) last++;
  return counts.cuts.thresholds[(first + last) >> 1];
}

/** The share of each class in equal bins of probability. A bin holds its upper edge, and the first holds 0 too. */
export function spread(counts: Counts, bins: number): { edges: number[]; positives: number[]; negatives: number[] } {
  const edges = Array.from({ length: bins + 1 }, (_, at) => at / bins);
  const outcomes = edges.slice(1).map((edge) => outcomeAt(counts, edge));
  const shares = (above: number[], total: number) =>
    above.map((value, at) => ratio((above[at - 1] ?? total) - value, total) ?? 0);
  return {
    edges,
    positives: shares(
      outcomes.map((outcome) => outcome.truePositives),
      counts.positives,
    ),
    negatives: shares(
      outcomes.map((outcome) => outcome.falsePositives),
      counts.negatives,
    ),
  };
}
