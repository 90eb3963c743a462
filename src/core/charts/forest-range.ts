import type { Contrast, TableRow } from '../explain/descriptions';

/** What the forest plot draws of a row: its odds ratio, or how far those that it folds reach. */
export type Plotted = Pick<TableRow, 'effect' | 'reach'>;

/** In log-odds: how far the plot may always reach, how far at most, and the width of an interval that says nothing. */
const ROOM = Math.log(10);
const WIDEST = Math.log(1e6);
const VAST = Math.log(1e4);

/** Where the effect may well be nothing, its point is hollow. */
export const isUnsure = ({ estimate, interval }: Contrast) =>
  interval ? interval[0] <= 0 && interval[1] >= 0 : estimate === 0;

const isNoise = (effect: Contrast) =>
  isUnsure(effect) && effect.interval !== null && effect.interval[1] - effect.interval[0] > VAST;

/** A range that holds zero and the estimates, intervals and curves, but for noise and for what would crush the rest. */
export function forestRange(rows: Plotted[]): [number, number] {
  const all = rows.flatMap(({ effect }) => effect ?? []);
  const telling = all.filter((effect) => !isNoise(effect) && Math.abs(effect.estimate) <= WIDEST);
  const effects = telling.length > 0 ? telling : all;
  const largest = Math.max(0, ...effects.map(({ estimate }) => Math.abs(estimate)));
  const room = Math.max(largest, ROOM);
  const reaches = rows.flatMap(({ reach }) => reach ?? []).map((end) => Math.min(room, Math.max(-room, end)));
  const limit = Math.min(WIDEST, Math.max(2 * largest, ROOM));
  const values = [...reaches, ...effects.flatMap(({ estimate, interval }) => [estimate, ...(interval ?? [])])];
  const low = Math.max(-limit, Math.min(0, ...values));
  const high = Math.min(limit, Math.max(0, ...values));
  const margin = 0.04 * (high - low) || 0.1;
  return [low - margin, high + margin];
}

/** What lies off the plot has an arrow, and no point. */
export const isOff = ([low, high]: number[], logRatio: number) => logRatio < low || logRatio > high;
