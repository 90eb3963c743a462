// Deals the rows into random mini-batches, for the stochastic solvers.
import { pickRows } from '../../kernels/sample';
import { shuffle } from '../../math/random';
import { dot, rescale } from '../../math/vector';
import type { Objective } from '../objective';

const LEAST_ROWS = 32;
const MOST_BATCHES = 256;
/** SAG keeps a gradient for each batch: this many numbers in all. */
const MOST_KEPT = 2 ** 24;
const POWER_ITERATIONS = 5;

export interface Batches {
  /** Each batch's gradient, scaled so that their mean is the whole objective's. */
  gradients: ((at: Float64Array) => Float64Array)[];
  /** The inverse of the largest curvature in any batch: a step that none of them overshoots. */
  safeRate(): number;
}

export function makeBatches(objective: Objective, length: number, next: () => number): Batches {
  const { sample } = objective;
  const rows = sample.rows.length;
  const count = Math.max(1, Math.floor(Math.min(rows / LEAST_ROWS, MOST_BATCHES, MOST_KEPT / length)));
  const order = shuffle(Int32Array.from(sample.rows.keys()), next);
  const batches = Array.from({ length: count }, (_, i) => {
    const batch = pickRows(sample, order.subarray((i * rows) / count, ((i + 1) * rows) / count).sort());
    return { part: objective.on(batch), weight: (count * batch.total) / sample.total };
  });

  // Curvature is largest where every score is zero.
  function largestCurvature({ part, weight }: (typeof batches)[number]): number {
    let direction: Float64Array = Float64Array.from({ length }, next);
    for (let i = 0; i < POWER_ITERATIONS; i++) {
      rescale(direction, 1 / Math.sqrt(dot(direction, direction)));
      direction = part.evaluate(new Float64Array(length), direction).curvature;
    }
    return weight * Math.sqrt(dot(direction, direction));
  }

  return {
    gradients: batches.map(
      ({ part, weight }) =>
        (at) =>
          rescale(part.evaluate(at).gradient, weight),
    ),
    safeRate: () => 1 / Math.max(...batches.map(largestCurvature)),
  };
}
