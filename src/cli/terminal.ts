// Output for a terminal, which must not take any of the data for a command.
import type { Finding } from '../core/results/finding';
import type { Progress } from '../core/results/report';
import { asRefusal } from '../engine/files';
import type { Jobs } from '../engine/jobs';
import type { Source } from '../engine/source';

export type Run = <Job extends keyof Jobs>(job: Job, input: Jobs[Job]['input']) => Promise<Jobs[Job]['output']>;

const LISTED_LINES = 5;
const CLEAR_LINE = '\r\u001B[K';
const CONTROL = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Control characters, line breaks among them, are spelled out. */
export function printable(text: string): string {
  return text.replaceAll(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The program that read the output has closed it, as `head` does. */
export class ReaderLeft extends Error {}

export function write(output: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(output, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else reject(error.code === 'EPIPE' ? new ReaderLeft() : asRefusal(error, 'write', 'the output'));
    });
  });
}

/** Sections of lines, with a blank line between those that have any. */
export function print(sections: string[][]): Promise<void> {
  const texts = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(printable).join('\n'));
  return write(`${texts.join('\n\n')}\n`);
}

export const printJson = (value: unknown): Promise<void> => write(`${JSON.stringify(value)}\n`);

export function warn(lines: string[]): void {
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
}

/** One line that is written over, and only where a person is watching. Null clears it. */
export function showProgress(progress: Progress | null): void {
  if (!process.stderr.isTTY || (progress && progress.kind !== 'stage')) return;
  const share = progress?.fraction ? ` ${Math.round(100 * progress.fraction)}%` : '';
  process.stderr.write(CLEAR_LINE + (progress ? printable(progress.stage) + share : ''));
}

/** string-width takes a quarter of the start-up time to load, and most tables are plain ASCII. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** A wider cell ends its line, and its row goes on in the next. So it pushes no other cell along. */
const WIDEST_COLUMN = 48;

/** The first `labels` columns are set to the left, and the others to the right. A column with no cells is left out. */
export function tabulate(header: string[], rows: string[][], labels = 1): string[] {
  const all = [header, ...rows].map((row) => row.map(printable));
  const columns = [...header.keys()].filter((column) => rows.some((row) => row[column] !== ''));
  const fitting = (cell: string) => (widthOf(cell) > WIDEST_COLUMN ? 0 : widthOf(cell));
  const widths = header.map((_, column) => all.reduce((most, row) => Math.max(most, fitting(row[column])), 0));
  const padded = (cell: string, column: number) => {
    const space = ' '.repeat(Math.max(0, widths[column] - widthOf(cell)));
    return column < labels ? cell + space : space + cell;
  };
  const lineOf = (row: string[]) =>
    columns
      .map((column) => padded(row[column], column))
      .join('  ')
      .trimEnd();
  function linesOf(row: string[]): string[] {
    const end = row.findIndex((cell) => widthOf(cell) > WIDEST_COLUMN) + 1;
    if (end === 0 || row.slice(end).every((cell) => cell === '')) return [lineOf(row)];
    const [start, rest] = [true, false].map((early) => row.map((cell, column) => (column < end === early ? cell : '')));
    return [lineOf(start), ...linesOf(rest)];
  }
  return all.flatMap(linesOf);
}

/** In the form FILE:LINE, which terminals make a link of. */
export function findingLines(findings: Finding[], source: Source): string[] {
  const file = 'path' in source ? source.path : source.name;
  return findings.flatMap(({ severity, code, message, places, fixes }) => {
    const [first, ...others] = [...new Set(places.map(({ line }) => line + 1))].sort((a, b) => a - b);
    const also = others.length > 0 ? `, also ${others.slice(0, LISTED_LINES).join(', ')}` : '';
    const where =
      first === undefined ? '' : ` at ${file}:${first}${also}${others.length > LISTED_LINES ? ', ...' : ''}`;
    const improves = fixes.some((fix) => 'action' in fix && fix.action === 'improve');
    const advice = improves ? ' Run logit-lab improve with the same arguments.' : '';
    return [`${severity} ${code}${where}`, `  ${message}${advice}`].map(printable);
  });
}
