// Text to records. papaparse splits every record that has a separator; this file chooses which lines it is given, so that one bad quote
// spoils one line and not the rest of the file. All line breaks are \n by now.
import Papa from 'papaparse';
import { count } from '../format';
import type { FileOptions } from '../options/options';
import { Refusal } from '../results/finding';
import { splitAtSpaces } from './spaced-fields';

export type Separator = NonNullable<FileOptions['separator']>;

/** Null, unless the record has a quoted line break or an unclosed quote. `text` is the record as it is written. */
export type Quotes = { closed: boolean; text: string } | null;

export type Visit = (cells: string[], line: number, quotes: Quotes) => void;

/** In characters, for a record with a quoted line break. */
const LONGEST_RECORD = 2 ** 24;
/** Lines are split this many characters at a time, so that their cells are soon collected. */
const BATCH = 2 ** 14;

export function countBreaks(text: string): number {
  let breaks = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks++;
  return breaks;
}

/** Where the line after the next `lines` line breaks starts, or the text's end. */
export function skipLines(text: string, lines: number, from = 0): number {
  let at = from;
  for (let i = 0; i < lines && at < text.length; i++) at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}

export function isBlank(cells: string[]): boolean {
  for (let i = 0; i < cells.length; i++) if (cells[i].trim() !== '') return false;
  return true;
}

/** How many lines could start a row: never fewer than do. */
export function countFilledLines(text: string, separator: Separator): number {
  const filled = new RegExp(`[^\\s"${separator}]`);
  const isFilled = (line: string) =>
    filled.test(line) || (line.includes('"') && line.split(separator).some((cell) => cell !== '' && cell !== '""'));
  return text.split('\n').filter(isFilled).length;
}

/** `Papa.Parser` is exported but undocumented, so papaparse is pinned and a test guards what is used of it. */
function tokenizer(delimiter: Separator) {
  const quoting = new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  const literal = new Papa.Parser({ delimiter, newline: '\n', fastMode: true });
  // papaparse sees a quote as an opening one only if no space comes before it.
  const padded = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*)`, 'g');
  const parse = (text: string): Papa.ParseResult<string[]> => quoting.parse(text, 0, false);
  const parseLiterally = (text: string): string[][] => literal.parse(text, 0, false).data;
  return {
    /** One record for each of the lines, or null if their quotes need a closer look. */
    lines(text: string): string[][] | null {
      if (!text.includes('"')) return text === '' ? [['']] : parseLiterally(text);
      if (text.includes(' "')) return null;
      const { data, errors } = parse(`${text}\n`);

      data.pop();
      return errors.length === 0 && data.length === countBreaks(text) + 1 ? data : null;
    },
    literal: (text: string): string[] => parseLiterally(text)[0],
    quoted(text: string) {
      const { data, errors } = parse(`${text.includes(' "') ? text.replace(padded, '$1$2') : text}\n`);
      const has = (code: Papa.ParseError['code']) => errors.some((error) => error.code === code);
      return { cells: data[0], open: has('MissingQuotes'), malformed: has('InvalidQuotes') };
    },
  };
}

/**
 * Visits each record that starts in `text`, whose first line is `firstLine`, and returns the line after the last.
 * If the last record goes on, `more` gives the text that follows, in whole lines, and then null.
 */
export function readRecords(
  text: string,
  separator: Separator,
  firstLine: number,
  visit: Visit,
  more: () => string | null = () => null,
): number {
  if (separator === ' ') {
    const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
    lines.forEach((written, at) => visit(splitAtSpaces(written), firstLine + at, null));
    return firstLine + lines.length;
  }
  const split = tokenizer(separator);
  let all = text;
  const lineEnd = (from: number) => {
    const end = all.indexOf('\n', from);
    return end < 0 ? all.length : end;
  };

  /**
   * Where the record from `start` ends, given that a quoted cell is open at the line break `from`; or -1 if the cell
   * is never closed.
   */
  function recordEnd(start: number, from: number): number {
    for (let end = from; ;) {
      let quote = all.indexOf('"', end);
      while (quote < 0) {
        const next = more();
        if (next === null) return -1;
        // Past the limit only quotes matter: they tell a cell that is too long from one stray quote.
        const kept = Math.min(all.length, Math.max(text.length, start + LONGEST_RECORD));
        if (next.includes('"')) {
          all = all.slice(0, kept) + next;
          quote = all.indexOf('"', kept);
        } else if (kept === all.length) all += next;
      }
      end = lineEnd(quote);
      const { open, malformed } = split.quoted(`"${all.slice(quote, end)}`);
      if (malformed) return -1;
      if (open) continue;
      if (quote - start < LONGEST_RECORD) return end;
      throw new Refusal(
        `The quoted cell that starts on line ${line + 1} is longer than the limit of ${count(LONGEST_RECORD)} characters. ` +
          'Shorten it, or remove its opening quote if that is a slip.',
      );
    }
  }

  let line = firstLine;
  /** Visits the record at `start`, and returns where it ends. */
  function readOne(start: number): number {
    const first = text.slice(start, lineEnd(start));
    const { cells, open, malformed } = split.quoted(first);
    const end = open && !malformed ? recordEnd(start, start + first.length) : -1;
    if (end >= 0) {
      const whole = all.slice(start, end);
      visit(split.quoted(whole).cells, line, { closed: true, text: whole });
      line += countBreaks(whole) + 1;
      return end;
    }
    // Paired quotes that do not wrap their cell, as in "Big" Joe, are part of its text.
    const paired = malformed && first.split('"').length % 2 === 1;
    visit(open ? split.literal(first) : cells, line++, open && !paired ? { closed: false, text: first } : null);
    return start + first.length;
  }

  for (let at = 0; at < text.length;) {
    const end = lineEnd(Math.min(at + BATCH, text.length - 1));
    const records = split.lines(text.slice(at, end));
    if (records) {
      for (let i = 0; i < records.length; i++) visit(records[i], line++, null);
      at = end + 1;
    } else while (at <= end) at = readOne(at) + 1;
  }
  return line;
}

export interface TextRecord {
  cells: string[];
  line: number;
  quotes: Quotes;
}

/** The records that are not blank. */
export function listRecords(text: string, separator: Separator): TextRecord[] {
  const records: TextRecord[] = [];
  readRecords(text, separator, 0, (cells, line, quotes) => {
    if (!isBlank(cells)) records.push({ cells, line, quotes });
  });
  return records;
}
