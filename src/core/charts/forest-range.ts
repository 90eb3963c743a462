import type { Contrast, TableRow } from '../explain/descriptions';

/** What the forest plot draws of a row: its odds ratio, or how far those that it folds reach. */
export type Plotted = Pick<TableRow, 'effect' | 'reach'>;

/** exp(700) is near the largest number. */
const WIDEST = 600;
const ROOM_FOR_A_CURVE = Math.log(10);

/** Where the effect may well be nothing, its point is hollow. */
export const isUnsure = ({ estimate, interval }: Contrast) =>
  interval ? interval[0] <= 0 && interval[1] >= 0 : estimate === 0;

/** A range that holds zero and every estimate, and every interval and curve but those so wide that they would crush the rest. */
export function forestRange(rows: Plotted[]): [number, number] {
  const estimates = rows.flatMap(({ effect }) => effect?.estimate ?? []);
  const largest = Math.max(0, ...estimates.map(Math.abs));
  const room = Math.max(largest, ROOM_FOR_A_CURVE);
  const reaches = rows.flatMap(({ reach }) => reach ?? []).map((end) => Math.min(room, Math.max(-room, end)));
  const limit = Math.min(WIDEST, Math.max(2 * largest, ...reaches.map(Math.abs)));
  const values = [...estimates, ...reaches, ...rows.flatMap(({ effect }) => effect?.interval ?? [])];
  const low = Math.max(-limit, Math.min(0, ...values));
  const high = Math.min(limit, Math.max(0, ...values));
  const margin = 0.04 * (high - low) || 0.1;
  return [low - margin, high + margin];
}
