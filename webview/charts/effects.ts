import type { Term } from '../../src/core/results/model';

/** In log-odds. */
export interface Effect {
  estimate: number;
  interval: [number, number] | null;
}

/** Per standard deviation, columns in any units can share an axis. The intercept is not an effect. */
export function effectOf({ feature, estimate, interval, deviation }: Term, perDeviation: boolean): Effect | null {
  if (feature === null) return null;
  const scale = perDeviation ? deviation : 1;
  return { estimate: estimate * scale, interval: interval && [interval[0] * scale, interval[1] * scale] };
}

/** exp(700) is near the largest number. */
const WIDEST = 600;

/** A range that holds zero and every estimate, and every interval but those so wide that they would crush the rest. */
export function forestRange(effects: (Effect | null)[]): [number, number] {
  const shown = effects.filter((effect) => effect !== null);
  const reach = Math.min(WIDEST, 2 * Math.max(0, ...shown.map(({ estimate }) => Math.abs(estimate))));
  const values = shown.flatMap(({ estimate, interval }) => [estimate, ...(interval ?? [])]);
  const low = Math.max(-reach, Math.min(0, ...values));
  const high = Math.min(reach, Math.max(0, ...values));
  const margin = 0.04 * (high - low) || 0.1;
  return [low - margin, high + margin];
}
