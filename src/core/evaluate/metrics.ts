// How good some predictions are. A weight of k counts as k rows, and equal scores are ties. No score may be NaN.
import type { Predictions } from '../fit/fit';
import { sigmoid } from '../math/logistic';
import type { Evaluation } from '../report';
import type { Task, Team } from '../team';
import { curvesOf, type Curves } from './curves';
import { areaUnderRoc, averagePrecision, rank } from './ranking';
import { calibrationOf, tally } from './tally';

/** `predictions` has at least one row. Of two classes, the event is predicted above `threshold`. */
export function evaluate(team: Team, predictions: Predictions, classes: string[], threshold: number): Evaluation {
  const sums = tally(team, predictions, threshold);
  const ranked = rankClasses(team, predictions, sums.normalisers, threshold);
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
  const normalisers = predictions.classes === 2 ? null : tally(team, predictions, 0).normalisers;
  return meanAuc(rankClasses(team, predictions, normalisers, null));
}

/** Over the classes that have one. */
export function meanAuc(classes: { auc: number | null }[]): number | null {
  const areas = classes.map(({ auc }) => auc).filter((area) => area !== null);
  return areas.length > 0 ? sum(areas) / areas.length : null;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Without a threshold, only the area is wanted. */
type Input = Omit<Predictions, 'rows'> & { normalisers: Float64Array | null; threshold: number | null };
type Ranked = ReturnType<typeof areaUnderRoc> & { details: (Curves & { averagePrecision: number | null }) | null };

function rankClasses(
  team: Team,
  predictions: Predictions,
  normalisers: Input['normalisers'],
  threshold: number | null,
) {
  const { labels, weights, classes, scores } = predictions;
  return team.map(rankTask, { labels, weights, classes, scores, normalisers, threshold }, classes === 2 ? 1 : classes);
}

export const rankTask: Task<Input, Ranked> = {
  name: 'rank',
  run(team, input, part) {
    const two = input.classes === 2;
    const ranking = two ? rank(team, input.scores, input, 1) : rank(team, logProbabilities(input, part), input, part);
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

function logProbabilities({ labels: { length }, scores, normalisers }: Input, k: number): Float64Array {
  const values = k === 0 ? new Float64Array(length) : scores.slice((k - 1) * length, k * length);
  for (let i = 0; i < length; i++) values[i] -= normalisers![i];
  return values;
}
