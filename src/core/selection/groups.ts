// Rows that belong together, such as one patient's visits: the column that the options name, or a repeated id.
import { sharedIntegers } from '../math/shared';
import { readAs, setting } from '../options/fixes';
import { Refusal } from '../results/finding';
import type { Column, Table } from '../table/table';
import { ID_NAME, SUBJECT_NAME } from './column-words';
import { wordsOf } from './names';
import type { Groups, InputColumn } from './selection';

const LEAST_GROUPS = 20;
const LEAST_ROWS_A_GROUP = 2;

export interface GroupChoice {
  column: InputColumn | null;
  guessed: boolean;
  /** Where none was taken, though some could be. */
  possible: Column[];
}

function isRepeatedId(table: Table, column: Column): column is InputColumn {
  if (column.kind === 'text' || column.unnamed || column.missing > table.rows / 2) return false;
  if (column.kind === 'number' ? !column.integers : column.levels.length < LEAST_GROUPS) return false;
  const words = wordsOf(column.name);
  if (!ID_NAME.test(words) && !SUBJECT_NAME.test(words)) return false;
  const most = (table.rows - column.missing) / LEAST_ROWS_A_GROUP;
  const values = column.kind === 'category' ? column.levels.length : numberCells(column, null).count;
  return values >= LEAST_GROUPS && values <= most;
}

/** `isWanted` says whether the options ask for a column as a predictor. */
export function chooseGroup(
  table: Table,
  named: Column | false | undefined,
  free: Column[],
  isWanted: (column: Column) => boolean,
): GroupChoice {
  if (named === false) return { column: null, guessed: false, possible: [] };
  if (named?.kind === 'text') {
    throw new Refusal(
      `${named.name} has too many different cells to be kept. To group the rows by it, read it as a category.`,
      [readAs(named.name, 'category')],
    );
  }
  if (named) return { column: named, guessed: false, possible: [] };
  const possible = free.filter((column) => isRepeatedId(table, column));
  const clear = possible.length === 1 && !isWanted(possible[0]);
  return clear ? { column: possible[0], guessed: true, possible: [] } : { column: null, guessed: false, possible };
}

/** Numbers the different cells of some rows, or of all, in the order in which they come. A blank is like no other. */
function numberCells(column: InputColumn, rows: Int32Array | null) {
  const cells = column.kind === 'number' ? column.values : column.codes;
  const [least, span] =
    column.kind === 'number' ? [column.minimum, column.maximum - column.minimum + 1] : [0, column.levels.length];
  // An array is several times as quick as a map, where the values lie close enough for one.
  const close =
    (column.kind === 'category' || column.integers) && span <= 8 * cells.length ? new Int32Array(span).fill(-1) : null;
  const far = new Map<number, number>();
  const codes = sharedIntegers(cells.length);
  let [count, blank] = [0, 0];
  for (let i = 0; i < (rows ?? cells).length; i++) {
    const row = rows ? rows[i] : i;
    const cell = cells[row];
    if (!(cell >= least)) codes[row] = ~blank++;
    else if (close) codes[row] = close[cell - least] < 0 ? (close[cell - least] = count++) : close[cell - least];
    else if ((codes[row] = far.get(cell) ?? count) === count) far.set(cell, count++);
  }
  for (let row = 0; blank > 0 && row < codes.length; row++) if (codes[row] < 0) codes[row] = count + ~codes[row];
  return { codes, count, blank };
}

/** An id that repeats in the file groups nothing if the rows used are all of one subject, or each of another. */
export function whyNoGroups(
  table: Table,
  { column, guessed }: GroupChoice,
  rows: Int32Array,
): 'constant' | 'identifier' | null {
  if (!column || !guessed || rows.length === table.rows) return null;
  const { count, blank } = numberCells(column, rows);
  return count < 2 ? 'constant' : count + blank === rows.length ? 'identifier' : null;
}

export function groupsOf({ column, guessed }: GroupChoice, rows: Int32Array): Groups | null {
  if (!column) return null;
  const { codes, count, blank } = numberCells(column, rows);
  if (count >= 2) return { column, codes, count: count + blank, blank, guessed };
  throw new Refusal(
    `${column.name} has ${count === 1 ? 'one value' : 'no value'} on the rows used, and grouping needs at least two.`,
    [setting('Treat the rows as independent', { group: false })],
  );
}
