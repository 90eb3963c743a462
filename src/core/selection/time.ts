// The column that orders the rows in time: the one that the options name, or the table's date column.
import { setting } from '../options/fixes';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Column } from '../table/table';
import { formatTime, type Times } from '../table/times';
import { BIRTH_NAME } from './column-words';
import { datesOf, isDates } from './dates';
import { columnFinder, wordsOf } from './names';
import type { InputSelection } from './selection';
import { fileRowsOf } from './trials';

export interface Time {
  column: Column;
  /** For each row of the file. NaN where it has none. */
  values: Float64Array;
  /** Null for a column of plain numbers. */
  dates: Times | null;
  /** The other date columns, where none was named. */
  others: Column[];
}

export function timeOf(selection: InputSelection, { time, dateOrder, target }: Options): Time | null {
  const { table } = fileRowsOf(selection);
  if (time === false) return null;
  if (time !== undefined) {
    const column = columnFinder(table)(time, 'time');
    const dates = datesOf(table, column, dateOrder, true);
    if (dates) return { column, values: dates.values, dates, others: [] };
    if (column.kind === 'number') return { column, values: column.values, dates: null, others: [] };
    throw new Refusal(`${time} holds neither dates nor numbers, so it cannot order the rows in time.`, [
      setting('Go on without a time', { time: false }),
    ]);
  }

  // A date of birth says how old someone is, and a date that most rows lack is that of an outcome.
  const columns = table.columns.filter(
    (column) =>
      column.name !== target &&
      column.missing <= table.rows / 2 &&
      isDates(column) &&
      !BIRTH_NAME.test(wordsOf(column.name)),
  );
  for (const column of columns) {
    const dates = datesOf(table, column, dateOrder, false);
    if (dates) return { column, values: dates.values, dates, others: columns.filter((other) => other !== column) };
  }
  return null;
}

export const describeTime = ({ dates }: Time, value: number): string => (dates ? formatTime(value) : String(value));
