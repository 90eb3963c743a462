// The figures that are sums over rows: log loss, Brier score, confusion matrix and calibration.
import type { Predictions } from '../../fit/fit';
import { sigmoid, softmax, softplus } from '../../math/logistic';
import { sharedFloats } from '../../math/shared';
import { addScaled } from '../../math/vector';
import type { ClassCurves } from '../../report';
import type { Task, Team } from '../../team';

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
  /** For three or more classes, as [class × rows + position]. They rank rows whose probabilities round to 0 or 1. */
  logProbabilities: Float64Array;
}

type Input = Omit<Predictions, 'rows'> & { threshold: number; logProbabilities: Float64Array };

export function tally(team: Team, { labels, weights, classes, scores }: Predictions, threshold: number): Tally {
  const logProbabilities = sharedFloats(classes > 2 ? classes * labels.length : 0);
  const input = { labels, weights, classes, scores, threshold, logProbabilities };
  const [total, ...rest] = team.map(tallyTask, input, Math.max(1, Math.ceil(labels.length / partRows(classes))));
  for (const part of rest) {
    total.loss += part.loss;
    total.squares += part.squares;
    addScaled(total.confusion, 1, part.confusion);
    addScaled(total.cells, 1, part.cells);
  }
  return { ...total, logProbabilities };
}

const partRows = (classes: number): number => (classes === 2 ? 2 * PART_ROWS : PART_ROWS);

export const tallyTask: Task<Input, Sums> = {
  name: 'tally',
  run(_, input, part) {
    const size = partRows(input.classes);
    const to = Math.min(input.labels.length, (part + 1) * size);
    return (input.classes === 2 ? tallyTwo : tallyMany)(input, part * size, to);
  },
};

function addToCell(cells: Float64Array, curve: number, score: number, weight: number, p: number, y: number): void {
  const place = score * CELLS_PER_UNIT + CELLS / 2;
  const at = 3 * (curve * CELLS + (place >= CELLS ? CELLS - 1 : place > 0 ? place | 0 : 0));
  cells[at] += weight;
  cells[at + 1] += weight * p;
  cells[at + 2] += weight * y;
}

function tallyTwo({ labels, weights, scores, threshold }: Input, from: number, to: number): Sums {
  const confusion = new Float64Array(4);
  const cells = new Float64Array(3 * CELLS);
  let loss = 0;
  let squares = 0;
  let likelihood = 1;
  for (let i = from; i < to; i++) {
    const weight = weights === null ? 1 : weights[i];
    const y = labels[i];
    const p = sigmoid(scores[i]);
    const miss = Math.abs(y - p);
    squares += weight * miss * miss;
    confusion[2 * y + +(p > threshold)] += weight;
    addToCell(cells, 0, scores[i], weight, p, y);
    // One logarithm serves the product of many rows, but for a bad miss, where 1 − miss has lost its digits.
    if (weight !== 1 || miss > 0.99) loss += weight * softplus((1 - 2 * y) * scores[i]);
    else if ((likelihood *= 1 - miss) < 1e-200) {
      loss -= Math.log(likelihood);
      likelihood = 1;
    }
  }
  return { loss: loss - Math.log(likelihood), squares, confusion, cells };
}

function tallyMany({ labels, weights, classes, scores, logProbabilities }: Input, from: number, to: number): Sums {
  const confusion = new Float64Array(classes * classes);
  const cells = new Float64Array(3 * CELLS * classes);
  const probabilities = new Float64Array(classes);
  let loss = 0;
  let squares = 0;
  for (let i = from; i < to; i++) {
    const weight = weights === null ? 1 : weights[i];
    const normaliser = softmax(scores, i, labels.length, probabilities);
    let predicted = 0;
    for (let k = 0; k < classes; k++) {
      const score = k === 0 ? 0 : scores[(k - 1) * labels.length + i];
      const logProbability = probabilities[k] < 0.999 ? score - normaliser : Math.log1p(-restOf(probabilities, k));
      logProbabilities[k * labels.length + i] = logProbability;
      const y = +(labels[i] === k);
      if (y) loss -= weight * logProbability;
      if (probabilities[k] > probabilities[predicted]) predicted = k;
      squares += weight * (probabilities[k] - y) * (probabilities[k] - y);
      addToCell(cells, k, logProbability, weight, probabilities[k], y);
    }
    confusion[labels[i] * classes + predicted] += weight;
  }
  return { loss, squares, confusion, cells };
}

/** 1 − probabilities[k], with all its digits. */
function restOf(probabilities: Float64Array, k: number): number {
  let rest = 0;
  for (let other = 0; other < probabilities.length; other++) if (other !== k) rest += probabilities[other];
  return rest;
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
