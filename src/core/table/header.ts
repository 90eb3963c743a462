// Which of a file's first records is its header, if any is.
import { countEach } from '../math/group-by';
import { isMissing, isNumber } from './cells';
import { isDate } from './dates';
import { looseName } from './labels';
import type { TextRecord } from './records';

const JUDGED_FIELDS = 200;
/** How many records that are wide enough, and no comments, may come before the header. */
const CANDIDATES = 12;

const filled = (cells: string[]) => cells.reduce((total, cell) => total + (cell.trim() === '' ? 0 : 1), 0);
const isComment = ({ cells }: TextRecord) => /^\s*(?:#|\/\/)/.test(cells[0]) && !isMissing(cells[0]);
export const isValue = (cell: string) => isNumber(cell) || isDate(cell.trim());

/** The number of fields up to the last one that is not blank. */
export const namedWidth = (cells: string[]): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;

/** The same, over many records. */
export const usedWidth = (records: TextRecord[]): number =>
  records.reduce((most, { cells }) => Math.max(most, namedWidth(cells)), 0);

/** What the rows hold in one field: numbers or dates, labels with their counts, or anything. */
type Content = 'values' | Map<string, number> | null;

/** What the rows are like. */
interface Body {
  rows: number;
  width: number;
  /** Their width without padding. */
  used: number;
  /** How many cells of one are usually filled. */
  fill: number;
  contents: Content[];
}

function contentOf(rows: TextRecord[], field: number): Content {
  const cells = rows.map((row) => row.cells[field].trim());
  const later = cells.slice(Math.max(cells.length >> 1, cells.length - 30)).filter((cell) => !isMissing(cell));
  if (later.filter(isValue).length > later.length / 2) return 'values';
  const counts = countEach(cells);
  return later.length > 0 && counts.size <= cells.length / 2 ? counts : null;
}

export function describeBody(rows: TextRecord[], width: number): Body {
  const fills = rows.map(({ cells }) => filled(cells)).sort((a, b) => a - b);
  const contents = Array.from({ length: Math.min(width, JUDGED_FIELDS) }, (_, field) => contentOf(rows, field));
  return { rows: rows.length, width, used: usedWidth(rows), fill: fills[fills.length >> 1], contents };
}

/** R leaves out the field above its row names. */
const isOneShort = (cells: string[], { width, used }: Body) => cells.length === width - 1 && used === width;

/** How many of a record's cells are unlike those below them, and how many alike. */
export function compare(cells: string[], body: Body) {
  const shift = isOneShort(cells, body) ? 1 : 0;
  const votes = { words: 0, values: 0, newLabels: 0, knownLabels: 0, recurring: 0 };
  body.contents.forEach((content, field) => {
    const cell = cells[field - shift]?.trim() ?? '';
    if (content === null || isMissing(cell) || cell === '.') return;
    if (content === 'values') votes[isValue(cell) ? 'values' : 'words']++;
    else {
      // A name recurs too where files were joined, but seldom.
      const count = content.get(cell) ?? 0;
      votes[count > 1 + body.rows / 50 ? 'knownLabels' : 'newLabels']++;
      if (count > 1) votes.recurring++;
    }
  });
  return votes;
}

function looksLikeData(cells: string[], body: Body): boolean {
  // pandas names columns 0, 1, 2, ... when they have no names.
  const numbered = cells[0] === '' ? cells.slice(1) : cells;
  if (numbered.length > 3 && numbered.every((cell, i) => cell.trim() === String(i))) return false;
  const { words, values, newLabels, knownLabels, recurring } = compare(cells, body);
  if (words > 0) return values > words && knownLabels > newLabels;
  return knownLabels > newLabels || (values > 0 && (newLabels === 0 || recurring > 0));
}

/** A space follows each comma of a sentence. */
const isSpaced = (cells: string[]) => cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(' '));

/** A title is told from a header by being narrower or emptier, or by a comment mark, its spaces, or a blank line after it. */
function merit(record: TextRecord, next: TextRecord | undefined, body: Body): number {
  const { cells, line } = record;
  const overRows = next?.cells.length === body.width && looksLikeData(next.cells, body);
  // The first cell may be blank, above row names.
  const names = filled(cells.slice(1)) + (isOneShort(cells, body) && cells.length > 1 && overRows ? 2 : 1);
  const { words, values, knownLabels } = compare(cells, body);
  const setApart = next && next.line > line + 1 && !cells.some((cell) => cell.includes('\n'));
  return (
    (namedWidth(cells) > body.width + 1 ? 0 : Math.min(names, body.used)) -
    (isComment(record) ? 0.5 : 0) -
    (isSpaced(cells) && next && !isSpaced(next.cells) && !overRows ? 0.125 : 0) -
    (setApart ? 0.25 : 0) +
    (words > 0 ? 1 : 0) -
    values -
    knownLabels
  );
}

const fieldNamed = (cells: string[], name: string) => cells.findIndex((cell) => looseName(cell) === looseName(name));

/** Whether a record holds the target's name, and not as a row might: as a number, or as one of that field's labels. */
function namesTarget(cells: string[], target: string, body: Body, first: boolean): boolean {
  const field = fieldNamed(cells, target);
  if (field < 0 || isValue(target)) return false;
  const { words, values } = compare(cells, body);
  if (words > 0) return values === 0;
  const content = body.contents[field];
  return first && content instanceof Map && content.get(cells[field].trim()) === 1;
}

/** The header, or where there is none the first row. `known` are names that a header is expected to hold. */
export function findHeader(
  records: TextRecord[],
  width: number,
  { header: wanted, target }: { header?: boolean; target?: string },
  known: Set<string>,
): { record: TextRecord; header: boolean } {
  const rows = records.filter(({ cells }) => cells.length === width);
  const body = describeBody(rows, width);
  const isWide = ({ cells }: TextRecord) => cells.length >= body.used - 1 && filled(cells) >= body.fill / 2;
  const firstRow = rows.find((record) => isWide(record) && !isComment(record)) ?? rows[0];
  if (wanted === false) return { record: firstRow, header: false };

  const best = { record: firstRow, merit: -Infinity };
  let candidates = 0;
  for (const [position, record] of records.entries()) {
    const { cells } = record;
    if (!isWide(record)) continue;
    if (!isComment(record) && ++candidates > CANDIDATES) break;
    const knownNames = cells.filter((cell) => known.has(cell.trim())).length;
    if (knownNames > 0 && knownNames >= known.size) return { record, header: true };
    if (!looksLikeData(cells, body)) {
      const own = merit(record, records[position + 1], body);
      if (own > best.merit) Object.assign(best, { record, merit: own });
    } else if (filled(cells) >= body.fill) break;
  }
  // A few rows of labels cannot show that they have no header, but a model that was trained without one can.
  const positional = known.size > 0 && [...known].every((name) => /^column\d+$/.test(name));
  if (positional && wanted === undefined && best.record === firstRow && compare(firstRow.cells, body).words === 0) {
    return { record: firstRow, header: false };
  }
  const header = wanted ?? best.merit > -Infinity;
  if (target === undefined || (header && fieldNamed(best.record.cells, target) >= 0)) {
    return { record: best.record, header };
  }
  const naming = records.find(
    (record) => isWide(record) && namesTarget(record.cells, target, body, record === firstRow),
  );
  return naming ? { record: naming, header: true } : { record: best.record, header };
}
