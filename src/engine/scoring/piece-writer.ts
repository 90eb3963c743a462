// One piece of a scored file. Any thread may write it.
import { describeOddity } from '../../core/findings/reading/odd-rows';
import type { ColumnBinding } from '../../core/prediction/cells';
import type { Decisions } from '../../core/prediction/decisions';
import { rowNote } from '../../core/prediction/table';
import type { Decimal } from '../../core/table/cells';
import { isFormula } from '../../core/table/guard';
import { keepsItsPlace, recordKind, type Shape } from '../../core/table/layout';
import type { Separator } from '../../core/table/records';
import { writeCsv, writeNumber, type Cell } from '../../core/table/write';
import type { Task } from '../../core/team';
import { lastAtMost } from '../reading/locate';
import { pieceText, visitPiece, type PiecedFile } from '../reading/pieced-file';

/** Rows are written this many at a time, so that their cells are soon collected. */
const BATCH = 128;

export interface Dialect {
  separator: Separator;
  decimal: Decimal;
  newline: string;
  /** UTF-16, not UTF-8. */
  wide: boolean;
}

interface Input extends Decisions {
  file: PiecedFile;
  shape: Shape;
  dialect: Dialect;
  classes: string[];
  /** The classes that have a column of probabilities. */
  reported: number[];
  /** For each prediction, its row of the table and that row's line. */
  rows: Int32Array;
  lines: Int32Array;
  doubtful: ColumnBinding[];
  /** The input's fields that are written, or null for all of them. */
  fields: number[] | null;
  /** Whether records that are not rows are written too. */
  every: boolean;
  /** Each with the line on which its first record starts. */
  pieces: { piece: number; start: number }[];
}

interface Output {
  bytes: Uint8Array;
  rows: number;
  blankLines: number[];
  /** Those with a cell that had to be guarded against a spreadsheet. */
  guardedLines: number[];
}

export const encode = (text: string, { wide }: Dialect): Uint8Array => Buffer.from(text, wide ? 'utf16le' : 'utf8');

export const needsGuard = (cells: Cell[]): boolean => cells.some((cell) => typeof cell === 'string' && isFormula(cell));

/** Exactly `width` cells. The last takes in any beyond it, so that nothing is lost and the added columns line up. */
function fitted(cells: string[], { width, separator }: Shape, ragged: boolean): Cell[] {
  if (cells.length > width) {
    const rest = cells.splice(width - 1);
    cells.push(ragged ? rest.join(separator) : rest[0]);
  }
  while (cells.length < width) cells.push('');
  return cells;
}

function writePiece(input: Input, part: number): Output {
  const { file, shape, dialect, classes, reported, rows, lines, doubtful, predicted, probabilities, every } = input;
  const { piece, start } = input.pieces[part];
  const output = { rows: 0, blankLines: [] as number[], guardedLines: [] as number[] };
  const endings = classes.map((label) => (isFormula(label) ? null : writeCsv([[null, label, null]], dialect)));
  const original = pieceText(file, piece)!.split('\n');
  let text = '';
  let batch: Cell[][] = [];

  function flush(): void {
    text += writeCsv(batch, dialect);
    batch = [];
  }

  function add(line: number, own: Cell[], added: Cell[]): void {
    const cells = [...(input.fields?.map((field) => own[field]) ?? own), ...added];
    if (needsGuard(cells)) output.guardedLines.push(line);
    if (batch.push(cells) === BATCH) flush();
  }

  const addUnscored = (line: number, cells: Cell[], note: string | null) =>
    add(line, cells, [...reported.map(() => null), null, note]);

  function addRow(line: number, cells: string[], position: number): void {
    const label = predicted[position];
    const note = label >= 0 && doubtful.length === 0 ? null : rowNote(doubtful, rows[position], cells, label >= 0);
    if (label < 0) return addUnscored(line, fitted(cells, shape, false), note);
    const at = position * classes.length;
    const own = original[line - file.lines[piece]];
    const plain = cells.length === shape.width && !own.includes('"') && !(/[=@+-]/.test(own) && needsGuard(cells));
    if (!plain || input.fields || dialect.separator !== shape.separator || note !== null || endings[label] === null) {
      const shown = reported.map((k) => probabilities[at + k]);
      return add(line, fitted(cells, shape, false), [...shown, classes[label], note]);
    }
    // Copying a plain line is several times faster than writing its cells again.
    if (batch.length > 0) flush();
    text += own;
    for (const k of reported) text += shape.separator + writeNumber(probabilities[at + k], dialect.decimal);
    text += endings[label];
  }

  const lastRowLine = lines.at(-1) ?? -1;
  let next = lastAtMost(lines, start - 1) + 1;
  visitPiece(file, shape.separator, piece, start, (cells, line, quotes) => {
    const kind = recordKind(cells, quotes, shape);
    if (kind === 'row' ? lines[next] !== line : !every || !keepsItsPlace(kind, line, lastRowLine)) return;
    output.rows++;
    if (kind === 'row') return addRow(line, cells, next++);
    if (kind === 'blank') output.blankLines.push(line);
    const note = describeOddity(kind, cells.length, shape.width);
    addUnscored(line, fitted(cells, shape, kind !== 'blank'), note);
  });
  flush();
  return { ...output, bytes: encode(text, dialect) };
}

export const scoredPieceTask: Task<Input, Output> = {
  name: 'scored-piece',
  run: (_, input, part) => writePiece(input, part),
};
