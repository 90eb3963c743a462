import { isNumber } from './cells';
import { listRecords, type Separator, type TextRecord } from './records';

/** A tie goes to the one that is least often part of a cell. */
const SEPARATORS: Separator[] = ['\t', ';', '|', ','];
const BEST_FITNESS = 2.2;
const JUDGED_ROWS = 100;
const JUDGED_FIELDS = 50;

const isComment = ({ cells }: TextRecord) => /^#[# ]/.test(cells[0]);

/** The separator that Excel's `sep=` line names, if the text starts with one. */
export function declaredSeparator(text: string): Separator | undefined {
  const named = /^"?sep=(.)"?[,;\t| ]*(?:\n|$)/i.exec(text)?.[1];
  return SEPARATORS.find((separator) => separator === named);
}

/** The commonest number of fields. Comments count for little, as do single cells, which are mostly titles. */
export function usualWidth(records: TextRecord[]): number {
  const votes = new Map<number, number>();
  let usual = 0;
  for (const record of records) {
    const { cells } = record;
    const total = (votes.get(cells.length) ?? 0) + (isComment(record) ? 0.0001 : cells.length > 1 ? 1 : 0.01);
    votes.set(cells.length, total);
    if (total >= (votes.get(usual) ?? 0)) usual = cells.length;
  }
  return usual;
}

/** The share of the records that are `rows`, times a bonus for their cells that are clean and for the first being a row. */
function evenness(records: TextRecord[], rows: TextRecord[], isClean: (cell: string) => boolean): number {
  const cells = rows.slice(0, JUDGED_ROWS).flatMap((row) => row.cells.slice(0, JUDGED_FIELDS));
  const clean = cells.filter(isClean).length / cells.length;
  return (rows.length / records.length) * (1 + clean + (rows[0] === records[0] ? 0.2 : 0));
}

/** High when the rows are equally wide, the first among them, their cells hold no other separator, and quotes close. */
function fitness(text: string, separator: Separator): number {
  if (!text.includes(separator)) return 0;
  const records = listRecords(text, separator).filter((record) => !isComment(record));
  const width = usualWidth(records);
  if (width < 2) return 0;
  const rows = records.filter(({ cells }) => cells.length === width);
  const unclosed = records.filter(({ quotes }) => quotes?.closed === false).length;
  const closing = unclosed === 0 ? 1 : 1 - unclosed / (text.match(/".*/g)!.length + 1);
  return closing * evenness(records, rows, (cell) => !/[,;\t|"]/.test(cell.trim()) || isNumber(cell));
}

/** As `fitness`, but 0 for prose, and for one column of text whose cells have spaces. */
function fitnessOfSpaces(text: string): number {
  const records = listRecords(text, ' ').filter((record) => !isComment(record));
  const width = usualWidth(records);
  const rows = records.filter(({ cells }) => cells.length === width);
  // Many lines of notes may stand above a short table with another separator.
  if (records.slice(-3).every(({ cells }) => cells.length !== width)) return 0;
  if (width < 2 || rows.length < 0.8 * (records.length - 1) || (records[0].cells.length === 1 && width < 4)) return 0;
  return evenness(records, rows, (cell) => !/[,;|"]/.test(cell) || (/\d$/.test(cell) && isNumber(cell)));
}

/** `wanted` are names that the header is expected to hold. */
export function findSeparator(head: string, wanted = new Set<string>()): Separator {
  const declared = declaredSeparator(head);
  if (declared) return declared;
  const [first, ...rest] = head.trim().split(/\n+/);
  const oneColumnOfDecimals = !/[,;\t|]/.test(first) && head.includes(',') && rest.every(isNumber);
  if (oneColumnOfDecimals) return ';';
  const scores = SEPARATORS.map((separator) => fitness(head, separator));
  const best = Math.max(...scores);
  // Spaces must fit clearly better, above all than tabs, which they take in.
  const needed = best + (head.includes('\t') ? 0.3 : 0.1);
  if (needed < BEST_FITNESS && !wanted.has(first.trim()) && fitnessOfSpaces(head) > needed) return ' ';
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : ',';
}
