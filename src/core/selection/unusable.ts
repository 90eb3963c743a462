// Columns that describe the row rather than measure it: identifiers, names, dates and free text.
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import {
  ANY_NAME,
  COMMENT_NAME,
  ID_NAME,
  NUMBERED_NAME,
  PERSON_NAME,
  PLACEHOLDER,
  ROW_NUMBER_NAME,
  WEAK_ID_NAME,
} from './column-words';
import { isDates } from './dates';
import { wordsOf } from './names';
import { alwaysRises, countsUp, hasBlankHeading, isInFront, isShuffledCount, namesCopiedRows } from './row-names';

/** More row numbers than this, or more levels, cannot be an accident of a tiny table. */
const FEW = 20;
/** An id-like number column is judged on its first rows. */
const JUDGED_ROWS = 100_000;

/** A placeholder is no longer than this. */
const PLACEHOLDER_LETTERS = 20;

function hasIdName(table: Table, column: Column): boolean {
  if (hasBlankHeading(table, column)) return column.kind !== 'number' || (column.integers && isInFront(table, column));
  const words = wordsOf(column.name);
  if (ID_NAME.test(words)) return true;
  if (column.kind === 'number' && !column.integers) return false;
  return WEAK_ID_NAME.test(words) || /^(#|_n|_N_|__index_level_\d+__)$/.test(column.name);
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

/** The quicker test comes first: levels are already counted, and numbers are not. */
function isNamedId(table: Table, column: Column): boolean {
  return column.kind === 'number'
    ? hasIdName(table, column) && isMostlyDistinct(table, column)
    : isMostlyDistinct(table, column) && hasIdName(table, column);
}

/** Whole numbers of one width, four digits or more, that hardly ever repeat, under no name or one that speaks of a number. */
function isIssuedNumbers(table: Table, column: Column): boolean {
  if (column.kind !== 'number' || !column.integers || column.minimum < 1000 || table.rows <= FEW) return false;
  if (String(column.minimum).length !== String(column.maximum).length || isAgesOrYears(column)) return false;
  if (!hasBlankHeading(table, column) && !NUMBERED_NAME.test(wordsOf(column.name))) return false;
  const rows = Math.min(table.rows, JUDGED_ROWS);
  return countDistinct(column, rows, rows) >= 0.99 * rows * (1 - column.missing / table.rows);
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

/** Numbers under a blank heading, or under a name that programs give to row numbers, whose values show that they name rows. */
function isRowNames(table: Table, column: Column): boolean {
  if (column.kind !== 'number') return false;
  const [blank, inFront] = [hasBlankHeading(table, column), isInFront(table, column)];
  if (!blank && !inFront && !(column.integers && ROW_NUMBER_NAME.test(wordsOf(column.name)))) return false;
  if (!column.integers) return blank && inFront && (namesCopiedRows(column) || countsUp(column) || alwaysRises(column));
  if (table.rows <= FEW || isAgesOrYears(column)) return false;
  // The row numbers of stacked tables repeat, and may have been shuffled too.
  const startsAsRows = blank && inFront && column.minimum >= 0 && column.minimum <= 1;
  return (column.maximum > FEW && (startsAsRows || countsUp(column))) || isShuffledCount(column);
}

const countSingles = (counts: number[]) => counts.filter((count) => count === 1).length;

/** Common names repeat, so it takes the header to tell them from the levels of a postcode. */
function isPeoplesNames(table: Table, { name, levels, counts, missing }: CategoryColumn): boolean {
  if (levels.length <= FEW / 2) return false;
  const words = wordsOf(name);
  if (PERSON_NAME.test(words)) return true;
  return ANY_NAME.test(words) && levels.length > FEW && countSingles(counts) > (table.rows - missing) / 10;
}

/** Many rows have a placeholder, or one stock answer, and most of the others have words of their own. */
function isOptionalComment(table: Table, { name, levels, counts, missing }: CategoryColumn): boolean {
  if (countSingles(counts) < FEW / 4) return false;
  const cells = table.rows - missing;
  const commonest = counts.reduce((most, count) => Math.max(most, count));
  const isStock = (code: number) =>
    counts[code] === commonest ||
    (counts[code] > 1 && levels[code].length <= PLACEHOLDER_LETTERS && PLACEHOLDER.test(wordsOf(levels[code])));
  const own = [...levels.keys()].filter((code) => !isStock(code));
  const written = own.reduce((sum, code) => sum + counts[code], 0);
  if (written > 0.75 * cells || own.length <= written / 2) return false;
  if (COMMENT_NAME.test(wordsOf(name))) return true;
  // Rare countries beside one common one are levels: they are short, and more of them repeat.
  const sentences = own.filter((code) => levels[code].split(' ').length >= 3).length;
  return sentences > own.length / 2 ? own.length >= FEW / 2 : own.length > FEW && own.length >= 0.9 * written;
}

/** Why a column is no predictor unless it is asked for, or null if it is one. */
export function whyUnusable(table: Table, column: Column): 'identifier' | 'names' | 'date' | 'free-text' | null {
  if (isRowNumbers(table, column) || isIssuedNumbers(table, column)) return 'identifier';
  if (isNamedId(table, column) || isRowNames(table, column)) return 'identifier';
  if (isDates(column)) return 'date';
  if (column.kind === 'number') return null;
  if (column.kind === 'text' || (column.levels.length > FEW && isMostlyDistinct(table, column))) return 'free-text';
  if (isPeoplesNames(table, column)) return 'names';
  return isOptionalComment(table, column) ? 'free-text' : null;
}
