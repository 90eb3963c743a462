// Notes on how a file and its cells were written, from which a script can read them as we did.
import { evenSpread } from '../math/even-spread';
import { countEach } from '../math/group-by';
import type { Written, WrittenFile } from '../results/reproduction';
import { Shown, type Decimal } from './cells';
import { readDate } from './dates';
import type { Gathered } from './gather';
import type { Evidence } from './kinds';
import { unquoted } from './labels';
import type { Layout } from './layout';
import type { Naming } from './levels';
import type { Oddity } from './piece';
import { countBreaks } from './records';
import type { Rescaled } from './refine-numbers';
import { NO_DATE } from './stamps';

export function writtenNumbers(evidence: Evidence, decimal: Decimal, rescaled: Rescaled | null): Written {
  const { shown, gaps, signs, words, codes, style } = evidence;
  const comma = shown & (decimal === ',' ? Shown.comma | Shown.doubtfulComma : Shown.comma);
  const point = shown & (decimal === '.' ? Shown.point | Shown.doubtfulPoint : Shown.point);
  const thousands =
    shown & Shown.formatted && !(comma && point) ? (comma || (!point && decimal === ',') ? '.' : ',') : '';
  const written: Written = {};
  if (shown & Shown.padded) written.padded = true;
  if (gaps.length > 0) written.gaps = gaps.toSorted();
  if (comma) written.marks = point ? 'both' : 'comma';
  if (signs + thousands)
    written.signs = Array.from(signs + thousands)
      .sort()
      .join('');
  if (style.unit !== undefined) written.unit = style.unit;
  if (style.minusLast) written.minusLast = true;
  if (words ?? codes) written.words = true;
  if (rescaled) written.rescaled = rescaled;
  return written;
}

/** `naming` has the level of each of the distinct `cells`. */
export function writtenLabels(cells: string[], naming: Naming, padded?: true): Written {
  const gaps = new Set<string>();
  const spellings = new Map<string, string>();
  let quoted = false as boolean;
  naming.forEach((level, at) => {
    if (level === cells[at]) return;
    const cell = unquoted(cells[at]);
    if (cell !== cells[at]) quoted = true;
    if (level === null && cells[at] !== '') gaps.add(cells[at]);
    else if (level !== null && level !== cell) spellings.set(cell, level);
  });
  return {
    ...(padded && { padded }),
    ...(gaps.size > 0 && { gaps: [...gaps].sort() }),
    ...(quoted && { quoted }),
    ...(spellings.size > 0 && { spellings: [...spellings] }),
  };
}

/** The forms that R, pandas and Spark all read alike. They disagree on the century of a year from 50 on. */
const DATE_FORMATS: [form: RegExp, format: string][] = [
  [/^\d{4}([-/.])\d\d?\1\d\d?$/, '%Y$1%m$1%d'],
  [/^\d\d?([-/.])\d\d?\1\d{4}$/, '%d$1%m$1%Y'],
  [/^\d\d?([-/.])\d\d?\1[0-4]\d$/, '%d$1%m$1%y'],
  [/^\d\d?([- ])(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\1\d{4}$/i, '%d$1%b$1%Y'],
  [/^(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec) \d\d?(,?) \d{4}$/i, '%b %d$1 %Y'],
];
/** From the end of a date on. */
export const TIME_OF_DAY = '[T ]+([0-9]+):.*';
const JUDGED_DATES = 200;

/** Judged on an even spread of a column's distinct cells. */
export function writtenDates(cells: string[]): Written {
  const dates = evenSpread(cells, JUDGED_DATES).filter((cell) => readDate(cell) !== NO_DATE);
  const time = new RegExp(TIME_OF_DAY);
  const formats = new Set(
    dates.map((date) => {
      const day = date.replace(time, '');
      const found = DATE_FORMATS.find(([form]) => form.test(day));
      return found && day.replace(...found);
    }),
  );
  const [dateFormat] = formats;
  if (formats.size > 1 || !dateFormat) return {};
  const times = dates.flatMap((date) => time.exec(date)?.[0] ?? []);
  const isPlain = times.every((text) => /^[T ]+[\d:.]+(?:Z| ?UTC|\+00:?00)?$/.test(text));
  return { dateFormat, ...(times.length > 0 && { times: isPlain ? 'plain' : 'other' }) };
}

/** Judged on the file's first lines. */
export function quoteOf(head: string, separator: string): WrittenFile['quote'] {
  const opens = (quote: string) => new RegExp(`(?:^|[${separator}]) *${quote}`, 'm').test(head);
  if (opens('"')) return undefined;
  return separator === ' ' && opens("'") ? "'" : head.includes('"') ? '' : undefined;
}

/** Which of a file's lines are its rows. Any totals start on `endLine`, and the file has `length` lines. */
export function writtenLines(
  { dataLine, header }: Layout,
  { lines, oddities }: Pick<Gathered, 'lines' | 'oddities'>,
  length: number,
  endLine?: number,
) {
  /** Each runs up to the next row. */
  function stretches(kinds: Oddity[]): [number, number][] | null {
    if (kinds.some((kind) => oddities[kind].total > oddities[kind].records.length)) return null;
    const starts = kinds.flatMap((kind) => oddities[kind].records.map(({ line }) => line)).sort((a, b) => a - b);
    let row = 0;
    return starts.map((start) => {
      while (lines[row] < start) row++;
      return [start + 1, lines[row] ?? endLine ?? length];
    });
  }
  const others = stretches(['header', 'unclosed', 'wasRagged']);
  if (endLine !== undefined) others?.push([endLine + 1, length]);
  const multiline = lines.at(-1)! - lines[0] >= lines.length;
  const titled = dataLine > (header ? 1 + countBreaks(header.join('')) : 0);
  return {
    linesAbove: dataLine,
    ...(titled && { titled }),
    ...(multiline && { multiline }),
    ragged: stretches(['ragged']),
    otherLines: others,
  };
}

/** The fields that other programs would find by their names: in a first line that has each of those once, in any case. */
export function plainlyNamed({ header, headerLine, dataLine, width, headings }: Layout): boolean[] {
  if (header?.length !== width || headerLine !== 0 || dataLine !== 1) return [];
  const keys = header.map((cell) => cell.trim().toLowerCase());
  const times = countEach(keys);
  return headings.map(({ name, field }) => header[field] === name && times.get(keys[field]) === 1);
}
