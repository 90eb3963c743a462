import { random } from '../math/random';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import type { Sample } from './matrix';

/** The rows at some positions of a sample. */
export function pickRows({ rows, weights }: Sample, positions: Int32Array): Sample {
  const count = positions.length;
  const picked = { rows: sharedIntegers(count), weights: weights && sharedFloats(count), total: weights ? 0 : count };
  for (let i = 0; i < count; i++) picked.rows[i] = rows[positions[i]];
  if (weights && picked.weights) {
    for (let i = 0; i < count; i++) picked.total += picked.weights[i] = weights[positions[i]];
  }
  return picked;
}

/**
 * At most `count` rows, one run of `run` neighbours from each equal stretch of the sample. Each run's place in its
 * stretch is random, so that no period in the file can bias it. Longer runs are quicker to read.
 */
export function thinSample(sample: Sample, count: number, run = 1): Sample {
  if (sample.rows.length <= count) return sample;
  return pickRows(sample, positionsOfRuns(sample.rows.length, Math.floor(count / run), run, random(count)));
}

function positionsOfRuns(length: number, runs: number, run: number, next: () => number): Int32Array {
  const stretch = length / runs;
  const positions = new Int32Array(runs * run);
  for (let i = 0; i < runs; i++) {
    const start = Math.floor(i * stretch);
    const first = start + Math.floor(next() * (Math.floor((i + 1) * stretch) - start - run + 1));
    for (let j = 0; j < run; j++) positions[i * run + j] = first + j;
  }
  return positions;
}

/** The rows of several samples. One that is in more than one has the sum of its weights. */
export function joinSamples(samples: Sample[]): Sample {
  const sums = new Map<number, number>();
  for (const { rows, weights } of samples)
    rows.forEach((row, i) => sums.set(row, (sums.get(row) ?? 0) + (weights?.[i] ?? 1)));
  const [rows, weights] = [sharedIntegers(sums.size), sharedFloats(sums.size)];
  rows.set([...sums.keys()]);
  rows.sort().forEach((row, i) => (weights[i] = sums.get(row)!));
  return { rows, weights, total: sum(weights) };
}
