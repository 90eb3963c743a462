// How good some predictions are. A weight of k counts as k rows, and equal scores are ties. No score may be NaN.
import type { Predictions } from '../../fit/fit';
import { sigmoid } from '../../math/logistic';
import type { Evaluation } from '../../report';
import type { Task, Team } from '../../team';
import { curvesOf, type Curves } from './curves';
import { areaUnderRoc, averagePrecision, rank } from './ranking';
import { calibrationOf, tally, type Tally } from './tally';

/** `predictions` has at least one row. Of two classes, the event is predicted above `threshold`. */
export function evaluate(team: Team, predictions: Predictions, classes: string[], threshold: number): Evaluation {
  const sums = tally(team, predictions, threshold);
  const ranked = rankClasses(team, predictions, threshold, sums);
  const confusion = classes.map((_, k) =>
    Array.from(sums.confusion.subarray(k * classes.length, (k + 1) * classes.length)),
  );
  const counts = confusion.map(sum);
  const total = sum(counts);
  const two = classes.length === 2;
  return {
    scores: {
      logLoss: sums.loss / total,
      auc: meanAuc(ranked),
      aucInterval: two ? ranked[0].aucInterval : null,
      brier: sums.squares / total,
      accuracy: sum(confusion.map((row, k) => row[k])) / total,
      baselineAccuracy: Math.max(...counts) / total,
      baselineLogLoss: sum(counts.map((count) => (count > 0 ? count * Math.log(total / count) : 0))) / total,
    },
    curves: ranked.map(({ auc, details }, curve) => ({
      label: classes[two ? 1 : curve],
      auc,
      ...details!,
      calibration: calibrationOf(sums, curve, total),
    })),
    confusion,
  };
}

/** For three or more classes, the mean of each class's AUC against the rest. Null if only one class occurs. */
export function auc(team: Team, predictions: Predictions): number | null {
  return meanAuc(rankClasses(team, predictions, null));
}

/** Over the classes that have one. */
export function meanAuc(classes: { auc: number | null }[]): number | null {
  const areas = classes.map(({ auc }) => auc).filter((area) => area !== null);
  return areas.length > 0 ? sum(areas) / areas.length : null;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** `scores` has a run of rows for each curve. Without a threshold, only the area is wanted. */
type Input = Omit<Predictions, 'rows'> & { threshold: number | null };
type Ranked = ReturnType<typeof areaUnderRoc> & { details: (Curves & { averagePrecision: number | null }) | null };

function rankClasses(team: Team, predictions: Predictions, threshold: number | null, sums?: Tally): Ranked[] {
  const { labels, weights, classes } = predictions;
  const scores = classes === 2 ? predictions.scores : (sums ?? tally(team, predictions, 0)).logProbabilities;
  return team.map(rankTask, { labels, weights, classes, scores, threshold }, classes === 2 ? 1 : classes);
}

export const rankTask: Task<Input, Ranked> = {
  name: 'rank',
  run(team, input, part) {
    const two = input.classes === 2;
    const { length } = input.labels;
    const ranking = rank(team, input.scores.subarray(part * length, (part + 1) * length), input, two ? 1 : part);
    const details =
      input.threshold === null
        ? null
        : {
            averagePrecision: averagePrecision(ranking),
            ...curvesOf(ranking, two ? sigmoid : Math.exp, input.threshold),
          };
    return { ...areaUnderRoc(ranking), details };
  },
};
