// Passes that give a number for each row.
import { sharedFloats } from '../math/shared';
import type { Task, Team } from '../team';
import { loadTiles } from './load';
import { asLoaded, type Matrix } from './matrix';
import { countParts, partStart, rowWork } from './parts';
import { allocateColumns, openTile, storeDoubled, storeVectors } from './tile';

interface RowsInput {
  matrix: Matrix;
  rows: Int32Array;
  kind: 'scores' | 'quadratic';
  operand: Float64Array;
  out: Float64Array;
  parts: number;
}

export const rowsTask: Task<RowsInput, void> = {
  name: 'rows',
  run(team, { matrix, rows, kind, operand, out, parts }, part) {
    const { kernels } = team;
    const end = partStart(rows.length, parts, part + 1);
    const tile = openTile(kernels, matrix, rows.length);
    const stored = kind === 'scores' ? storeVectors(tile, operand) : storeDoubled(tile, operand);
    const column = allocateColumns(tile, 1);
    for (let start = partStart(rows.length, parts, part); start < end; start += tile.capacity) {
      team.checkpoint();
      const count = Math.min(tile.capacity, end - start);
      loadTiles([tile], rows.subarray(start, start + count));
      for (let k = 0; k < out.length / rows.length; k++) {
        if (kind === 'scores') kernels.call.score(stored + 8 * k * tile.width, column, tile.count);
        else kernels.call.quadraticForm(stored, tile.width, column, tile.count);
        out.set(kernels.floats.subarray(column / 8, column / 8 + count), k * rows.length + start);
      }
    }
  },
};

function overRows(team: Team, input: Omit<RowsInput, 'out' | 'parts'>, outputs: number): Float64Array {
  const { matrix, rows, kind, operand } = input;
  const out = sharedFloats(outputs * rows.length);
  const parts = countParts(rows.length * outputs * rowWork(matrix, kind === 'quadratic'), operand.length);
  team.map(rowsTask, { ...input, matrix: asLoaded(matrix), out, parts }, parts);
  return out;
}

/** X b for each vector b in `coefficients`, as [output × rows.length + position], on shared memory. */
export const scoreRows = (team: Team, matrix: Matrix, rows: Int32Array, coefficients: Float64Array): Float64Array =>
  overRows(team, { matrix, rows, kind: 'scores', operand: coefficients }, coefficients.length / matrix.size);

/** xᵀA x for each row x, where A is symmetric. */
export const quadraticForms = (team: Team, matrix: Matrix, rows: Int32Array, square: Float64Array): Float64Array =>
  overRows(team, { matrix, rows, kind: 'quadratic', operand: square }, 1);
