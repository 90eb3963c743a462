// A table is typed columns on shared memory, with each row's place in the file.
import type { FileOptions } from '../options/options';
import type { Finding, Fix, Place } from '../results/finding';
import type { Source } from '../results/recipe';
import type { Written, WrittenFile } from '../results/reproduction';
import type { Decimal } from './cells';
import type { PercentScale } from './percents';

export interface ColumnBase {
  /** Distinct within the table, and never empty. */
  name: string;
  /** The file gave it no name of its own. */
  unnamed: boolean;
  /** Its position in a data record, and in the header if it has a cell there. */
  field: number;
  headerField: number | null;
  missing: number;
  /** The codes that were read as missing, beside the usual words. */
  missingCodes?: string[];
  /** Its blanks were read as a box that is not ticked: as 0, or as its first level. */
  tickBox?: true;
  /** Some of its numbers are written as $76,000 or 11.3% are. */
  formatted?: true;
  written?: Written;
  /** For a computed column: the file's columns and the other computed ones that it is made from, however indirectly. */
  madeOf?: { sources: Column[]; earlier: string[] };
}

/** What the header says of a column. */
export type Heading = Omit<ColumnBase, 'missing' | 'missingCodes' | 'tickBox' | 'formatted' | 'written'>;

export interface NumberColumn extends ColumnBase {
  kind: 'number';
  /** NaN where missing; otherwise finite. */
  values: Float64Array;
  /** The mark by which a cell such as 5,123 was read. */
  decimal: Decimal;
  /** What followed its numbers. */
  unit?: string;
  /** Its negative numbers were written as 27.3-. */
  minusLast?: true;
  /** Whether 25% is 25 or 0.25 in it, where its cells show that. */
  percent?: PercentScale;
  minimum: number;
  maximum: number;
  integers: boolean;
  /** Counts in equal-width bins from the minimum to the maximum. Empty, with both of those 0, if every cell is missing. */
  histogram: number[];
}

export interface CategoryColumn extends ColumnBase {
  kind: 'category';
  /** Positions in `levels`, and -1 where missing. */
  codes: Int32Array;
  /** In code-point order, or numeric order if `numeric`. */
  levels: string[];
  counts: number[];
  /** It is a number column taken as a category: each level is `String(value)`. */
  numeric: boolean;
  /** That of the number column. */
  decimal?: Decimal;
  /** Its cells are dates or times. */
  dates: boolean;
}

/** Its cells are not kept: too many distinct ones, many numbers mixed with words, or of no use to a prediction. */
interface TextColumn extends ColumnBase {
  kind: 'text';
  dates: boolean;
  /** Kept in place of cells of which many are dates: see stamps.ts. */
  stamps?: Float64Array;
}

export type Column = NumberColumn | CategoryColumn | TextColumn;

/** How a file is written. */
export type Format = Required<Omit<FileOptions, 'allRows'>>;

export interface Table {
  rows: number;
  columns: Column[];
  /** The zero-based line on which each row starts. */
  lines: Int32Array;
  /** The header's line, or the first row's if there is no header. */
  headerLine: number;
  format: Format;
  /** How its file was written, and for each field whether its name alone finds it there. */
  written?: { file: WrittenFile; named: boolean[] };
  /** What reading guessed, dropped or changed. */
  findings: Finding[];
  /** How formulas read the file's columns. */
  sources?: Source[];
  /** 1 for each row that the row filter keeps, and how many of the others it had no answer for. */
  filter?: { kept: Int32Array; undecided: number };
  /** The first formula that cannot be used. Nothing can be fitted until it is mended. */
  fault?: { message: string; fixes: Fix[] };
}

export function headerPlace(table: Table, column: Column): Place {
  return column.headerField === null
    ? { line: table.lines[0], field: column.field }
    : { line: table.headerLine, field: column.headerField };
}

export function isMissingAt(column: Column, row: number): boolean {
  if (column.kind === 'text') return Number.isNaN(column.stamps?.[row]);
  return column.kind === 'number' ? Number.isNaN(column.values[row]) : column.codes[row] < 0;
}

/** A cell, or without a column the whole row. A computed cell is marked on a source: one that is missing, if any is. */
export function rowPlace(table: Table, row: number, column?: Column): Place {
  const marked = column?.madeOf?.sources.find((source) => isMissingAt(source, row)) ?? column;
  return { line: table.lines[row], field: marked?.field ?? null };
}

/** The line on which a row starts, as a message gives it: from 1, and without the commas that lists of lines have. */
export const lineOf = (table: Table, row: number): number => table.lines[row] + 1;

/** The first rows for which a test holds, among those that the row filter keeps. */
export function firstRows(table: Table, holds: (row: number) => boolean, most: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.rows && rows.length < most; row++) {
    if (table.filter?.kept[row] !== 0 && holds(row)) rows.push(row);
  }
  return rows;
}

/** A number's or a category's cell, or '' if it is missing. */
export function cellText(column: Column | undefined, row: number): string {
  if (column?.kind === 'category') return column.levels[column.codes[row]] ?? '';
  return column?.kind === 'number' && !Number.isNaN(column.values[row]) ? String(column.values[row]) : '';
}
