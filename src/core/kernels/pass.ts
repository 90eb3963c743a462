// The one pass that every solver runs on: scores, loss, gradient and curvature, while a tile is in the cache.
import { addScaled, rescale } from '../math/vector';
import type { Task, Team } from '../team';
import { assembleBlocks, assembleHessian, blockOf } from './hessian';
import { loadTiles } from './load';
import { asLoaded, type Matrix, type Sample } from './matrix';
import { countParts, partStart, rowWork } from './parts';
import { openRowLoss, type RowLoss } from './row-loss';
import { allocateColumns, openTile, rowsInCache, selectTile, storeVectors, type Tile } from './tile';

export interface Pass {
  matrix: Matrix;
  sample: Sample;
  loss: RowLoss;
  coefficients: Float64Array;
  /** What to give of the Hessian: all of it, each output's own block, its diagonal, or its product with a vector. */
  curvature?: 'full' | 'blocks' | 'diagonal' | Float64Array;
  /** A full Hessian may be summed in single precision, in half the time. */
  single?: boolean;
  /** These very rows, already loaded in this thread: see kept-rows.ts. */
  kept?: Tile[];
  /** The other threads have work of their own, so that none would help. */
  alone?: boolean;
}

/** Weighted means over the rows. `curvature` is empty unless it was asked for. */
export interface Sums {
  loss: number;
  gradient: Float64Array;
  curvature: Float64Array;
}

const countBlocks = (curvature: Pass['curvature'], outputs: number) =>
  curvature === 'full' ? blockOf(outputs, 0) : curvature === 'blocks' ? outputs : 0;

function curvatureSize({ matrix, coefficients, curvature }: Pass): number {
  const outputs = coefficients.length / matrix.size;
  const width = matrix.size + 1;
  if (!curvature) return 0;
  return countBlocks(curvature, outputs) * width * width || outputs * width;
}

function addProducts(floats: Float64Array, to: number, a: number, b: number, count: number): void {
  for (let i = 0; i < count; i++) floats[to + i] += floats[a + i] * floats[b + i];
}

export const passTask: Task<Pass & { parts: number }, Sums> = {
  name: 'pass',
  run(team, pass, part) {
    const { matrix, sample, curvature, parts, kept } = pass;
    const { kernels } = team;
    const { call } = kernels;
    const outputs = pass.coefficients.length / matrix.size;
    const end = partStart(sample.rows.length, parts, part + 1);
    kernels.reset();
    const tile = kept?.[0] ?? openTile(kernels, matrix, Math.min(sample.rows.length, rowsInCache(outputs)));
    const { stride, width } = tile;
    const rowLoss = openRowLoss(tile, pass.loss, sample, outputs);
    const coefficients = storeVectors(tile, pass.coefficients);
    const direction = typeof curvature === 'object' ? storeVectors(tile, curvature) : 0;
    const changes = allocateColumns(tile, direction ? outputs + 1 : 0);
    const gradient = kernels.allocate(outputs * width);
    const second = kernels.allocate(curvatureSize(pass));
    const { floats } = kernels;

    let loss = 0;
    for (let start = partStart(sample.rows.length, parts, part); start < end; start += tile.capacity) {
      team.checkpoint();
      const count = Math.min(tile.capacity, end - start);
      const loaded = kept?.[start / tile.capacity] ?? tile;
      if (!kept) loadTiles([tile], sample.rows.subarray(start, start + count), pass.loss.labels);
      const padded = selectTile(loaded, count);
      for (let k = 0; k < outputs; k++) {
        call.score(coefficients + 8 * k * width, rowLoss.scores + k * stride, tile.count);
        if (direction) call.score(direction + 8 * k * width, changes + k * stride, tile.count);
      }
      loss += rowLoss.apply(loaded.labels, start, count, padded);
      for (let k = 0; k < outputs; k++) {
        call.accumulate(rowLoss.residuals + k * stride, gradient + 8 * k * width, false);
        if (curvature === 'diagonal') call.accumulate(rowLoss.curvature(k, k)!, second + 8 * k * width, true);
        if (curvature === 'blocks')
          call.crossMultiply(rowLoss.curvature(k, k)!, second + 8 * k * width * width, width, tile.count);
        for (let l = 0; curvature === 'full' && l <= k; l++) {
          const weights = rowLoss.curvature(k, l);
          if (weights !== null)
            call.crossMultiply(weights, second + 8 * blockOf(k, l) * width * width, width, tile.count, pass.single);
        }
        if (!direction) continue;
        const product = (changes + outputs * stride) >>> 3;
        floats.fill(0, product, product + padded);
        for (let l = 0; l < outputs; l++) {
          const weights = rowLoss.curvature(k, l);
          if (weights !== null) addProducts(floats, product, weights >>> 3, (changes + l * stride) >>> 3, padded);
        }
        call.accumulate(8 * product, second + 8 * k * width, false);
      }
    }
    return {
      loss,
      gradient: floats.slice(gradient / 8, gradient / 8 + outputs * width),
      curvature: floats.slice(second / 8, second / 8 + curvatureSize(pass)),
    };
  },
};

function withoutSpare(vectors: Float64Array, size: number): Float64Array {
  const count = vectors.length / (size + 1);
  const packed = new Float64Array(count * size);
  for (let k = 0; k < count; k++) packed.set(vectors.subarray(k * (size + 1), k * (size + 1) + size), k * size);
  return packed;
}

export function runPass(team: Team, pass: Pass): Sums {
  const { sample, coefficients, loss } = pass;
  const matrix = asLoaded(pass.matrix);
  const outputs = coefficients.length / matrix.size;
  const blocks = countBlocks(pass.curvature, outputs);
  const square = blocks > 0 || loss.kind === 'firth';
  const work = sample.rows.length * rowWork(matrix, square) * (blocks || outputs);
  // Only this thread has kept tiles, and beside many products they save too little to do without the others.
  const worthwhile = countParts(work, coefficients.length + curvatureSize(pass));
  const kept = pass.alone || worthwhile === 1 || (!square && outputs <= 3) ? pass.kept : undefined;
  const parts = kept ? 1 : worthwhile;
  const [sums, ...others] = team.map(passTask, { ...pass, matrix, parts, kept }, parts);
  for (const other of others) {
    sums.loss += other.loss;
    addScaled(sums.gradient, 1, other.gradient);
    addScaled(sums.curvature, 1, other.curvature);
  }
  rescale(sums.gradient, 1 / sample.total);
  rescale(sums.curvature, 1 / sample.total);
  return {
    loss: sums.loss / sample.total,
    gradient: withoutSpare(sums.gradient, matrix.size),
    curvature:
      pass.curvature === 'full'
        ? assembleHessian(sums.curvature, matrix.size, outputs)
        : (blocks > 0 ? assembleBlocks : withoutSpare)(sums.curvature, matrix.size),
  };
}
