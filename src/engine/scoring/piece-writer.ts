// One piece of a scored file. Any thread may write it.
import { describeOddity } from '../../core/findings/reading/reading';
import type { Decimal } from '../../core/table/cells';
import { recordKind, type Shape } from '../../core/table/layout';
import type { Separator } from '../../core/table/records';
import { isFormula, writeCsv, writeNumber, type Cell } from '../../core/table/write';
import type { Task } from '../../core/team';
import { pieceText, visitPiece, type PiecedFile } from '../reading/pieced-file';
import type { Probabilities } from './model-inputs';

/** Rows are written this many at a time, so that their cells die young. */
const BATCH = 128;

export interface Dialect {
  separator: Separator;
  decimal: Decimal;
  newline: string;
  /** UTF-16, not UTF-8. */
  wide: boolean;
}

export interface ScoredPiece {
  piece: number;
  /** Where its first record starts. */
  line: number;
  /** The position of its first prediction. */
  first: number;
  notes: Map<number, string>;
}

interface Input extends Probabilities {
  file: PiecedFile;
  shape: Shape;
  dialect: Dialect;
  classes: string[];
  /** The line of each prediction's row. */
  lines: Int32Array;
  /** Whether records that are not rows come back too. */
  every: boolean;
  pieces: ScoredPiece[];
}

export const encode = (text: string, { wide }: Dialect): Uint8Array => Buffer.from(text, wide ? 'utf16le' : 'utf8');

/** Exactly `width` cells. The last takes in any beyond it, so that nothing is lost and the added columns line up. */
function fitted(cells: string[], { width, separator }: Shape, ragged: boolean): Cell[] {
  if (cells.length > width) {
    const rest = cells.splice(width - 1);
    cells.push(ragged ? rest.join(separator) : rest[0]);
  }
  while (cells.length < width) cells.push('');
  return cells;
}

export const scoredPieceTask: Task<Input, { bytes: Uint8Array; rows: number }> = {
  name: 'scored-piece',
  run(_, { file, shape, dialect, classes, lines, predicted, probabilities, every, pieces }, part) {
    const { piece, line: firstLine, first, notes } = pieces[part];
    const firstShown = classes.length > 2 ? 0 : 1;
    const endings = classes.map((label) => writeCsv([[null, label, null]], dialect));
    const written = pieceText(file, piece)!.split('\n');
    let text = '';
    let batch: Cell[][] = [];
    const flush = () => {
      text += writeCsv(batch, dialect);
      batch = [];
    };
    let rows = 0;
    let next = first;
    visitPiece(file, shape.separator, piece, firstLine, (cells, line, quotes) => {
      const kind = recordKind(cells, quotes, shape);
      const odd = kind === 'ragged' || kind === 'unclosed';
      if (odd ? !every : lines[next] !== line) return;
      rows++;
      const position = odd ? -1 : next++;
      const label = odd ? -1 : predicted[position];
      const at = position * classes.length;
      const own = written[line - file.lines[piece]];
      // Copying a plain line is several times faster than writing its cells again.
      if (
        label >= 0 &&
        cells.length === shape.width &&
        !own.includes('"') &&
        !(/[=@+-]/.test(own) && cells.some(isFormula))
      ) {
        if (batch.length > 0) flush();
        text += own;
        for (let k = firstShown; k < classes.length; k++)
          text += shape.separator + writeNumber(probabilities[at + k], dialect.decimal);
        text += endings[label];
        return;
      }
      const note = odd ? describeOddity(kind, cells.length, shape.width) : (notes.get(position) ?? null);
      const row = fitted(cells, shape, odd);
      for (let k = firstShown; k < classes.length; k++) row.push(label < 0 ? null : probabilities[at + k]);
      row.push(label < 0 ? null : classes[label], note);
      if (batch.push(row) === BATCH) flush();
    });
    flush();
    return { bytes: encode(text, dialect), rows };
  },
};
