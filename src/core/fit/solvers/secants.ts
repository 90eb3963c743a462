// The last few steps s and the changes y that they made in the gradient: what L-BFGS knows of the curvature.
import { addScaled, dot, moved, rescale } from '../../math/vector';
import type { Point } from '../objective';

export interface Secant {
  s: Float64Array;
  y: Float64Array;
  sy: number;
}

/** L-BFGS keeps this many, or fewer where so many would take longer to apply than a pass over the rows. */
const usualMemory = (coefficients: number) => (coefficients > 20_000 ? 8 : 20);

/** Null where the objective did not curve upwards. */
export function secantOf(from: Point, to: Point): Secant | null {
  const s = moved(to.at, -1, from.at);
  const y = moved(to.gradient, -1, from.gradient);
  const sy = dot(s, y);
  return sy > 0 ? { s, y, sy } : null;
}

export function remember(secants: Secant[], from: Point, to: Point, kept = usualMemory(to.at.length)): void {
  const secant = secantOf(from, to);
  if (secant && secants.push(secant) > kept) secants.shift();
}

/** −H⁻¹g by the two-loop recursion, where `inverse` applies the first guess of H⁻¹. */
export function secantStep(
  secants: Secant[],
  gradient: Float64Array,
  inverse: (vector: Float64Array) => Float64Array,
): Float64Array {
  const rest = gradient.slice();
  const shares = new Float64Array(secants.length);
  for (let i = secants.length - 1; i >= 0; i--) {
    shares[i] = dot(secants[i].s, rest) / secants[i].sy;
    addScaled(rest, -shares[i], secants[i].y);
  }
  const step = inverse(rest);
  secants.forEach(({ s, y, sy }, i) => addScaled(step, shares[i] - dot(y, step) / sy, s));
  return rescale(step, -1);
}
