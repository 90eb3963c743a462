// One piece of a file, parsed straight into the table's columns. Any thread may do it.
import type { CellStyle } from './cell-style';
import { plainNumber, type Decimal } from './cells';
import { MARKED, noEvidence, readDressed, type Evidence } from './kinds';
import { LabelCoder } from './label-coder';
import { recordKind, type Shape } from './layout';
import type { Visit } from './records';

/** Where the cells of some fields go. */
export interface Stores {
  shape: Shape;
  lines: Int32Array;
  numbers: { field: number; values: Float64Array; decimal: Decimal; style: CellStyle }[];
  labels: { field: number; codes: Int32Array }[];
}

/** A record that is not a row, or for `swallowing`, a row whose quoted cell seems to hold other rows. */
export type Oddity = 'ragged' | 'wasRagged' | 'header' | 'unclosed' | 'swallowing';
export type Oddities = Record<Oddity, { total: number; records: { line: number; fields: number }[] }>;

export function noOddities(): Oddities {
  const none = () => ({ total: 0, records: [] });
  return { ragged: none(), wasRagged: none(), header: none(), unclosed: none(), swallowing: none() };
}

export interface ParsedPiece {
  rows: number;
  /** The line after its last record. */
  nextLine: number;
  oddities: Oddities;
  /** For each of the stores' `numbers`. */
  shown: Uint8Array;
  /** For those of them that had more to show than their notation. */
  evidence: Map<number, Evidence>;
  /** For each of the stores' `labels`: the cells that the piece's own codes stand for. */
  cells: string[][];
}

/** Two stray quotes on different lines make a valid quoted cell of everything between them. */
function swallowsRows(text: string, { separator, width }: Shape): boolean {
  return width > 2 && text.split('\n').every((line) => line.split(separator).length === width);
}

/** `readAndRecord` for each cell, in two steps: V8 would put every value on the heap if both ways ended in one. */
function storeNumbers(
  numbers: Stores['numbers'],
  evidence: Evidence[],
  cells: string[],
  row: number,
  line: number,
): void {
  for (let i = 0; i < numbers.length; i++) {
    const { field, values } = numbers[i];
    values[row] = plainNumber(cells[field], evidence[i]);
    if (Number.isNaN(values[row])) values[row] = readDressed(evidence[i], cells[field], line, 1);
  }
}

/** `read` visits the piece's records and returns the line after them. Its rows are stored from `offset` on. */
export function parsePiece(stores: Stores, offset: number, read: (visit: Visit) => number): ParsedPiece {
  const { shape, lines, numbers, labels } = stores;
  const evidence = numbers.map(({ decimal, style }) => noEvidence(decimal, style));
  const coder = new LabelCoder(labels.length);
  const oddities = noOddities();
  const note = (oddity: Oddity, line: number, fields: number) => {
    if (oddities[oddity].total++ < MARKED) oddities[oddity].records.push({ line, fields });
  };
  let next = offset;

  const nextLine = read((cells, line, quotes) => {
    const kind = recordKind(cells, quotes, shape);
    if (kind === 'blank') return;
    if (kind !== 'row') return note(kind, line, cells.length);
    if (quotes && swallowsRows(quotes.text, shape)) note('swallowing', line, cells.length);
    while (cells.length < shape.width) cells.push('');
    const row = next++;
    lines[row] = line;
    storeNumbers(numbers, evidence, cells, row, line);
    for (let i = 0; i < labels.length; i++) labels[i].codes[row] = coder.codeOf(i, cells[labels[i].field]);
  });

  return {
    rows: next - offset,
    nextLine,
    oddities,
    shown: Uint8Array.from(evidence, ({ shown }) => shown),
    evidence: new Map(
      [...evidence.entries()].filter(([, { words, codes, gaps, signs }]) => words || codes || signs || gaps.length > 0),
    ),
    cells: coder.cells,
  };
}
