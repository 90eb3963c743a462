// Columns that describe the row rather than measure it: identifiers, dates and free text.
import type { Column, NumberColumn, Table } from '../table/table';

/** More row numbers than this, or more levels, cannot be an accident of a tiny table. */
const FEW = 20;
/** An id-like number column is judged on its first rows. */
const JUDGED_ROWS = 100_000;

const OWNERS =
  'account|acct|app|applicant|application|booking|card|case|claim|client|contract|cust|customer|device|emp|employee|' +
  'invoice|item|loan|member|obs|order|participant|passenger|patient|person|phone|policy|product|rec|record|' +
  'respondent|roll|row|sample|serial|session|sl|sr|student|subj|subject|ticket|transaction|txn|user|visit';

// Each is tested on a name's lower-case words, joined by spaces.
const ID_NAME = new RegExp(
  `(^| )(id|uuid|guid|identifier|identifiant)( \\d+)?$|^(${OWNERS})id$|^(row ?names?|unnamed \\d+)$|(编号|序号|学号|番号)$`,
);
/** These might also name a measurement, so they count only for text and whole numbers. */
const WEAK_ID_NAME = new RegExp(
  `^id |^(index|idx|no|nr|key|row|obs|serial|s no|sno|level 0)$|^(${OWNERS}) ?(code )?(no|nr|nbr|num|number|key|code|index)$`,
);

const DATE_NAME = /(^| )(date|dt|day|dob|datum|fecha)( |$)|日期/;

/** customerID, Customer_Id and "customer id" are all "customer id". */
export function wordsOf(name: string): string {
  return name
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll(/[a-z]+|\d+/g, ' $& ')
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function hasIdName(table: Table, column: Column): boolean {
  // In a file with no header every column is unnamed.
  if (column.unnamed) return table.format.header;
  const words = wordsOf(column.name);
  if (ID_NAME.test(words)) return true;
  const weak = WEAK_ID_NAME.test(words) || /^(#|\.\.\.1|__index_level_\d+__)$/.test(column.name);
  return weak && (column.kind !== 'number' || column.integers);
}

/** How many different values the first `rows` hold, counting no further than `most`. */
export function countDistinct({ values }: NumberColumn, rows: number, most: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < rows && seen.size < most; row++) if (!Number.isNaN(values[row])) seen.add(values[row]);
  return seen.size;
}

function isMostlyDistinct(table: Table, column: Column): boolean {
  const cells = table.rows - column.missing;
  if (column.kind !== 'number') return column.kind === 'text' || column.levels.length > cells / 2;
  const rows = Math.min(table.rows, JUDGED_ROWS);
  const half = (cells * rows) / table.rows / 2;
  return countDistinct(column, rows, half + 1) > half;
}

/** A short run that starts where ages or years do is a measurement. */
function isAgesOrYears({ minimum, maximum }: NumberColumn): boolean {
  if (maximum - minimum >= 10 * FEW) return false;
  return (minimum > 2 && minimum < 100) || (minimum >= 1500 && maximum <= 2200);
}

/** R reads a column of row names back as X, and writes new ones before it. */
function isSavedAgainByR({ columns }: Table, { name }: Column): boolean {
  return /^X(\.\d)?$/.test(name) && (columns[0].unnamed || /^X\.\d$/.test(columns[0].name));
}

function isRowNumbers(table: Table, column: Column): boolean {
  const { rows, lines, columns } = table;
  if (column.kind !== 'number' || !column.integers || rows <= FEW) return false;
  if (column !== columns[0] && !isSavedAgainByR(table, column)) return false;
  if (column.minimum < 0 || isAgesOrYears(column)) return false;
  for (let row = 1; row < rows; row++) {
    // A line that reading left out takes its number with it.
    const step = column.values[row] - column.values[row - 1];
    if (!(step >= 1 && step <= lines[row] - lines[row - 1])) return false;
  }
  return column.maximum - column.minimum < 1.1 * rows;
}

/** Dates such as 20240131, under a name that says so. */
function isDigitDates({ name, values, integers, minimum, maximum }: NumberColumn): boolean {
  if (!integers || minimum < 1800_01_01 || maximum > 2199_12_31 || !DATE_NAME.test(wordsOf(name))) return false;
  return values
    .subarray(0, JUDGED_ROWS)
    .every((value) => Number.isNaN(value) || (value % 100 <= 31 && value % 100_00 <= 12_31));
}

/** Why a column is no predictor unless it is asked for, or null if it is one. */
export function whyUnusable(table: Table, column: Column): 'identifier' | 'date' | 'free-text' | null {
  if (isRowNumbers(table, column) || (hasIdName(table, column) && isMostlyDistinct(table, column))) return 'identifier';
  if (column.kind === 'number') return isDigitDates(column) ? 'date' : null;
  if (column.dates) return 'date';
  return column.kind === 'text' || (column.levels.length > FEW && isMostlyDistinct(table, column)) ? 'free-text' : null;
}
