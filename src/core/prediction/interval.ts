// How sure a prediction is, by the delta method: its log-odds have the variance gᵀVg, for their gradient g in the terms.
import { termChosen, termValues, type Basis } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { slotsOf } from '../design/term-layout';
import type { Family } from '../family/family';
import { Z95 } from '../math/distributions';
import { sigmoid } from '../math/logistic';
import { sum } from '../math/vector';
import type { Model } from '../results/model';

/**
 * For each of the first `count` rows, each term's value less its mean, as the covariance has them. An intercept has 1.
 * The terms of a feature that is not among `bases`, by its position, are at their means.
 */
export function offsetsFromAverage({ terms }: Model, bases: Map<number, Basis>, cells: Cells[], count = 1) {
  const computed = new Map<number, Float64Array>();
  for (const [feature, basis] of bases)
    computed.set(feature, computeRow(basis.level ? [termChosen(basis)] : termValues(basis), cells, count));
  const rows = Array.from({ length: count }, () => new Float64Array(terms.length));
  terms.forEach(({ feature, index, mean }, position) => {
    if (feature === null) return rows.forEach((offsets) => (offsets[position] = 1));
    const [basis, values] = [bases.get(feature), computed.get(feature)];
    if (!basis || !values) return;
    const own = index - basis.first;
    for (let row = 0; row < count; row++)
      rows[row][position] = (basis.level ? +(values[row] === own + 1) : values[own * count + row]) - mean;
  });
  return rows;
}

/** A function for the gradient in a model's `size` terms of something that has these `slopes` in the scores. */
export function gradientIn(family: Family, size: number) {
  const { outputs, sharesSlopes } = family;
  const slots = slotsOf(family, sharesSlopes ? size - outputs + 1 : size / outputs);
  return (offsets: Float64Array, slopes: Float64Array): Float64Array => {
    const together = sum(slopes);
    return offsets.map((offset, i) => {
      const { output, term, sign } = slots[i];
      return sign * offset * (sharesSlopes && term > 0 ? together : slopes[output]);
    });
  };
}

/** `lower` is the covariance's lower triangle. The gradient is often mostly 0. */
export function standardErrorOf(lower: number[][], gradient: Float64Array): number {
  const used: number[] = [];
  let variance = 0;
  for (let i = 0; i < gradient.length; i++) {
    if (gradient[i] === 0) continue;
    let before = 0;
    for (const j of used) before += lower[i][j] * gradient[j];
    variance += gradient[i] * (2 * before + lower[i][i] * gradient[i]);
    used.push(i);
  }
  return Math.sqrt(Math.max(0, variance));
}

/** Wald's interval of some log-odds, as probabilities. */
export function probabilityInterval(lower: number[][], logit: number, gradient: Float64Array): [number, number] {
  const margin = Z95 * standardErrorOf(lower, gradient);
  return [sigmoid(logit - margin), sigmoid(logit + margin)];
}
