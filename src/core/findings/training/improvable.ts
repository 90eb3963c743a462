// A quick look for what a poor model misses. Each column is cut into four bins, and each pair of columns into their cells.
// One half of the held-out rows chooses the cells in which the predictions are furthest off, and says by how much. The
// other half shows what that correction gains, so the choice among many pairs cannot flatter it. Then they change places.
import type { Family } from '../../family/family';
import { familyOf } from '../../family/response';
import { isPenalised } from '../../fit/plan';
import { list, significant } from '../../format';
import { thinSample } from '../../kernels/sample';
import { groupBy } from '../../math/group-by';
import { random } from '../../math/random';
import { sum } from '../../math/vector';
import type { Predictions } from '../../metrics/predictions';
import { isSearched } from '../../options/searched';
import type { Finding } from '../../results/finding';
import type { Model } from '../../results/model';
import type { InputColumn, Selection } from '../../selection/selection';
import type { Outcome } from '../evidence';
import { onHeaders } from '../marks';

/** A model is poor if its held-out log loss is above this share of the intercept's. */
const POOR = 0.7;
/** A gain is large if it is this share of the loss, and so many standard errors. */
const LARGE = { share: 0.1, errors: 3.5 };
const BINS = 4;
const CELLS = BINS * BINS;
const MOST_ROWS = 1000;
const ROWS_FOR_EDGES = 100;
/** Bounds the cost: pairs of columns × reported classes. It allows 32 columns where one class is reported. */
const MOST_PAIRS = 512;
/** Every cell starts with so many rows of each class that were predicted rightly. */
const PRIOR_ROWS = 1;
/** A column is the whole pattern if it has this share of the best pair's misfit. */
const BY_ITSELF = 0.7;

/** Some held-out rows. */
interface Half {
  labels: number[];
  weights: number[];
  /** The group, or the row of the file, that each belongs to. None is in both halves. */
  units: number[];
  probabilities: number[][];
  /** For each column, each row's bin. */
  bins: Uint8Array[];
}

/** Positions of two columns. They are equal for a column by itself. */
type Pair = [number, number];

/** A number is cut at its quartiles. A category's commonest levels have a bin each, and the others share the last. */
function binner(column: InputColumn, rows: number[]): (row: number) => number {
  if (column.kind === 'category') {
    const levels = [...groupBy(rows, (row) => column.codes[row])].sort(([, a], [, b]) => b.length - a.length);
    const bins = new Map(levels.slice(0, BINS - 1).map(([code], bin) => [code, bin]));
    return (row) => bins.get(column.codes[row]) ?? BINS - 1;
  }
  const { values } = column;
  const sorted = Float64Array.from(rows.map((row) => values[row]).filter((value) => !Number.isNaN(value))).sort();
  // Nothing lies above the greatest value, which may be the commonest.
  const last = sorted.indexOf(sorted.at(-1)!) - 1;
  const [low, middle, high] = [1, 2, 3].map(
    (edge) => sorted[Math.min(last, Math.floor((edge * sorted.length) / BINS))],
  );
  return (row) => +(values[row] > low) + +(values[row] > middle) + +(values[row] > high);
}

function halvesOf({ groups, source, sample }: Selection, columns: InputColumn[], heldOut: Predictions): Half[] {
  const family = familyOf(heldOut);
  const scores = { scores: heldOut.scores, rows: heldOut.rows.length };
  const unitAt = (position: number) =>
    (groups?.codes ?? source?.rows)?.[heldOut.rows[position]] ?? heldOut.rows[position];
  const next = random(1);
  const count = Math.min(MOST_ROWS, scores.rows);
  const positions = Array.from({ length: count }, (_, i) =>
    count < scores.rows ? Math.floor(((i + next()) * scores.rows) / count) : i,
  );
  const few = [...thinSample(sample, ROWS_FOR_EDGES).rows];
  const binners = columns.map((column) => binner(column, few));
  const byUnit = [...groupBy(positions, unitAt).values()];
  return [0, 1].map((side) => {
    const own = byUnit.filter((_, at) => at % 2 === side).flat();
    const rows = own.map((position) => heldOut.rows[position]);
    return {
      labels: own.map((position) => heldOut.labels[position]),
      weights: own.map((position) => heldOut.weights?.[position] ?? 1),
      units: own.map(unitAt),
      probabilities: own.map((position) => {
        const probabilities = Array<number>(family.classes).fill(0);
        family.probabilities(scores, position, probabilities);
        return probabilities;
      }),
      bins: binners.map((binOf) => new Uint8Array(rows.map(binOf))),
    };
  });
}

/** Σ (observed − expected)² / weight, over the cells. */
function misfit(first: Uint8Array, second: Uint8Array, errors: Float64Array, weights: Float64Array): number {
  const totals = new Float64Array(2 * CELLS);
  for (let i = 0; i < errors.length; i++) {
    const cell = 2 * (BINS * first[i] + second[i]);
    totals[cell] += errors[i];
    totals[cell + 1] += weights[i];
  }
  let all = 0;
  for (let cell = 0; cell < 2 * CELLS; cell += 2) if (totals[cell + 1] > 0) all += totals[cell] ** 2 / totals[cell + 1];
  return all;
}

function worstFitted({ labels, weights, probabilities, bins }: Half, reported: number[]): Pair {
  const counts = new Float64Array(weights);
  const errors = reported.map((k) => counts.map((weight, i) => weight * (+(labels[i] === k) - probabilities[i][k])));
  const misfitOf = (a: number, b: number) =>
    errors.reduce((all, own) => all + misfit(bins[a], bins[b], own, counts), 0);
  let worst = { pair: [0, 0] as Pair, size: 0 };
  for (let a = 0; a < bins.length; a++) {
    for (let b = a + 1; b < bins.length; b++) {
      const size = misfitOf(a, b);
      if (size > worst.size) worst = { pair: [a, b], size };
    }
  }
  const alone = worst.pair.find((column) => misfitOf(column, column) >= BY_ITSELF * worst.size);
  return alone === undefined ? worst.pair : [alone, alone];
}

/** By how much each judging row's loss falls, if each class's probability is scaled by its cell's observed / expected. */
function gains(learning: Half, judging: Half, [a, b]: Pair, classes: number): number[] {
  const cellOf = ({ bins }: Half, i: number) => classes * (BINS * bins[a][i] + bins[b][i]);
  const prior = (PRIOR_ROWS * sum(learning.weights)) / learning.weights.length;
  const [observed, expected] = [0, 1].map(() => new Float64Array(CELLS * classes).fill(prior));
  learning.weights.forEach((weight, i) => {
    const cell = cellOf(learning, i);
    observed[cell + learning.labels[i]] += weight;
    learning.probabilities[i].forEach((p, k) => (expected[cell + k] += weight * p));
  });
  const factors = observed.map((count, at) => count / expected[at]);
  return judging.labels.map((label, i) => {
    const cell = cellOf(judging, i);
    const total = judging.probabilities[i].reduce((all, p, k) => all + p * factors[cell + k], 0);
    return Math.log(factors[cell + label] / total);
  });
}

/** One half learns, and the other judges. */
function turn(learning: Half, judging: Half, { reported, classes }: Family) {
  const pair = worstFitted(learning, reported);
  const own = gains(learning, judging, pair, classes);
  const rows = own.map((gain, i) => ({ gain, weight: judging.weights[i], unit: judging.units[i] }));
  return { pair, rows, gain: sum(rows.map(({ gain, weight }) => weight * gain)) / sum(judging.weights) };
}

/** The gain in held-out log loss and the columns that gave it, if it is at least `wanted` and beyond chance. */
function look(selection: Selection, heldOut: Predictions, wanted: number): { gain: number; names: string[] } | null {
  const family = familyOf(heldOut);
  const columns = selection.inputs.slice(0, Math.max(2, Math.sqrt((2 * MOST_PAIRS) / family.reported.length)));
  const [left, right] = halvesOf(selection, columns, heldOut);
  const first = turn(left, right, family);
  // Most tables end here, at half the cost.
  if (!(first.gain > wanted / 2)) return null;
  const second = turn(right, left, family);
  const rows = [...first.rows, ...second.rows];
  const total = sum(rows.map(({ weight }) => weight));
  const gain = sum(rows.map((row) => row.weight * row.gain)) / total;
  const byUnit = [...groupBy(rows, ({ unit }) => unit).values()];
  const excess = byUnit.map((own) => own.reduce((all, row) => all + row.weight * (row.gain - gain), 0));
  if (gain < wanted || gain < (LARGE.errors * Math.hypot(...excess)) / total) return null;
  const { pair } = second.gain > first.gain ? second : first;
  return { gain, names: [...new Set(pair)].map((at) => columns[at].name) };
}

/** Class weights, a strength that was not chosen and a fit that stopped short all put the predictions off by themselves. */
function isWorthALook(model: Model): boolean {
  const { validation, options, converged, recipe } = model;
  if (!validation || validation.logLoss <= POOR * validation.baselineLogLoss || recipe.inputs.length === 0)
    return false;
  if (isSearched(options) || options.kernel || options.classWeights === 'balanced') return false;
  return converged && (!isPenalised(model) || options.lambda === 'cv');
}

/** The offer takes the place of other advice about the same fault. One column's curve is left to `non-linear`. */
export function withOfferToImprove(findings: Finding[], { model, table, selection, heldOut }: Outcome): Finding[] {
  if (!heldOut || !isWorthALook(model)) return findings;
  const { logLoss, baselineLogLoss } = model.validation!;
  const found = look(selection, heldOut, logLoss - (1 - LARGE.share) * Math.min(logLoss, baselineLogLoss));
  if (!found) return findings;
  const { gain, names } = found;
  const curved = findings.flatMap(({ code, columns }) => (code === 'non-linear' ? columns : []));
  const explained = findings.filter(({ code }) => code !== 'worse-than-intercept');
  if (names.length === 1 && curved.includes(names[0])) return explained;

  const others = curved.filter((name) => !names.includes(name));
  const offer: Finding = {
    code: 'improvable',
    severity: 'info',
    message:
      `The model misses a strong pattern in ${list(names)}${names.length > 1 ? ' together' : ''}: a quick look lowers its ` +
      `held-out log loss by about ${significant((100 * gain) / logLoss, 2)}%. Improve searches for such patterns.` +
      (others.length > 0 ? ` It also fits curves, which ${list(others)} would gain from.` : ''),
    ...onHeaders(table, names),
    fixes: [{ title: 'Improve the model', action: 'improve' }],
  };
  return [offer, ...explained.filter(({ code }) => code !== 'non-linear')];
}
