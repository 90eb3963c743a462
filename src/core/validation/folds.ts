// Seeded, stratified folds. Each class deals its rows from its own deck of folds, shuffled whenever it runs out.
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

/** How many cards each class is dealt: a weighted row gets one for each unit of its weight, or part of one. */
export function countCards({ sample: { rows, weights }, target: { labels, classes } }: Rows): number[] {
  const cards = new Float64Array(classes.length);
  for (let i = 0; i < rows.length; i++) cards[labels[rows[i]]] += weights ? Math.ceil(weights[i]) : 1;
  return [...cards];
}

/** Deals a class's next fold, or -1 for a class of one row: that row is never held out, so every fold can learn it. */
function dealer(cards: number[], count: number, seed: number): (label: number) => number {
  const next = random(seed);
  const decks = cards.map(() => Int32Array.from({ length: count }, (_, fold) => fold));
  const left = new Int32Array(cards.length);
  return (label) => {
    if (cards[label] < 2) return -1;
    if (left[label] === 0) left[label] = shuffle(decks[label], next).length;
    return decks[label][--left[label]];
  };
}

function wholeRows(
  { sample: { rows }, target: { labels } }: Rows,
  count: number,
  deal: (label: number) => number,
): Fold[] {
  const dealt = new Int8Array(rows.length);
  const sizes = new Int32Array(count + 1);
  for (let i = 0; i < rows.length; i++) sizes[1 + (dealt[i] = deal(labels[rows[i]]))]++;
  return Array.from({ length: count }, (_, fold) => {
    const heldOut = sharedIntegers(sizes[fold + 1]);
    const training = sharedIntegers(rows.length - heldOut.length);
    // Writing each row to both lists, and keeping it in one, needs no branch.
    for (let i = 0, held = 0; i < rows.length; i++) {
      if (held < heldOut.length) heldOut[held] = rows[i];
      if (i - held < training.length) training[i - held] = rows[i];
      held += Number(dealt[i] === fold);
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

function sharedRows(
  { sample: { rows }, target: { labels } }: Rows,
  weights: Float64Array,
  count: number,
  deal: (label: number) => number,
): Fold[] {
  const shares = Array.from({ length: count }, () => new Float64Array(rows.length));
  for (let i = 0; i < rows.length; i++) {
    const rounds = Math.floor(weights[i] / count);
    for (const share of shares) share[i] = rounds;
    for (let rest = weights[i] - rounds * count; rest > 0; rest--) {
      const fold = deal(labels[rows[i]]);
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
  const cards = countCards(selection);
  const count = Math.max(2, Math.min(folds, cards.toSorted((a, b) => b - a)[1]));
  const deal = dealer(cards, count, seed);
  const { weights } = selection.sample;
  return weights ? sharedRows(selection, weights, count, deal) : wholeRows(selection, count, deal);
}
