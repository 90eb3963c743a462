// The row numbers and row names that pandas and R write under a blank heading, and what other programs then call them.
import type { Column, NumberColumn, Table } from '../table/table';

/** So many rows show what a column is. */
const JUDGED_ROWS = 10_000;

/** pandas' and readr's names for a blank first heading, wherever the column has been moved since. */
const STANDS_FOR_FIRST = /^(?:unnamed\W*0|\.\.\.1$)/i;
/** What pandas and readr call a column with a blank heading: `Unnamed: 0`, `Unnamed: 0.1`, `...2`. */
const STANDS_FOR_BLANK = /^(?:unnamed\W*[\d._]+|\.\.\.\d+)$/i;
/** The same for R, data.table, Stata, SAS, Spark, Excel and others. People give these names to measurements too. */
const MAY_STAND_FOR_BLANK = /^(?:X(?:\.\d)?|(?:X|[Vv]|VAR|var|F|C|[Cc]olumn|[Ff]ield_?)1|_c0|column0+)$/;

/** In a file with no header every column is unnamed, which says nothing. */
export const hasBlankHeading = ({ format }: Table, { unnamed, name }: Column): boolean =>
  unnamed ? format.header : STANDS_FOR_BLANK.test(name);

/** Whether a column stands where row names do. Each new saving puts another column of them first. */
export function isInFront(table: Table, column: Column): boolean {
  if (STANDS_FOR_FIRST.test(column.name)) return true;
  const mayBeBlank = (own: Column) =>
    hasBlankHeading(table, own) || (!own.unnamed && MAY_STAND_FOR_BLANK.test(own.name));
  return mayBeBlank(column) && table.columns.find((own) => own === column || !mayBeBlank(own)) === column;
}

const firstValues = ({ values }: NumberColumn) =>
  values.subarray(0, JUDGED_ROWS).filter((value) => !Number.isNaN(value));

/** Most rows have one more than the row before. The count may start again, as where tables were stacked. */
export function countsUp(column: NumberColumn): boolean {
  const values = firstValues(column);
  const steps = values.filter((value, row) => Math.abs(value - values[row - 1] - 1) < 1e-6);
  return steps.length > 0.75 * values.length;
}

/** Each row has more than the row before, as the times that name the rows of a series do. */
export const alwaysRises = (column: NumberColumn): boolean =>
  firstValues(column).every((value, row, values) => row === 0 || value > values[row - 1]);

/** Whole numbers that never repeat, though they lie so close that measurements would: sorted or sampled row numbers. */
export function isShuffledCount(column: NumberColumn): boolean {
  if (!column.integers || column.minimum < 0) return false;
  const values = firstValues(column);
  // Measurements would have about ten ties or more.
  return column.maximum - column.minimum < values.length ** 2 / 20 && new Set(values).size === values.length;
}

/** R names the copies of row 12 as 12.1, 12.2 and so on, as when a rare class is sampled again. */
export function namesCopiedRows(column: NumberColumn): boolean {
  const values = firstValues(column);
  const seen = new Set(values);
  const copies = values.filter((value) => !Number.isInteger(value));
  const following = copies.filter((value) => {
    const [row, copy] = String(value).split('.');
    return seen.has(Number(`${row}.${Number(copy) - 1}`));
  });
  // Measurements that so often have a neighbour also have many ties. As numbers, only 12.1 and 12.10 are tied.
  return seen.size >= 0.9 * values.length && following.length > 0.4 * copies.length;
}
