import { dot, largest, moved } from '../../math/vector';
import { l1Norm, valueOf, type Objective, type Point } from '../objective';

/** Armijo's share of the promised decrease. */
export const SUFFICIENT_DECREASE = 1e-4;
/** A mean loss is good to about this share of itself, so a smaller rise says nothing against a step. */
export const ROUNDING = 1e-13;
const MOST_HALVINGS = 60;
/** A step that is not to be trusted is at most this long, or doubles θ. */
const LONGEST_DOUBTFUL_STEP = 5;

/** The share of such a step that is taken. */
export const cautiousLength = (at: Float64Array, step: Float64Array): number =>
  Math.min(1, Math.max(LONGEST_DOUBTFUL_STEP, largest(at)) / largest(step));

/** The decrease that a whole step promises to first order. For a Newton step δ it is δᵀHδ. */
export function promisedDecrease(objective: Objective, { at, gradient }: Point, step: Float64Array): number {
  let decrease = -dot(gradient, step);
  if (objective.l1) decrease += l1Norm(objective, at) - l1Norm(objective, moved(at, 1, step));
  return Math.max(decrease, 0);
}

/** Halves the step until the objective falls enough. Null if it never does. */
export function lineSearch(objective: Objective, from: Point, step: Float64Array, curvature?: 'full'): Point | null {
  const value = valueOf(objective, from);
  const promised = promisedDecrease(objective, from, step);
  for (let halvings = 0, length = 1; halvings < MOST_HALVINGS; halvings++) {
    const point = objective.evaluate(moved(from.at, length, step), curvature);
    const allowed = value + ROUNDING * Math.abs(value) + (from.noise ?? 0) - SUFFICIENT_DECREASE * length * promised;
    if (valueOf(objective, point) <= allowed) return point;
    // Where a term's rows have next to no curvature left, no number of halvings would bring its step down to size.
    length = Math.min(length / 2, cautiousLength(from.at, step));
  }
  return null;
}
