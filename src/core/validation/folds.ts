// How rows are split: into seeded, stratified folds. The rows of each class go to the folds in turn, in an order that is
// shuffled after every round. Nothing else knows how a split is made.
import { casesByClass } from '../fit/problem';
import type { Sample } from '../kernels/matrix';
import { random, shuffle } from '../math/random';
import { sharedFloats, sharedIntegers } from '../math/shared';
import type { Options } from '../options/options';
import type { Selection } from '../selection/selection';

export interface Fold {
  training: Sample;
  heldOut: Sample;
}

type Rows = Pick<Selection, 'sample' | 'target'>;

/** Gives the fold of a class's next case, or -1 for a class of one row: that row is never held out, so every fold can learn it. */
function foldPicker(cases: number[], count: number, seed: number): (label: number) => number {
  const next = random(seed);
  const rounds = cases.map(() => Int32Array.from({ length: count }, (_, fold) => fold));
  const left = new Int32Array(cases.length);
  return (label) => {
    if (cases[label] < 2) return -1;
    if (left[label] === 0) left[label] = shuffle(rounds[label], next).length;
    return rounds[label][--left[label]];
  };
}

function wholeRows(
  { sample: { rows }, target: { labels } }: Rows,
  count: number,
  pickFold: (label: number) => number,
): Fold[] {
  const foldOf = new Int8Array(rows.length);
  const sizes = new Int32Array(count + 1);
  for (let i = 0; i < rows.length; i++) sizes[1 + (foldOf[i] = pickFold(labels[rows[i]]))]++;
  return Array.from({ length: count }, (_, fold) => {
    const heldOut = sharedIntegers(sizes[fold + 1]);
    const training = sharedIntegers(rows.length - heldOut.length);
    // Writing each row to both lists, and keeping it in one, needs no branch.
    for (let i = 0, held = 0; i < rows.length; i++) {
      if (held < heldOut.length) heldOut[held] = rows[i];
      if (i - held < training.length) training[i - held] = rows[i];
      held += Number(foldOf[i] === fold);
    }
    const sampleOf = (part: Int32Array) => ({ rows: part, weights: null, total: part.length });
    return { training: sampleOf(training), heldOut: sampleOf(heldOut) };
  });
}

function withWeights(rows: Int32Array, all: Float64Array): Sample {
  const count = all.reduce((sum, weight) => sum + Number(weight > 0), 0);
  const sample = { rows: sharedIntegers(count), weights: sharedFloats(count), total: 0 };
  for (let i = 0, kept = 0; i < rows.length; i++) {
    if (!(all[i] > 0)) continue;
    sample.rows[kept] = rows[i];
    sample.total += sample.weights[kept++] = all[i];
  }
  return sample;
}

/** A row that stands for several cases is shared among the folds. */
function sharedRows(
  { sample: { rows }, target: { labels } }: Rows,
  weights: Float64Array,
  count: number,
  pickFold: (label: number) => number,
): Fold[] {
  const shares = Array.from({ length: count }, () => new Float64Array(rows.length));
  for (let i = 0; i < rows.length; i++) {
    const each = Math.floor(weights[i] / count);
    for (const share of shares) share[i] = each;
    for (let rest = weights[i] - each * count; rest > 0; rest--) {
      const fold = pickFold(labels[rows[i]]);
      if (fold >= 0) shares[fold][i] += Math.min(rest, 1);
    }
  }
  return shares.map((share) => ({
    training: withWeights(
      rows,
      weights.map((weight, i) => weight - share[i]),
    ),
    heldOut: withWeights(rows, share),
  }));
}

/** Fewer than `options.folds` where a class has too few rows to go round. */
export function makeFolds(selection: Rows, { folds, seed }: Pick<Options, 'folds' | 'seed'>): Fold[] {
  const cases = casesByClass(selection);
  const count = Math.max(2, Math.min(folds, cases.toSorted((a, b) => b - a)[1]));
  const pickFold = foldPicker(cases, count, seed);
  const { weights } = selection.sample;
  return weights ? sharedRows(selection, weights, count, pickFold) : wholeRows(selection, count, pickFold);
}

/** Why no rows can be held out, or null if some can. */
export function whyNoFolds(selection: Rows, { folds }: Pick<Options, 'folds'>): string | null {
  if (folds === 0) return 'Validation is switched off: the number of folds is 0.';
  const single = casesByClass(selection).findIndex((cases) => cases < 2);
  const { column, classes } = selection.target;
  return single < 0
    ? null
    : `Only one row has ${column.name} = ${classes[single]}, so it cannot be both learned and held out.`;
}
