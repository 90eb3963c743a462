// A file as pieces of whole lines, which any thread can read by itself. In every encoding but UTF-16, the bytes of
// a line break occur in no other character, so lines are found without decoding.
import { createHash } from 'node:crypto';
import { count } from '../../core/format';
import { Refusal } from '../../core/results/finding';
import type { Assignment } from '../../core/table/gather';
import { parsePiece, type ParsedPiece, type Stores } from '../../core/table/piece';
import {
  countBreaks,
  countFilledLines,
  readRecords,
  skipLines,
  type Separator,
  type Visit,
} from '../../core/table/records';
import { unwrapLines } from '../../core/table/wrapped-lines';
import type { Task, Team } from '../../core/team';
import { readBytes, readText, type Encoded } from './decode';

export const PIECE_BYTES = 2 ** 19;
/** A block is searched this much at a time. For a string twice as long, V8 waits for new memory. */
const SLICE_BYTES = 2 ** 16;
const LONGEST_LINE_BYTES = 2 ** 26;

export interface PiecedFile extends Encoded {
  /** Where each piece starts, and then where the last one ends: in bytes, and in lines. */
  offsets: number[];
  lines: number[];
  /** Its lines are in quotes, which reading takes off. */
  wrapped?: boolean;
  /** The line on which its totals start. No record is read from there on. */
  endLine?: number;
}

interface Block {
  digest: string;
  breaks: number;
  /** The offset after its last line break. */
  end: number;
}

/** How many line breaks end within the first `length` characters, and where the last of them is. */
function findBreaks(text: string, length: number): { breaks: number; last: number } {
  const own = text.slice(0, length);
  let breaks = countBreaks(own);
  let last = own.lastIndexOf('\n');
  for (let at = own.indexOf('\r'); at >= 0; at = own.indexOf('\r', at + 1)) {
    if (text[at + 1] === '\n') continue;
    breaks++;
    last = Math.max(last, at);
  }
  return { breaks, last };
}

export const surveyTask: Task<{ file: Encoded; blockBytes: number }, Block> = {
  name: 'survey',
  run(_, { file: { source, size, encoding }, blockBytes }, part) {
    const unit = encoding.startsWith('utf-16') ? 2 : 1;
    const start = part * blockBytes;
    // One unit more shows whether a final \r is half of \r\n.
    const bytes = readBytes(source, start, Math.min(size, start + blockBytes + unit));
    const digest = createHash('sha256').update(bytes.subarray(0, blockBytes)).digest('hex');
    if (encoding === 'utf-16be') bytes.subarray(0, bytes.length & ~1).swap16();
    const block = { digest, breaks: 0, end: start };
    for (let from = 0; from < blockBytes; from += SLICE_BYTES) {
      const to = Math.min(blockBytes, from + SLICE_BYTES);
      const units = bytes.toString(unit === 2 ? 'utf16le' : 'latin1', from, to + unit);
      const { breaks, last } = findBreaks(units, (to - from) / unit);
      block.breaks += breaks;
      if (breaks > 0) block.end = start + from + (last + 1) * unit;
    }
    return block;
  },
};

/** Finds the pieces in the first `bytes` of a file. The hash is that of its blocks' hashes. */
export function survey(
  team: Team,
  file: Encoded,
  bytes: number,
  blockBytes: number,
): { file: PiecedFile; hash: string } {
  const parts = Math.ceil(Math.min(bytes, file.size) / blockBytes);
  const hash = createHash('sha256');
  const offsets = [file.markBytes];
  const lines = [0];
  const add = (end: number, breaks: number) => {
    if (end - offsets.at(-1)! > LONGEST_LINE_BYTES) {
      throw new Refusal(
        `Line ${lines.at(-1)! + 1} of ${file.source.name} is longer than the limit of ${count(LONGEST_LINE_BYTES)} bytes.`,
      );
    }
    offsets.push(end);
    lines.push(lines.at(-1)! + breaks);
  };
  for (const { digest, breaks, end } of team.map(surveyTask, { file, blockBytes }, parts)) {
    hash.update(digest);
    if (breaks > 0) add(end, breaks);
  }
  if (parts * blockBytes >= file.size && offsets.at(-1)! < file.size) add(file.size, 1);
  return { file: { ...file, offsets, lines }, hash: hash.digest('hex') };
}

/** Null after the last piece. */
export function pieceText(file: PiecedFile, piece: number): string | null {
  const { offsets, lines } = file;
  if (piece + 1 >= offsets.length) return null;
  const text = readText(file, offsets[piece], offsets[piece + 1], lines[piece]);
  return file.wrapped ? unwrapLines(text) : text;
}

/** Visits the records that start in a piece, from `line` on, and returns the line after them. */
export function visitPiece(file: PiecedFile, separator: Separator, piece: number, line: number, visit: Visit): number {
  if (line >= file.lines[piece + 1]) return line;
  const text = pieceText(file, piece)!;
  let next = piece;
  const own = text.slice(skipLines(text, line - file.lines[piece]));
  const { endLine } = file;
  const visitRows: Visit =
    endLine === undefined ? visit : (cells, at, quotes) => at < endLine && visit(cells, at, quotes);
  return readRecords(own, separator, line, visitRows, () => pieceText(file, ++next));
}

export const filledLinesTask: Task<{ file: PiecedFile; separator: Separator; dataLine: number }, number> = {
  name: 'filled-lines',
  run(_, { file, separator, dataLine }, piece) {
    const text = pieceText(file, piece)!;
    return countFilledLines(text.slice(skipLines(text, dataLine - file.lines[piece])), separator);
  },
};

export const parseTask: Task<{ file: PiecedFile; stores: Stores; assignments: Assignment[] }, ParsedPiece> = {
  name: 'parse',
  run(_, { file, stores, assignments }, part) {
    const { piece, line, offset } = assignments[part];
    return parsePiece(stores, offset, (visit) => visitPiece(file, stores.shape.separator, piece, line, visit));
  },
};
