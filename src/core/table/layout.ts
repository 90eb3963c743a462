// How a file is laid out, from its first lines: its separator, its header, and the columns' names.
import { aboveHeader, moreHeaderRows, noHeader, repeatedName, shortHeader } from '../findings/reading/header';
import { count, counted } from '../format';
import { LIMITS } from '../limits';
import type { FileOptions } from '../options/options';
import { Refusal, type Finding } from '../results/finding';
import { detached } from './cells';
import { findHeader, namedWidth, usedWidth } from './header';
import { headerRows } from './header-rows';
import { unquoted } from './labels';
import { countBreaks, isBlank, listRecords, type Quotes, type Separator } from './records';
import { declaredSeparator, findSeparator, usualWidth } from './separator';
import type { Heading } from './table';
import { unguarded } from './write';

/** The notes of the records that only keep their place in a scored file. Reading knows them again by this text. */
export const PLACE_NOTES = {
  blank: 'This row is blank.',
  header: 'This line repeats the header.',
  unclosed: 'A quote on this line is never closed.',
  wasRagged: 'This row was ragged when it was first scored. Clear its note once its cells are right.',
};
export const raggedNote = (fields: number, width: number): string =>
  `This row has ${counted(fields, 'field')}, not ${count(width)}.`;
const RAGGED_NOTE = /^This row has [\d,]+ fields?, not [\d,]+\.$/;

/** What is needed to tell a row from any other record. */
export interface Shape {
  separator: Separator;
  /** A row has from `least` to `width` fields. They differ where the last columns are padding. */
  least: number;
  width: number;
  /** The header's cells as they are written, or null. Those of several rows are joined. */
  header: string[] | null;
}

export interface Layout extends Shape {
  /** The file starts with Excel's `sep=` line. */
  declared: boolean;
  headerLine: number;
  /** The first line after the header, and after any totals right under it. */
  dataLine: number;
  /** One for each field of a row. */
  headings: Heading[];
  /** The first few rows. */
  sample: string[][];
  findings: Finding[];
}

export type RecordKind = 'row' | 'blank' | 'header' | 'ragged' | 'unclosed' | 'wasRagged';

/** Whether a scored file has added its note to a record that holds nothing, or nothing but `names`. */
const holdsOnlyNote = (cells: string[], note: string, names: string[] | null): boolean =>
  cells[cells.length - 1] === note &&
  cells.every((cell, field) => ['', note, names?.[field]?.trim()].includes(cell.trim()));

/** A scored file gives a ragged row the width of the others, so only its note shows that its cells may have moved. */
const saysRagged = (note: string): boolean =>
  note.endsWith('.') && (note === PLACE_NOTES.unclosed || note === PLACE_NOTES.wasRagged || RAGGED_NOTE.test(note));

export function recordKind(cells: string[], quotes: Quotes, { least, width, header }: Shape): RecordKind {
  if (quotes?.closed === false) return 'unclosed';
  if (isBlank(cells) || holdsOnlyNote(cells, PLACE_NOTES.blank, null)) return 'blank';
  if (holdsOnlyNote(cells, PLACE_NOTES.header, header)) return 'header';
  if (saysRagged(cells[cells.length - 1])) return 'wasRagged';
  if (header !== null && cells.length === header.length && cells[cells.length - 1] === header[cells.length - 1]) {
    if (cells.every((cell, field) => cell.trim() === header[field].trim())) return 'header';
  }
  if (cells.length <= width) return cells.length >= least ? 'row' : 'ragged';
  // Separators after a full row are harmless. After a blank last cell they may mean that the cells have moved.
  return least === width && namedWidth(cells) === width ? 'row' : 'ragged';
}

/** Whether a record has a line in a scored file, so that results pasted back land on their own rows. */
export const keepsItsPlace = (kind: RecordKind, line: number, lastRowLine: number): boolean =>
  kind !== 'blank' || line < lastRowLine;

function nameColumns(names: string[], shift: number, width: number, line: number) {
  const written = Array.from({ length: width }, (_, field) =>
    names[field - shift]
      ?.trim()
      .normalize()
      .replaceAll(/\s*\n\s*/g, ' '),
  );
  const taken = new Set(written);
  const repeats = new Map<string, number>();
  const findings: Finding[] = [];
  const headings = written.map((given, field): Heading => {
    const base = given || `column${field + 1}`;
    let name = base;
    let repeat = repeats.get(base) ?? 1;
    if (given ? repeats.has(base) : taken.has(base)) while (taken.has(name)) name = `${base}_${++repeat}`;
    if (given) repeats.set(base, repeat);
    taken.add(name);
    const heading = {
      name: detached(name),
      unnamed: !given,
      field,
      headerField: given === undefined ? null : field - shift,
    };
    if (given && name !== given) findings.push(repeatedName(line, heading, detached(given)));
    return heading;
  });
  return { headings, findings };
}

/** `known` are names that the header is expected to hold. Null if the text holds no record. */
export function findLayout(
  head: string,
  options: FileOptions & { target?: string },
  known: string[] = [],
): Layout | null {
  const wanted = new Set(options.target === undefined ? known : [...known, options.target]);
  const separator = options.separator ?? findSeparator(head, wanted);
  const declared = declaredSeparator(head) !== undefined;
  const records = listRecords(head, separator).filter(({ line }) => line > 0 || !declared);
  if (records.length === 0) return null;
  const usual = usualWidth(records);
  if (usual > LIMITS.columns) {
    throw new Refusal(`The table has ${count(usual)} columns, and the limit is ${count(LIMITS.columns)}.`);
  }
  const expected = new Set(known);
  const { record: found, header } = findHeader(records, usual, options, expected);
  const position = records.indexOf(found);
  const {
    first,
    last,
    names: written,
  } = header && !options.allRows
    ? headerRows(records, position, wanted)
    : { first: position, last: position, names: found.cells };
  const record = records[first];
  const rows = records.slice(last + (header ? 1 : 0));
  const isGuardedName = (cell: string) => expected.has(unguarded(cell));
  const nameOf = (cell: string) =>
    wanted.has(cell.trim()) ? cell : isGuardedName(cell) ? unguarded(cell) : unquoted(cell.trim());
  const names = header ? written.map(nameOf) : [];
  // NumPy writes its header as a comment.
  if (header && /^#\s+\S/.test(names[0]) && !/^#\s+of\b/i.test(names[0])) names[0] = names[0].slice(1);

  const full = rows.filter(({ cells }) => cells.length === usual);
  const used = usedWidth(full);
  const short = header && names.length === usual - 1 && used === usual;
  // Row names are distinct, if only within each of the files that were joined.
  const shift = short && new Set(full.map(({ cells }) => cells[0])).size > full.length / 4 ? 1 : 0;
  const named = namedWidth(names) + shift;
  const width = Math.max(usual, named);
  const least = named > usual + 1 ? named : Math.min(usual, Math.max(named, header ? 1 : used));
  const { headings, findings } = nameColumns(names, shift, width, record.line);
  const shape = { separator, least, width, header: header ? written.map(detached) : null };
  return {
    ...shape,
    declared,
    headerLine: record.line,
    dataLine: records[last].line + (header ? 1 + countBreaks(records[last].cells.join('')) : 0),
    headings,
    sample: rows.map(({ cells }) => cells).filter((cells) => recordKind(cells, null, shape) === 'row'),
    findings: [
      ...aboveHeader(records.slice(0, first), header),
      ...moreHeaderRows(records.slice(first + 1, last + 1).map(({ line }) => line)),
      ...(header || options.header === false ? [] : [noHeader(record.line)]),
      ...(short ? [shortHeader(record.line, headings[shift ? 0 : usual - 1])] : []),
      ...findings,
    ],
  };
}
