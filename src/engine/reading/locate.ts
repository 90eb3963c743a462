// From a place in the table to a range of the file's text. Only the pieces that hold a place are read.
import { firstWhere } from '../../core/math/bisect';
import type { Place, TextRange } from '../../core/results/finding';
import { countBreaks, readRecords, skipLines, type Separator } from '../../core/table/records';
import { spacedStarts } from '../../core/table/spaced-fields';
import { wrappedOffset } from '../../core/table/wrapped-lines';
import { pieceText, type PiecedFile } from './pieced-file';

interface LaidOut {
  file: PiecedFile;
  layout: { separator: Separator };
}

interface Located {
  text: string;
  cells: string[];
  lastLine: number;
  /** Where each field starts, and then where one more would. */
  starts: () => number[];
}

/** The last position in a rising list whose value is at most `value`, or -1. */
export const lastAtMost = (sorted: ArrayLike<number>, value: number): number =>
  firstWhere(sorted.length, (at) => sorted[at] > value) - 1;

/** A field ends at the first separator after those that its cell holds. */
function fieldStarts(text: string, cells: string[], separator: Separator): number[] {
  if (separator === ' ') return spacedStarts(text);
  const starts = [0];
  let at = 0;
  for (const cell of cells) {
    for (let left = cell.split(separator).length; left > 0; left--)
      at = text.indexOf(separator, at) + 1 || text.length + 1;
    starts.push(at);
  }
  return starts;
}

/** Finds the records on rising lines, reading each piece once. */
export function recordFinder({ file, layout: { separator } }: LaidOut): (line: number) => Located {
  let cursor = { piece: -1, text: '', line: 0, at: 0 };
  return (line) => {
    const piece = lastAtMost(file.lines, line);
    if (piece !== cursor.piece) cursor = { piece, text: pieceText(file, piece) ?? '', line: file.lines[piece], at: 0 };
    const at = skipLines(cursor.text, line - cursor.line, cursor.at);
    cursor = { ...cursor, line, at };
    const end = skipLines(cursor.text, 1, at);
    const first = cursor.text.slice(at, end);
    let next = piece - 1;
    const more = () => (++next === piece ? cursor.text.slice(end) : pieceText(file, next));
    let record: Located = { text: '', cells: [], lastLine: line, starts: () => [0] };
    readRecords(
      first,
      separator,
      line,
      (cells, _, quotes) => {
        const text = quotes?.text ?? first.replace(/\n$/, '');
        record = { text, cells, lastLine: line + countBreaks(text), starts: () => fieldStarts(text, cells, separator) };
      },
      more,
    );
    return record;
  };
}

function rangeOf({ text, starts }: { text: string; starts: number[] }, { line, field }: Place): TextRange {
  let [start, end] =
    field !== null && field + 1 < starts.length ? [starts[field], starts[field + 1] - 1] : [0, text.length];
  const cell = text.slice(start, end);
  if (field !== null && cell.trim() !== '')
    [start, end] = [end - cell.trimStart().length, start + cell.trimEnd().length];
  const broken = text.includes('\n');
  const position = (offset: number) => {
    const before = broken ? text.slice(0, offset) : '';
    return [line + countBreaks(before), offset - before.lastIndexOf('\n') - 1];
  };
  const [[startLine, startCharacter], [endLine, endCharacter]] = [position(start), position(end)];
  return { startLine, startCharacter, endLine, endCharacter };
}

/** A cell's range takes in its quotes, but not the spaces around it. */
export function locate(reading: LaidOut, places: Place[]): TextRange[] {
  const find = recordFinder(reading);
  const lines = [...new Set(places.map(({ line }) => line))].sort((a, b) => a - b);
  const records = new Map(
    lines.map((line) => {
      const { text, starts } = find(line);
      return [line, { text, starts: starts() }] as const;
    }),
  );
  const ranges = places.map((place) => rangeOf(records.get(place.line)!, place));
  if (!reading.file.wrapped) return ranges;
  const findWritten = recordFinder({ ...reading, file: { ...reading.file, wrapped: false } });
  const written = new Map(lines.map((line) => [line, findWritten(line).text]));
  return ranges.map((range) => {
    const offset = (character: number) => wrappedOffset(written.get(range.startLine) ?? '', character);
    return { ...range, startCharacter: offset(range.startCharacter), endCharacter: offset(range.endCharacter) };
  });
}
