// The terms that one axis may have, as their value in each bin.
import { logShift } from '../design/derive';
import type { Axis } from './axes';
import { ramp, type Part } from './draft';
import { KNOBS } from './knobs';

const RAMPS = KNOBS.ramps ?? 12;
/** A tail is long when the column runs on past its outer bin by this share of the distance between its outer bins. */
const LONG_TAIL = KNOBS.tail ?? 0.3;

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

export interface Shape {
  /** The straight term, and then any ramps. */
  terms: Float64Array[];
  /** The straight term's standard deviation, by which it has been divided. It is 1 for an axis of two bins. */
  deviation: number;
}

export function shapeOf(axis: Axis, { logarithm, rampVariance }: Pick<Part, 'logarithm' | 'rampVariance'>): Shape {
  if (axis.size === 2) return { terms: [Float64Array.of(0, 1)], deviation: 1 };
  const shift = logarithm ? logShift(axis.ends!.minimum) : 0;
  const straight = Float64Array.from(axis.values, (value) => (logarithm ? Math.log(value + shift) : value));
  const meanOf = (of: (value: number) => number) =>
    straight.reduce((total, value, bin) => total + axis.shares[bin] * of(value), 0);
  const mean = meanOf((value) => value);
  const deviation = Math.sqrt(meanOf((value) => (value - mean) ** 2)) || 1;

  const knots = rampVariance > 0 ? knotBins(axis).map((bin) => axis.values[bin]) : [];
  const ramps = knots.slice(1).map((to, j) => Float64Array.from(axis.values, (value) => ramp(value, knots[j], to)));
  return { terms: [straight.map((value) => (value - mean) / deviation), ...ramps], deviation };
}
