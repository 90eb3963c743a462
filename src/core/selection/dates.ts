// Which columns hold dates. Written dates show it themselves, but numbers need a name that says so.
import type { Column, NumberColumn, Table } from '../table/table';
import { timesOf, timesOfDayNumbers, type DateOrder, type Times } from '../table/times';
import { DATE_NAME } from './column-words';
import { wordsOf } from './names';

const JUDGED_ROWS = 100_000;

/** Dates such as 20240131, under a name that says so. */
function isDigitDates({ name, values, integers, minimum, maximum }: NumberColumn): boolean {
  if (!integers || minimum < 1800_01_01 || maximum > 2199_12_31 || !DATE_NAME.test(wordsOf(name))) return false;
  return values
    .subarray(0, JUDGED_ROWS)
    .every((value) => Number.isNaN(value) || (value % 100 <= 31 && value % 100_00 <= 12_31));
}

/** A spreadsheet's dates that lost their format: days since 1900, here from 1968 to 2064, under a name that says so. */
function isDayNumbers(column: Column): column is NumberColumn {
  if (column.kind !== 'number' || !(column.minimum >= 25_000 && column.maximum <= 60_000)) return false;
  const words = wordsOf(column.name);
  // Sales per day, or to date, are amounts.
  return DATE_NAME.test(words) && !/(^| )(day|to date)( |$)/.test(words);
}

export const isDates = (column: Column): boolean =>
  column.kind === 'number' ? isDigitDates(column) || isDayNumbers(column) : column.dates;

/** A column's times, or null if it holds no dates. `named` says that the user named it as the time. */
export function datesOf(table: Table, column: Column, order: DateOrder | undefined, named: boolean): Times | null {
  return isDayNumbers(column) ? timesOfDayNumbers(column) : timesOf(table, column, order, named);
}
