// The terms that one axis may have, as their value in each bin.
import { logShift } from '../design/derive';
import { rescale } from '../math/vector';
import type { Axis } from './axes';
import { ramp } from './draft';

const RAMPS = 12;
/** A tail is long when the column runs on past its outer bin by this share of the distance between its outer bins. */
const LONG_TAIL = 0.3;

/** Each level then has a term. Two levels share one, as a 0/1 number does. */
export const hasLevels = ({ kind, size }: Axis) => kind === 'category' && size > 2;

/** The bins at which a curve may bend. */
export function knotBins({ size }: Axis): number[] {
  const count = Math.min(RAMPS, size - 1);
  return Array.from({ length: count + 1 }, (_, i) => Math.round((i * (size - 1)) / count));
}

/** Where a straight term ends, on each side that has a long tail. A few far values would otherwise get wild scores. */
export function capsOf({ values, ends }: Axis): { from?: number; to?: number } {
  const [from, to] = [values[0], values.at(-1)!];
  const long = LONG_TAIL * (to - from);
  return { ...(from - ends!.minimum > long && { from }), ...(ends!.maximum - to > long && { to }) };
}

/** A logarithm suits a column that is never negative, and whose upper half is far more spread out than its lower. */
export function mayTakeLogarithm({ values, ends, size }: Axis): boolean {
  const middle = values[size >> 1];
  return ends !== undefined && ends.minimum >= 0 && size > 6 && values[size - 1] - middle > 2 * (middle - values[0]);
}

/** The column or its logarithm. */
export function rawStraightTerm({ values, ends }: Axis, logarithm: boolean): Float64Array {
  const term = new Float64Array(values);
  return logarithm ? term.map((value) => Math.log(value + logShift(ends!.minimum))) : term;
}

/** The same, standardised. Two bins are 0 and 1. */
export function straightTerm(axis: Axis, logarithm: boolean): Float64Array {
  const { size, shares } = axis;
  if (size === 2) return Float64Array.of(0, 1);
  const term = rawStraightTerm(axis, logarithm);
  let [mean, variance] = [0, 0];
  for (let bin = 0; bin < size; bin++) mean += shares[bin] * term[bin];
  for (let bin = 0; bin < size; bin++) variance += shares[bin] * (term[bin] -= mean) ** 2;
  return rescale(term, 1 / (Math.sqrt(variance) || 1));
}

export function rampTerms(axis: Axis): Float64Array[] {
  const { values, size } = axis;
  const knots = knotBins(axis);
  return knots.slice(1).map((to, j) => {
    const term = new Float64Array(size).fill(1, to);
    for (let bin = knots[j]; bin < to; bin++) term[bin] = ramp(values[bin], values[knots[j]], values[to]);
    return term;
  });
}
