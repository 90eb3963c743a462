// A sheet as the text of a CSV file. Each row is one line, so a finding's line is the sheet's row.
import { dateToSerial, formatValue, type Sheet } from 'hucre';
import Papa from 'papaparse';

/** Excel keeps this many digits. Any beyond them are the noise of its arithmetic. */
const DIGITS = 15;
const MOST_HEADER_ROWS = 4;

const exactly = (value: number) => String(Number(value.toPrecision(DIGITS)));

/** Rounding, currencies and thousands marks are left off. A percent sign, or the zeros of a code, says what a number is. */
function numberText(value: number, format: string): string {
  if (format.replaceAll(/"[^"]*"|[\\_*]./g, '').includes('%')) return `${exactly(value * 100)}%`;
  return /^00+(\\?-0+)*$/.test(format) && Number.isInteger(value) ? formatValue(value, format) : exactly(value);
}

function dateText(value: Date, format: string): string {
  if (/\[(h+|m+|s+)\]/i.test(format)) return formatValue(dateToSerial(value), '[h]:mm:ss');
  const [day, time] = new Date(Math.round(+value / 1000) * 1000).toISOString().slice(0, -5).split('T');
  // A time of day alone is stored as one on the day before the calendar starts.
  if (day < '1900' || day === '1904-01-01') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function cellText({ rows, cells }: Sheet, row: number, column: number): string {
  const value = rows[row][column] ?? null;
  if (typeof value === 'string') return value.replaceAll(/\s*[\r\n]\s*/g, ' ');
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  const cell = cells?.get(`${row},${column}`);
  // A program may write a formula without its value. Shown as it is, it is reported like any stray text.
  if (value === null) return cell?.formula === undefined ? '' : `=${cell.formula}`;
  const format = cell?.style?.numFmt ?? '';
  if (typeof value === 'number') return numberText(value, format);
  return Number.isNaN(+value) ? '#NUM!' : dateText(value, format);
}

const countFilled = (cells: string[]) => cells.filter(Boolean).length;

/** The first row with two cells, or with a heading that is merged over some later columns. Any above it are titles. */
function firstHeaderRow({ merges = [] }: Sheet, texts: string[][], left: number): number {
  const groupRows = new Set(merges.filter((merge) => merge.startCol > left).map(({ startRow }) => startRow));
  return texts.findIndex(
    (cells, row) => countFilled(cells) > (groupRows.has(row) && countFilled(texts[row + 1] ?? []) > 1 ? 0 : 1),
  );
}

/** Whether the header goes on below a row: a heading is merged downwards, or one that is merged across has others under it. */
function goesOnBelow({ merges = [], rows }: Sheet, texts: string[][], row: number): boolean {
  const here = merges.filter(({ startRow, endRow }) => startRow <= row && row <= endRow);
  if (here.length === 0 || row + 2 >= texts.length) return false;
  if (here.some(({ endRow }) => endRow > row)) return true;
  const groups = here.filter(({ startCol, endCol }) => countFilled(texts[row + 1].slice(startCol, endCol + 1)) > 1);
  if (groups.length === 0) return false;
  const isAlone = (column: number) => !here.some(({ startCol }) => startCol === column);
  const holdsValues = (at: number) => rows[at].some((value) => value !== null && typeof value !== 'string');
  const underSingles = texts[row].some((text, column) => text && isAlone(column) && texts[row + 1][column]);
  return !underSingles || (!holdsValues(row + 1) && holdsValues(row + 2));
}

/** Every cell of a merged range takes its value, and a header of several rows is joined into the last of them. */
function unmerge(sheet: Sheet, texts: string[][], left: number): void {
  const first = firstHeaderRow(sheet, texts, left);
  if (first < 0) return;
  let last = first;
  while (last - first + 1 < MOST_HEADER_ROWS && goesOnBelow(sheet, texts, last)) last++;
  for (const { startRow, endRow, startCol, endCol } of sheet.merges ?? []) {
    if (startRow < first || startRow >= texts.length) continue;
    const text = texts[startRow][startCol] ?? '';
    // Below the header, a cell that is merged across is a note or a subheading, and no value of the other columns.
    const end = startRow <= last ? endCol + 1 : startCol + 1;
    for (const cells of texts.slice(startRow, endRow + 1)) cells.fill(text, startCol, end);
  }
  const header = texts.slice(first, last + 1);
  texts[last] = texts[last].map((_, column) =>
    [...new Set(header.map((cells) => cells[column]?.trim()).filter(Boolean))].join(' '),
  );
  texts.fill([], first, last);
}

/** Each row's cells, without the empty columns on either side. A row with nothing in it has none. */
export function sheetCells(sheet: Sheet): string[][] {
  const texts = sheet.rows.map((cells, row) => cells.map((_, column) => cellText(sheet, row, column)));
  const filled = texts.filter((cells) => cells.some(Boolean));
  const left = filled.reduce((least, cells) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const right = filled.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean)), -1);
  if (sheet.merges?.length) unmerge(sheet, texts, left);
  const rows = texts.map((cells) => (cells.some(Boolean) ? cells.slice(left, right + 1) : []));
  return rows.slice(0, rows.findLastIndex((cells) => cells.length > 0) + 1);
}

/** The byte-order mark settles the encoding, whatever the user's usual one is. */
export const csvText = (rows: string[][]): string => `\uFEFF${Papa.unparse(rows, { newline: '\n' })}\n`;
