// Many 0/1 columns that are mostly 0, as words or ticked boxes are, packed into the slots of kernels/matrix.ts.
import { sharedIntegers } from '../math/shared';
import type { InputColumn, InputSelection } from '../selection/selection';
import type { NumberColumn } from '../table/table';
import type { Team } from '../team';

export interface SparseColumns {
  /** Positions among the inputs. */
  inputs: number[];
  /** For each row, a position in `inputs`, or -1. */
  slots: Int32Array[];
}

const LEAST_COLUMNS = 24;
const MOST_ONES = 0.08;
/** A slot costs about as much as this many number columns. */
const SLOT_COST = 4;

export const isZeroOrOne = (column: InputColumn): column is NumberColumn =>
  column.kind === 'number' && column.integers && column.minimum === 0 && column.maximum === 1;

function countOnes({ values }: NumberColumn, counts: Int32Array): void {
  for (let row = 0; row < values.length; row++) if (values[row] === 1) counts[row]++;
}

function fillSlots({ values }: NumberColumn, position: number, slots: Int32Array[], next: Int32Array): void {
  for (let row = 0; row < values.length; row++) if (values[row] === 1) slots[next[row]++][row] = position;
}

/** Of the `plain` inputs. Null where packing would save nothing. */
export function packSparseColumns(
  team: Team,
  { table, inputs: all }: InputSelection,
  plain: number[],
): SparseColumns | null {
  const inputs = plain.filter((position) => {
    const column = all[position];
    return isZeroOrOne(column) && column.histogram.at(-1)! <= MOST_ONES * table.rows;
  });
  if (inputs.length < LEAST_COLUMNS) return null;

  const columns = inputs.map((position) => all[position] as NumberColumn);
  const counts = new Int32Array(table.rows);
  for (const column of columns) {
    team.checkpoint();
    countOnes(column, counts);
  }
  const most = counts.reduce((a, b) => Math.max(a, b));
  if (SLOT_COST * most > columns.length) return null;

  const slots = Array.from({ length: most }, () => sharedIntegers(table.rows).fill(-1));
  counts.fill(0);
  columns.forEach((column, position) => fillSlots(column, position, slots, counts));
  return { inputs, slots };
}
