// The loop of every solver but Newton's: it stops when no standardised coefficient's slope is above the tolerance.
import { largest } from '../../math/vector';
import { slopeOf, valueOf, type Objective, type Point } from '../objective';
import type { Settings, Solution } from './solver';

/** A chosen learning rate has diverged when this many iterations in a row end clearly above the best so far. */
const PATIENCE = 50;
const CLEARLY = 1 + 1e-4;

export function iterate(
  objective: Objective,
  start: Float64Array,
  settings: Settings,
  defaults: { tolerance: number; maxIterations: number },
  advance: (point: Point) => Point | null,
): Solution {
  const { tolerance = defaults.tolerance, maxIterations = defaults.maxIterations } = settings;
  let point = settings.known?.at(-1) ?? objective.evaluate(start);
  const first = valueOf(objective, point);
  let best = { point, value: first };
  let worse = 0;
  for (let iterations = 0; ; iterations++) {
    const end = ({ at, loss }: Point, outcome: Solution['outcome']) => ({ at, loss, iterations, outcome });
    const value = valueOf(objective, point);
    if (value < best.value) best = { point, value };
    worse = value > best.value * CLEARLY ? worse + 1 : 0;
    const last = iterations === maxIterations;
    const runaway = settings.learningRate !== undefined && (worse >= PATIENCE || (last && value > first));
    if (!Number.isFinite(value) || runaway) return end(best.point, 'diverged');

    settings.watch?.(iterations, point.at);
    if (largest(slopeOf(objective, point)) <= tolerance) return end(point, 'converged');
    const next = last || settings.until?.(iterations, point.at) ? null : advance(point);
    if (!next) return end(point, 'stopped');
    point = next;
  }
}
