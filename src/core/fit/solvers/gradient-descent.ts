// Batch gradient descent: θ ← θ − rate × gradient. Without a given rate, each step takes Barzilai and Borwein's:
// the inverse of the curvature that the step before it met. That may raise the loss for a while, so it is held
// only to the highest of the last few values.
import { dot, moved } from '../../math/vector';
import { descend, valueOf } from '../objective';
import { iterate } from './iterate';
import { promisedDecrease, ROUNDING, SUFFICIENT_DECREASE } from './line-search';
import { secantOf } from './secants';
import type { Solver } from './solver';

export const TOLERANCE = 1e-9;
const RECENT = 10;
const SMALLEST_RATE = 1e-15;

export const gradientDescent: Solver = (objective, start, settings) => {
  const recent: number[] = [];
  let rate = 1;
  const defaults = { tolerance: TOLERANCE, maxIterations: settings.learningRate ? 10_000 : 100_000 };
  return iterate(objective, start, settings, defaults, (point) => {
    const stepAt = (length: number) => objective.evaluate(descend(objective, point.at, length, point.gradient));
    if (settings.learningRate) return stepAt(settings.learningRate);

    if (recent.push(valueOf(objective, point)) > RECENT) recent.shift();
    const ceiling = Math.max(...recent) * (1 + ROUNDING);
    for (; rate > SMALLEST_RATE; rate /= 2) {
      const next = stepAt(rate);
      const promised = promisedDecrease(objective, point, moved(next.at, -1, point.at));
      if (!(valueOf(objective, next) <= ceiling - SUFFICIENT_DECREASE * promised)) continue;
      const secant = secantOf(point, next);
      if (secant) rate = secant.sy / dot(secant.y, secant.y);
      return next;
    }
    return null;
  });
};
