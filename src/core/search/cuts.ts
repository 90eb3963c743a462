// The best cut of one axis among some rows, from their histogram.
//
// With slopes G and bends H on each side, a cut gains G₁²/H₁ + G₂²/H₂ − G²/H, which is twice the log-likelihood that a
// Newton step would gain. An axis that has more ways to be cut gains more by chance, and so pays for them.
import type { Axis } from './axes';
import { opposite, ramp, type Cut } from './draft';
import { hasLevels } from './shapes';

/** Added to each side's bends. */
const RIDGE = 0.5;
const LEAST_BEND = 0.05;
/** The price of the logarithm of a number's places, and of each of a category's levels. */
const [PRICE_OF_PLACES, PRICE_OF_LEVEL] = [0.3, 0.4];
/** Levels are put in order by their mean slope, with this added to their bends. */
const LEVEL_RIDGE = 1;
/** Half the width of each ramp that may take a step's place, as a share of the bins. A ramp wins a near tie. */
const SOFTNESS = [0.06, 0.15, 0.3];
const SOFT_BONUS = 2;

export interface Found {
  cut: Cut;
  gain: number;
}

/** Sums over all the rows in the histogram. */
export interface Totals {
  slope: number;
  bend: number;
}

export function totalsOf(histogram: Float64Array, size: number): Totals {
  let [slope, bend] = [0, 0];
  for (let bin = 0; bin < size; bin++) {
    slope += histogram[2 * bin];
    bend += histogram[2 * bin + 1];
  }
  return { slope, bend };
}

/** Takes the bins in `order`, or else as they rise. `count` of them lie before the best cut, and `first` says that they gain more than the rest. */
function bestPlace(histogram: Float64Array, totals: Totals, places: number, order?: number[]) {
  const best = { gain: 0, count: 0, first: true };
  const whole = (totals.slope * totals.slope) / (totals.bend + RIDGE);
  let slope = 0;
  let bend = 0;
  for (let place = 0; place < places; place++) {
    const bin = order ? order[place] : place;
    slope += histogram[2 * bin];
    bend += histogram[2 * bin + 1];
    if (bend < LEAST_BEND || totals.bend - bend < LEAST_BEND) continue;
    const before = (slope * slope) / (bend + RIDGE);
    const after = ((totals.slope - slope) * (totals.slope - slope)) / (totals.bend - bend + RIDGE);
    if (before + after - whole <= best.gain) continue;
    best.gain = before + after - whole;
    best.count = place + 1;
    best.first = before > after;
  }
  return best;
}

function cutLevels(histogram: Float64Array, totals: Totals, { size }: Axis, axis: number): Found | null {
  const order: number[] = [];
  const means: number[] = [];
  for (let bin = 0; bin < size; bin++) {
    const bend = histogram[2 * bin + 1];
    means.push((histogram[2 * bin] - (bend * totals.slope) / totals.bend) / (bend + LEVEL_RIDGE));
    if (bend > 2 * LEAST_BEND) order.push(bin);
  }
  order.sort((a, b) => means[a] - means[b]);
  const falling = order.toReversed();
  const [low, high] = [
    bestPlace(histogram, totals, order.length, order),
    bestPlace(histogram, totals, order.length, falling),
  ];
  const { gain, count, first } = low.gain > high.gain ? low : high;
  if (count === 0) return null;
  const bins = (low.gain > high.gain ? order : falling).slice(0, count);
  return { cut: { axis, bins, except: !first }, gain: gain - PRICE_OF_LEVEL * Math.max(0, order.length - 2) };
}

/** A step, or a set of levels. Of the two sides it keeps the one that gains more. */
export function bestCut(histogram: Float64Array, totals: Totals, own: Axis, axis: number): Found | null {
  if (hasLevels(own)) return cutLevels(histogram, totals, own, axis);
  const { gain, count, first } = bestPlace(histogram, totals, own.size - 1);
  if (count === 0) return null;
  const above = { axis, from: count - 1, to: count };
  return { cut: first ? opposite(above) : above, gain: gain - PRICE_OF_PLACES * Math.log(own.size - 1) };
}

/** The same gain for a ramp, whose two sides overlap. */
function gainOfRamp(histogram: Float64Array, totals: Totals, values: number[], from: number, to: number): number {
  let [slope, bend, square] = [0, 0, 0];
  for (let bin = from + 1; bin < values.length; bin++) {
    const share = bin < to ? ramp(values[bin], values[from], values[to]) : 1;
    slope += share * histogram[2 * bin];
    bend += share * histogram[2 * bin + 1];
    square += share * share * histogram[2 * bin + 1];
  }
  const [own, shared, rest] = [square + RIDGE, bend - square, totals.bend - 2 * bend + square + RIDGE];
  const other = totals.slope - slope;
  const both = (rest * slope ** 2 - 2 * shared * slope * other + own * other ** 2) / (own * rest - shared ** 2);
  return both - totals.slope ** 2 / (totals.bend + RIDGE);
}

/** A ramp around a step, where one gains as much. It needs no exact place, and so carries less of the noise. */
export function soften(histogram: Float64Array, totals: Totals, { values, size }: Axis, found: Found): Found {
  const { cut } = found;
  if ('bins' in cut || size < 4) return found;
  const below = Math.min(cut.from, cut.to);
  const price = PRICE_OF_PLACES * Math.log(size - 1);
  let best = { cut, gain: found.gain - SOFT_BONUS };
  for (const softness of SOFTNESS) {
    const half = Math.max(1, Math.round(softness * size));
    for (let side = -1; side <= 1; side++) {
      const middle = below + Math.round((side * half) / 2);
      const [from, to] = [Math.max(0, middle - half), Math.min(size - 1, middle + 1 + half)];
      const gain = to > from + 1 ? gainOfRamp(histogram, totals, values, from, to) - price : -Infinity;
      if (gain > best.gain)
        best = { cut: cut.to > cut.from ? { axis: cut.axis, from, to } : { axis: cut.axis, from: to, to: from }, gain };
    }
  }
  return { cut: best.cut, gain: Math.max(best.gain, found.gain) };
}

/** Fills `table` with how far a cut holds in each bin, from 0 to 255. */
export function fillShares(table: Uint8Array, cut: Cut, { values, size }: Axis): void {
  if ('bins' in cut) {
    table.fill(cut.except ? 255 : 0);
    for (const bin of cut.bins) table[bin] = cut.except ? 0 : 255;
  } else
    for (let bin = 0; bin < size; bin++) table[bin] = 255 * ramp(values[bin], values[cut.from], values[cut.to]) + 0.5;
}
