// Deals the rows into random mini-batches, for the stochastic solvers.
import type { Sample } from '../../kernels/matrix';
import { pickRows } from '../../kernels/sample';
import { shuffle } from '../../math/random';
import { dot, rescale } from '../../math/vector';
import type { Objective } from '../objective';

const LEAST_ROWS = 32;
const MOST_BATCHES = 256;
/** SAG keeps a gradient for each batch: this many numbers in all. */
const MOST_KEPT = 2 ** 24;
const POWER_ITERATIONS = 5;
const LARGE_BATCH = 1024;
/** So many neighbouring cells come from memory at once. */
const RUN = 8;

export interface Batches {
  /** Each batch's gradient, scaled so that their mean is the whole objective's. */
  gradients: ((at: Float64Array) => Float64Array)[];
  /** The inverse of the largest curvature in any batch: a step that none of them overshoots. */
  safeRate(): number;
}

/** The rows at random, but in runs of neighbours where the batches are large enough for that to add little noise. */
function dealRows(sample: Sample, count: number, next: () => number): Sample[] {
  const { length } = sample.rows;
  const run = length / count >= LARGE_BATCH ? RUN : 1;
  const runs = shuffle(
    Int32Array.from({ length: Math.ceil(length / run) }, (_, i) => i * run),
    next,
  );
  return Array.from({ length: count }, (_, i) => {
    const starts = runs.subarray((i * runs.length) / count, ((i + 1) * runs.length) / count).sort();
    const positions = new Int32Array(starts.length * run).map((_, at) => starts[Math.floor(at / run)] + (at % run));
    return pickRows(
      sample,
      positions.filter((position) => position < length),
    );
  });
}

/** The batches last until `work` returns. */
export function withBatches<T>(
  objective: Objective,
  length: number,
  next: () => number,
  work: (batches: Batches) => T,
): T {
  const { sample } = objective;
  const count = Math.max(1, Math.floor(Math.min(sample.rows.length / LEAST_ROWS, MOST_BATCHES, MOST_KEPT / length)));
  return objective.inParts(dealRows(sample, count, next), (parts) =>
    work(batchesOf(parts, sample.total, length, next)),
  );
}

function batchesOf(parts: Objective[], total: number, length: number, next: () => number): Batches {
  const batches = parts.map((part) => ({ part, weight: (parts.length * part.sample.total) / total }));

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
