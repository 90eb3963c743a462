// L-BFGS for softmax with a vector for every class, guided by each class's own block of the Hessian. Those blocks cost
// a small part of the whole Hessian, and know how the terms overlap, which L-BFGS alone takes hundreds of passes to learn.
import { factorWork, rowWork } from '../../kernels/parts';
import { cholesky, solve, type Factor } from '../../math/cholesky';
import { addScaled, rescale } from '../../math/vector';
import type { Team } from '../../team';
import { ROW_CURVATURE, type DenseObjective } from '../objective';
import { lbfgs } from './lbfgs';
import type { Settings, Solution } from './solver';

/** 128 MB of blocks. */
const MOST_NUMBERS = 2 ** 24;
/** The first blocks serve this many iterations, or as many as they cost, and each later set three times as many as the last. */
const FIRST_ITERATIONS = 8;
const MOST_ITERATIONS = 2000;

/** What a set of blocks and their factors costs, in gradients. Infinite where the model has no blocks, or too large ones. */
export function blocksCost({ matrix, sample }: DenseObjective, vectors: number): number {
  if (vectors === 1 || vectors * matrix.size ** 2 > MOST_NUMBERS) return Infinity;
  return (rowWork(matrix, true) + factorWork(matrix.size) / sample.rows.length) / rowWork(matrix, false);
}

const vectorsOf = (all: Float64Array, size: number) =>
  Array.from({ length: all.length / size }, (_, k) => all.subarray(k * size, (k + 1) * size));

/** In place. Adding one vector to every class changes no probability, so the optimum's vectors add up to 0. */
function centred(all: Float64Array, size: number): Float64Array {
  const vectors = vectorsOf(all, size);
  const total = vectors.reduce((sum, vector) => addScaled(sum, 1, vector), new Float64Array(size));
  const mean = rescale(total, 1 / vectors.length);
  for (const vector of vectors) addScaled(vector, -1, mean);
  return all;
}

/** Where there is no ridge, one row's curvature keeps a block from being singular. */
function blockFactors(team: Team, objective: DenseObjective, at: Float64Array): Factor[] {
  const { matrix, ridge, sample } = objective;
  const { size } = matrix;
  return vectorsOf(objective.evaluate(at, 'blocks').curvature, size * size).map((block, k) => {
    for (let j = 0; j < size; j++) block[j * size + j] += ridge?.[k * size + j] || ROW_CURVATURE / sample.total;
    return cholesky(team.kernels, block, size);
  });
}

/** The objective has no L1. The first class's intercept ends at 0, where a penalty pins it. */
export function solveByBlocks(team: Team, given: DenseObjective, start: Float64Array, settings: Settings): Solution {
  const { size } = given.matrix;
  const { until, maxIterations = MOST_ITERATIONS } = settings;
  const objective = given.withPenalty({ ridge: given.ridge?.with(0, 0) ?? null, l1: null });
  let at = centred(start.slice(), size);
  let ended = false;
  const cost = blocksCost(given, at.length / size);
  for (let done = 0, allowed = Math.max(FIRST_ITERATIONS, Math.ceil(cost)); ; allowed *= 3) {
    const factors = blockFactors(team, objective, at);
    const end = lbfgs(objective, at, {
      tolerance: settings.tolerance,
      maxIterations: Math.min(allowed, maxIterations - done),
      until: until && ((iteration, now) => (ended = until(done + iteration, now))),
      inverse(all) {
        vectorsOf(centred(all, size), size).forEach((vector, k) => vector.set(solve(factors[k], vector)));
        return centred(all, size);
      },
    });
    at = end.at;
    done += end.iterations;
    if (end.outcome === 'stopped' && !ended && end.iterations === allowed && done < maxIterations) continue;
    return { ...end, at: at.map((value, i) => (i % size ? value : value - at[0])), iterations: done };
  }
}
