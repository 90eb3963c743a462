// A spreadsheet that opens a CSV as one column saves each line as one quoted cell: all of them, or those with a quote.
import { listRecords } from './records';
import { findSeparator, usualWidth } from './separator';

const WRAPPED = /(?<=^|\n)"([^"\n]*(?:""[^"\n]*)*)"[,;\t]*(?=\n|$)/g;

export const unwrapLines = (text: string): string =>
  text.replace(WRAPPED, (_, line: string) => line.replaceAll('""', '"'));

/** Where a character of the unwrapped line is in the line as it is written. */
export function wrappedOffset(written: string, offset: number): number {
  if (unwrapLines(written) === written) return offset;
  let at = 1;
  for (let passed = 0; passed < offset; passed++) at += written[at] === '"' ? 2 : 1;
  return at;
}

/** Whether a file's first lines are rows in quotes, and not a title, or one column of text such as "Smith, Jo". */
export function hasWrappedLines(head: string): boolean {
  const wrapped = head.includes('"') ? (head.match(WRAPPED) ?? []) : [];
  if (wrapped.length === 0) return false;
  const text = unwrapLines(head);
  const separator = findSeparator(text);
  const records = listRecords(text, separator);
  const width = usualWidth(records);
  if (separator === ' ' || width < 2) return false;
  // A file of one named column has no line of several fields outside quotes, and its name is one field.
  if (records[0].cells.length === 1 && (width < 3 || records.some(({ cells }) => cells[1]?.startsWith(' '))))
    return false;
  const [first] = records;
  const rows = listRecords(unwrapLines(wrapped.join('\n')), separator).filter(({ cells }) => cells.length === width);
  const onlyTitles = wrapped.length < records.length && head.startsWith(wrapped.join('\n')) && first.line === 0;
  return !onlyTitles && rows.length >= 0.75 * wrapped.length;
}
