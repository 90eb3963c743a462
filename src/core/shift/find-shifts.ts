// Which columns and probabilities of some new rows are spread otherwise than in training.
//
// The population stability index is Σ (q − p) ln(q / p), over the shares p and q of each bin. Two samples of one
// population, with n and m rows in B bins, have an index near (B − 1)(1/n + 1/m) by chance (Yurdakul and Naranjo, 2020).
// So a shift must be large after that is taken off, and too large for chance among all the things compared.
import type { RowScores } from '../family/family';
import { thinSample } from '../kernels/sample';
import { chiSquaredPValue } from '../math/distributions';
import { sum } from '../math/vector';
import type { ColumnBinding } from '../prediction/cells';
import type { Model } from '../results/model';
import type { Spread, TrainingShares } from '../results/training-shares';
import { probabilitiesAt, valuesOn, weighBins } from './bins';

/** Fewer rows have no spread to speak of. */
export const LEAST_ROWS = 30;
const MOST_ROWS = 20_000;
/** The customary limits of the index. */
const MODERATE = 0.1;
const MAJOR = 0.25;
/** Roughly the chance that a file from the training population is said to differ. */
const FALSE_ALARMS = 0.0001;

export interface Shift {
  spread: Spread;
  /** Null for a class's probability. */
  binding: ColumnBinding | null;
  index: number;
  major: boolean;
  /** The share of each bin. */
  before: number[];
  now: number[];
}

/** Shares, with the number of independent rows that they are worth. */
interface Observed {
  shares: number[];
  cases: number;
}

/** An empty bin counts as half a row, or the index would be infinite. */
export function stabilityIndex(before: Observed, now: Observed): number {
  return before.shares.reduce((index, share, bin) => {
    const other = now.shares[bin];
    const p = share || Math.min(other, 0.5 / before.cases);
    const q = other || Math.min(share, 0.5 / now.cases);
    return p === q ? index : index + (q - p) * Math.log(q / p);
  }, 0);
}

/** The likelihood-ratio statistic for equal shares. Unlike the index, it keeps near χ² where some bins are almost empty. */
function likelihoodRatio(both: Observed[]): number {
  const cases = both[0].cases + both[1].cases;
  let statistic = 0;
  both[0].shares.forEach((_, bin) => {
    const pooled = (both[0].cases * both[0].shares[bin] + both[1].cases * both[1].shares[bin]) / cases;
    for (const { shares, cases: own } of both) {
      if (shares[bin] > 0) statistic += 2 * own * shares[bin] * Math.log(shares[bin] / pooled);
    }
  });
  return statistic;
}

/** Where only a share of the rows is picked, only that share of a row's companions comes with it. */
export const rowsPerCaseAmong = (rowsPerCase: number, share: number): number => 1 + (rowsPerCase - 1) * share;

function sharesOf(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Null unless the counts differ from every view of the training rows. Of those, it is the nearest that counts. */
function shiftOf({ views, rowsPerCase }: TrainingShares, spread: Spread, counts: number[], comparisons: number) {
  const rows = sum(counts);
  if (rows < LEAST_ROWS) return null;
  const now = { shares: sharesOf(counts), cases: rows / rowsPerCase };
  const shifts = views.map(({ cases }, view) => {
    const before = { shares: sharesOf(spread.shares[view]), cases };
    const degreesOfFreedom = counts.filter((count, bin) => count + before.shares[bin] > 0).length - 1;
    const index = stabilityIndex(before, now);
    const excess = index - degreesOfFreedom * (1 / cases + 1 / now.cases);
    const pValue = chiSquaredPValue(likelihoodRatio([before, now]), degreesOfFreedom);
    const real = excess >= MODERATE && pValue < FALSE_ALARMS / comparisons;
    return real ? { spread, index, major: excess >= MAJOR, before: before.shares, now: now.shares } : null;
  });
  return shifts.reduce((nearest, shift) => nearest && shift && (shift.index < nearest.index ? shift : nearest));
}

/** Largest first. `scores` are those of `rows`, and only rows that have one are compared, as in training. */
export function findShifts(model: Model, bindings: ColumnBinding[], rows: Int32Array, scores: RowScores): Shift[] {
  const { training, recipe } = model;
  if (!training) return [];
  const all = rows.map((_, position) => position).filter((position) => !Number.isNaN(scores.scores[position]));
  const positions = thinSample({ rows: all, weights: null, total: all.length }, MOST_ROWS).rows;
  const picked = positions.map((position) => rows[position]);
  const comparisons = training.columns.length + training.probabilities.length;
  const thinned = { ...training, rowsPerCase: rowsPerCaseAmong(training.rowsPerCase, picked.length / all.length) };
  const shifts: Shift[] = [];
  function compare(spread: Spread, counts: number[], binding: ColumnBinding | null) {
    const shift = shiftOf(thinned, spread, counts, comparisons);
    if (shift) shifts.push({ ...shift, binding });
  }

  const spreads = new Map(training.columns.map((spread) => [spread.name, spread]));
  bindings.forEach((binding, position) => {
    const input = recipe.inputs[position];
    const spread = spreads.get(input.name);
    if (!spread || 'edges' in spread !== (input.kind === 'number')) return;
    const counts = weighBins(spread, valuesOn(input, binding.cells, picked), null, input);
    // Training that left out incomplete rows cannot say how many cells were missing.
    compare(spread, input.fill === null ? counts.with(-1, 0) : counts, binding);
  });
  const probabilities = training.probabilities.length > 0 ? probabilitiesAt(model, scores, positions) : null;
  for (const spread of training.probabilities) {
    const values = probabilities?.get(spread.name);
    if (values) compare(spread, weighBins(spread, values, null), null);
  }
  return shifts.sort((a, b) => b.index - a.index);
}
