// The figures that are sums over rows: log loss, Brier score, confusion matrix and calibration.
import { familyOf } from '../family/response';
import { sharedFloats } from '../math/shared';
import { addScaled } from '../math/vector';
import type { ClassCurves } from '../results/report';
import type { Task, Team } from '../team';
import type { Predictions } from './predictions';

const PART_ROWS = 1 << 16;
/** Calibration is summed in narrow cells of score, which are then joined into bins of about equal weight. */
const CELLS = 2048;
const CELLS_PER_UNIT = 64;
const BINS = 10;

interface Sums {
  loss: number;
  squares: number;
  /** [true class × classes + predicted class] */
  confusion: Float64Array;
  /** For each curve and cell: the weight, and the weighted sums of the probability and of the outcome. */
  cells: Float64Array;
}

export interface Tally extends Sums {
  /** For each reported class, a number that rises with its probability, as [curve × rows + position]. */
  ranks: Float64Array;
}

type Input = Omit<Predictions, 'rows'> & { threshold: number; ranks: Float64Array };

export function tally(team: Team, predictions: Predictions, threshold: number): Tally {
  const { labels, weights, family, classes, scores } = predictions;
  const ranks = sharedFloats(familyOf(predictions).reported.length * labels.length);
  const input = { labels, weights, family, classes, scores, threshold, ranks };
  const [total, ...rest] = team.map(tallyTask, input, Math.max(1, Math.ceil(labels.length / PART_ROWS)));
  for (const part of rest) {
    total.loss += part.loss;
    total.squares += part.squares;
    addScaled(total.confusion, 1, part.confusion);
    addScaled(total.cells, 1, part.cells);
  }
  return { ...total, ranks };
}

export const tallyTask: Task<Input, Sums> = {
  name: 'tally',
  run: (_, input, part) => tallyRows(input, part * PART_ROWS, Math.min(input.labels.length, (part + 1) * PART_ROWS)),
};

function addToCell(cells: Float64Array, curve: number, score: number, weight: number, p: number, y: number): void {
  const place = score * CELLS_PER_UNIT + CELLS / 2;
  const at = 3 * (curve * CELLS + (place >= CELLS ? CELLS - 1 : place > 0 ? place | 0 : 0));
  cells[at] += weight;
  cells[at + 1] += weight * p;
  cells[at + 2] += weight * y;
}

function tallyRows(input: Input, from: number, to: number): Sums {
  const { labels, weights, classes, threshold, ranks } = input;
  const family = familyOf(input);
  const { reported } = family;
  const scores = { scores: input.scores, rows: labels.length };
  const confusion = new Float64Array(classes * classes);
  const cells = new Float64Array(3 * CELLS * reported.length);
  const probabilities = new Float64Array(classes);
  let loss = 0;
  let squares = 0;
  let likelihood = 1;
  for (let i = from; i < to; i++) {
    const weight = weights === null ? 1 : weights[i];
    const label = labels[i];
    family.probabilities(scores, i, probabilities);
    confusion[label * classes + family.decide(probabilities, threshold)] += weight;
    for (let curve = 0; curve < reported.length; curve++) {
      const p = probabilities[reported[curve]];
      const y = +(label === reported[curve]);
      const rank = (ranks[curve * labels.length + i] = family.rank(scores, i, probabilities, reported[curve]));
      squares += weight * (p - y) * (p - y);
      addToCell(cells, curve, rank, weight, p, y);
    }
    // One logarithm serves the product of many rows' probabilities, but a tiny one could make that underflow.
    if (weight !== 1 || probabilities[label] < 1e-50) loss += weight * family.loss(scores, i, label);
    else if ((likelihood *= probabilities[label]) < 1e-200) {
      loss -= Math.log(likelihood);
      likelihood = 1;
    }
  }
  return { loss: loss - Math.log(likelihood), squares, confusion, cells };
}

/** At most ten bins of about equal weight. Each cell joins the tenth of the weight in which its middle lies. */
export function calibrationOf({ cells }: Tally, curve: number, total: number): ClassCurves['calibration'] {
  const bins = Array.from({ length: BINS }, () => ({ predicted: 0, observed: 0, count: 0 }));
  for (let at = 3 * curve * CELLS, before = 0; at < 3 * (curve + 1) * CELLS; before += cells[at], at += 3) {
    const bin = bins[Math.min(BINS - 1, Math.floor((BINS * (before + cells[at] / 2)) / total))];
    bin.count += cells[at];
    bin.predicted += cells[at + 1];
    bin.observed += cells[at + 2];
  }
  return bins
    .filter(({ count }) => count > 0)
    .map(({ predicted, observed, count }) => ({ predicted: predicted / count, observed: observed / count, count }));
}
