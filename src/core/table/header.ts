// Which of a file's first records is its header, if any is.
import { isMissing, isNumber } from './cells';
import { isDate } from './dates';
import type { TextRecord } from './records';

const JUDGED_FIELDS = 200;
/** How many records that are wide enough may come before the header. */
const CANDIDATES = 20;

const filled = (cells: string[]) => cells.filter((cell) => cell.trim() !== '').length;
const isComment = ({ cells }: TextRecord) => /^\s*(?:#|\/\/)/.test(cells[0]) && !isMissing(cells[0]);
const isValue = (cell: string) => isNumber(cell) || isDate(cell.trim());

/** The number of fields up to the last one that is not blank. */
export const namedWidth = (cells: string[]): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;

/** What the rows below hold in one field: numbers or dates, a few labels, or anything. */
type Content = 'values' | Map<string, number> | null;

function contentOf(rows: TextRecord[], field: number): Content {
  const cells = rows.map((row) => row.cells[field].trim()).filter((cell) => !isMissing(cell));
  const later = cells.slice(cells.length >> 1).slice(-20);
  if (later.filter(isValue).length > later.length / 2) return 'values';
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return cells.length > 0 && counts.size <= cells.length / 2 ? counts : null;
}

/** How many of a record's cells are unlike those below them, and how many alike. */
function compare({ cells }: TextRecord, contents: Content[], width: number) {
  const shift = cells.length === width - 1 && contents.at(-1) !== null ? 1 : 0;
  const votes = { words: 0, values: 0, newLabels: 0, knownLabels: 0 };
  contents.forEach((content, field) => {
    const cell = cells[field - shift]?.trim() ?? '';
    if (content === null || isMissing(cell) || cell === '.') return;
    if (content === 'values') votes[isValue(cell) ? 'values' : 'words']++;
    else votes[(content.get(cell) ?? 0) > 1 ? 'knownLabels' : 'newLabels']++;
  });
  return votes;
}

function looksLikeData(record: TextRecord, contents: Content[], width: number): boolean {
  const { words, values, newLabels, knownLabels } = compare(record, contents, width);
  // pandas names columns 0, 1, 2, ... when they have no names.
  const numbered = record.cells.filter((cell, i) => cell !== '' || i > 0);
  if (numbered.length > 3 && numbered.every((cell, i) => cell.trim() === String(i))) return false;
  if (knownLabels > newLabels) return values + knownLabels > words + newLabels;
  return values > 0 && words === 0 && (newLabels === 0 || knownLabels > 0);
}

/**
 * The header, or where there is none the first row. `known` are names that a header is expected to hold.
 * A title is told from a header by being narrower or emptier, or by a comment mark or a blank line.
 */
export function findHeader(
  records: TextRecord[],
  width: number,
  wanted: boolean | undefined,
  known: Set<string>,
): { record: TextRecord; header: boolean } {
  const rows = records.filter(({ cells }) => cells.length === width);
  const contents = Array.from({ length: Math.min(width, JUDGED_FIELDS) }, (_, field) => contentOf(rows, field));
  const fills = rows.map(({ cells }) => filled(cells)).sort((a, b) => a - b);
  const usualFill = fills[fills.length >> 1];
  const wide = records.filter(({ cells }) => cells.length >= width - 1 && filled(cells) >= usualFill / 2);
  const candidates = wide.slice(0, CANDIDATES);
  const knownNames = ({ cells }: TextRecord) => cells.filter((cell) => known.has(cell.trim())).length;
  const isData = (record: TextRecord) =>
    knownNames(record) < Math.max(1, known.size) && looksLikeData(record, contents, width);

  const firstFull = candidates.findIndex((record) => isData(record) && filled(record.cells) >= usualFill);
  const above = candidates.slice(0, firstFull < 0 ? undefined : firstFull).filter((record) => !isData(record));
  const firstRow = () => rows.find((record) => wide.includes(record) && !isComment(record)) ?? rows[0];
  if (wanted === false) return { record: firstRow(), header: false };
  if (above.length === 0) return { record: firstRow(), header: wanted === true };

  const used = rows.reduce((most, { cells }) => Math.max(most, namedWidth(cells)), 0);
  const merit = (record: TextRecord) => {
    const { cells, line } = record;
    const { words } = compare(record, contents, width);
    const next = records[records.indexOf(record) + 1];
    // The first cell is blank above row names, and absent in R's files.
    const names = Math.min(filled(cells.slice(1)) + 1, used);
    const rowNames = cells.length === width - 1 && cells.length > 1 && next?.cells.length === width && isData(next);
    return (
      4 * knownNames(record) +
      2 * (rowNames ? used : names) +
      (words > 0 ? 2 * Math.min(words, 2) : 0) -
      (namedWidth(cells) > width + 1 ? 2 * used : 0) -
      (isComment(record) ? 1 : 0) -
      (next && next.line > line + 1 && !cells.some((cell) => cell.includes('\n')) ? 0.5 : 0)
    );
  };
  const merits = above.map(merit);
  const record = above[merits.indexOf(Math.max(...merits))];
  const onlyTitle = wanted === undefined && firstFull >= 0 && filled(record.cells) === 1 && usualFill > 2;
  return onlyTitle ? { record: candidates[firstFull], header: false } : { record, header: true };
}
