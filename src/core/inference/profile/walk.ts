// Moves a held coefficient outwards until the deviance reaches the limit of a 95% interval.
import type { Start } from '../../fit/solvers/solver';
import { Z95 } from '../../math/distributions';
import { dot, moved, rescale } from '../../math/vector';
import type { Held } from './held';

/** A fit whose held coefficient lies `distance` standard errors from the estimate, on one side. */
export interface Place {
  at: Float64Array;
  distance: number;
}

/** In standard errors. What is left after the last step is about its square. */
export const CLOSE_ENOUGH = 1e-3;
const MOST_STEPS = 60;
/** The way between a place inside the interval and one outside is halved, if so many steps have not done that. */
const STEPS_TO_HALVE = 4;
/** A start with a higher deviance lies behind the wall of a far-out row, from where a refit may never find its way back. */
const WALL = 1e4;

/**
 * Goes in a straight line to `distance`, or else a little way into the first wall that a far-out row makes. It goes
 * through one that is too steep to stop in.
 */
function advance(
  { method, objective, devianceAt }: Held,
  from: Place,
  direction: Float64Array,
  distance: number,
): Place & Start {
  const placeAt = (to: number) => ({ at: moved(from.at, to - from.distance, direction), distance: to });
  let [clear, blocked] = [from.distance, distance];
  for (let halvings = 0; method !== 'firth' && halvings < MOST_STEPS; halvings++) {
    const place = placeAt(halvings === 0 ? distance : (clear + blocked) / 2);
    const point = objective.evaluate(place.at);
    const deviance = devianceAt(point.loss);
    if (deviance < WALL && (halvings === 0 || deviance > WALL / 100)) return { ...place, point };
    if (deviance < WALL) clear = place.distance;
    else blocked = place.distance;
  }
  return placeAt(distance);
}

/** From a place inside the interval, by Newton's method on √deviance, which is nearly linear in the distance. */
export function walkToEnd(coefficient: Held, side: number, from: Place, distance: number): Place {
  const { method, total, estimate, error, tangent, holding, newStepper, refit, tangentAt } = coefficient;
  let stepper = newStepper();
  let walled = false;
  let [inside, outside] = [from, Infinity];
  let direction: Float64Array = rescale(tangent.slice(), side);
  const brackets: number[] = [];
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const start = advance(coefficient, from, direction, distance);
    walled ||= start.distance !== distance;
    distance = start.distance;
    let found = refit(start, stepper);
    // It is stuck behind a wall. Moving the held coefficient alone may keep clear of that.
    if (found.outcome !== 'converged' && method !== 'firth') {
      const alone = refit({ at: holding(inside.at, estimate + side * distance * error) }, (stepper = newStepper()));
      if (alone.deviance < found.deviance) found = alone;
    }
    const { at, gradient, deviance } = found;
    const root = Math.sqrt(deviance);
    if (root < Z95) inside = { at, distance };
    else outside = distance;
    if (Number.isFinite(root)) {
      // The path of the refits turns at a wall, so the way that it came no longer says where it goes.
      direction = walled
        ? rescale(tangentAt(at, stepper), side)
        : rescale(moved(at, -1, from.at), 1 / (distance - from.distance));
      from = { at, distance };
    }
    const step = ((Z95 - root) * root) / (total * dot(gradient, direction));
    // At the wall that a far-out row makes, the step is short however far the deviance is from its limit.
    if (Math.abs(step) < CLOSE_ENOUGH && Math.abs(Z95 - root) < 10 * CLOSE_ENOUGH)
      return { at, distance: distance + step };
    // Where the refits switch from one of Firth's optima to another, the profile jumps across the limit.
    // It does so at such a wall too, which stands very near 0, so there the end has to be found more finely.
    const fromZero = Math.abs(estimate / error + side * distance);
    if (outside - inside.distance < CLOSE_ENOUGH * Math.min(1, fromZero)) break;
    const next = distance + step;
    // Across a sharp bend, Newton's steps can swing from side to side and come no nearer.
    brackets.push(outside - inside.distance);
    const swinging = brackets[steps] > (brackets[steps - STEPS_TO_HALVE] ?? Infinity) / 2;
    distance =
      !swinging && next > inside.distance && next < Math.min(outside, 3 * distance)
        ? next
        : Math.min((inside.distance + outside) / 2, 3 * distance);
  }
  return { at: inside.at, distance: outside - inside.distance < CLOSE_ENOUGH ? outside : NaN };
}
