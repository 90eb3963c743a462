// How good some predictions are. A weight of k counts as k rows, and equal scores are ties. No score may be NaN.
import { familyOf } from '../family/response';
import { sum } from '../math/vector';
import type { Evaluation } from '../results/report';
import type { Task, Team } from '../team';
import { curvesOf, type Curves } from './curves';
import type { Predictions } from './predictions';
import { areaUnderRoc, averagePrecision, nonEventPrecision, rank } from './ranking';
import { calibrationOf, tally } from './tally';

/** `predictions` has at least one row. Of two classes, the event is predicted above `threshold`. */
export function evaluate(team: Team, predictions: Predictions, classes: string[], threshold: number): Evaluation {
  const sums = tally(team, predictions, threshold);
  const ranked = rankClasses(team, predictions, sums.ranks, threshold);
  const confusion = classes.map((_, k) =>
    Array.from(sums.confusion.subarray(k * classes.length, (k + 1) * classes.length)),
  );
  const counts = confusion.map(sum);
  const total = sum(counts);
  const { reported, event } = familyOf(predictions);
  const [precision, otherPrecision] = [ranked[0].details!.averagePrecision, ranked[0].nonEventPrecision];
  return {
    scores: {
      logLoss: sums.loss / total,
      auc: meanAuc(ranked),
      // A mean of several areas has no interval.
      aucInterval: ranked.length === 1 ? ranked[0].aucInterval : null,
      brier: sums.squares / total,
      accuracy: sum(confusion.map((row, k) => row[k])) / total,
      baselineAccuracy: Math.max(...counts) / total,
      baselineLogLoss: sum(counts.map((count) => (count > 0 ? count * Math.log(total / count) : 0))) / total,
      ...(event !== null &&
        precision !== null &&
        otherPrecision !== null && {
          averagePrecision: precision,
          nonEventPrecision: otherPrecision,
          eventShare: counts[event] / total,
        }),
    },
    curves: ranked.map(({ auc, details }, curve) => ({
      label: classes[reported[curve]],
      auc,
      ...details!,
      calibration: calibrationOf(sums, curve, total),
    })),
    confusion,
  };
}

/** The mean of each reported class's AUC against the rest. Null if only one class occurs. */
export function auc(team: Team, predictions: Predictions, sums = tally(team, predictions, 0)): number | null {
  return meanAuc(rankClasses(team, predictions, sums.ranks, null));
}

/** Over the classes that have one. */
export function meanAuc(classes: { auc: number | null }[]): number | null {
  const areas = classes.map(({ auc }) => auc).filter((area) => area !== null);
  return areas.length > 0 ? sum(areas) / areas.length : null;
}

/** `ranks` has a run of rows for each curve. Without a threshold, only the area is wanted. */
type Input = Omit<Predictions, 'rows' | 'scores'> & { ranks: Float64Array; threshold: number | null };
type Ranked = ReturnType<typeof areaUnderRoc> & {
  details: (Curves & { averagePrecision: number | null }) | null;
  nonEventPrecision: number | null;
};

function rankClasses(team: Team, predictions: Predictions, ranks: Float64Array, threshold: number | null): Ranked[] {
  const { labels, weights, family, classes } = predictions;
  return team.map(rankTask, { labels, weights, family, classes, ranks, threshold }, ranks.length / labels.length);
}

export const rankTask: Task<Input, Ranked> = {
  name: 'rank',
  run(team, input, curve) {
    const { reported, probabilityAtRank } = familyOf(input);
    const { length } = input.labels;
    const ranking = rank(team, input.ranks.subarray(curve * length, (curve + 1) * length), input, reported[curve]);
    const details =
      input.threshold === null
        ? null
        : { averagePrecision: averagePrecision(ranking), ...curvesOf(ranking, probabilityAtRank, input.threshold) };
    return { ...areaUnderRoc(ranking), details, nonEventPrecision: details && nonEventPrecision(ranking) };
  },
};
