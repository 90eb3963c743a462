import Papa from 'papaparse';
import type { FileOptions } from '../options/options';
import { FORMULA, isFormula } from './guard';
import type { Format } from './table';

export type Cell = string | number | null;

/** A cell as it was before `writeCsv` guarded it with a leading `'`. */
export const unguarded = (cell: string): string =>
  cell.startsWith("'") && isFormula(cell.slice(1)) ? cell.slice(1).trim() : cell;

export const writeNumber = (value: number, decimal: '.' | ','): string =>
  decimal === '.' ? String(value) : String(value).replace('.', ',');

/** A table whose fields are divided by spaces is written as a CSV, which has room for blank cells and for notes. */
export const separatorToWrite = ({ separator, decimal }: Format) =>
  separator !== ' ' ? separator : decimal === ',' ? ';' : ',';

/** Every row ends with a line break. Numbers take the format's decimal mark, and text is never a formula. */
export function writeCsv(
  rows: Cell[][],
  {
    separator = ',',
    decimal = '.',
    newline = '\n',
  }: Pick<FileOptions, 'separator' | 'decimal'> & { newline?: string } = {},
): string {
  if (rows.length === 0) return '';
  const marked = (cell: Cell) => (typeof cell === 'number' ? writeNumber(cell, decimal) : cell);
  const cells = decimal === ',' ? rows.map((row) => row.map(marked)) : rows;
  return Papa.unparse(cells, { delimiter: separator, newline, escapeFormulae: FORMULA }) + newline;
}
