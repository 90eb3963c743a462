// One pass over a file: its pieces are parsed a wave at a time, and joined in order.
//
// A piece is a run of whole lines, and owns the records that start in it. Each is first parsed as if a record began
// on its first line. Where the piece before turns out to have run on, inside a quoted cell, it is parsed again from
// the right line. A piece has room for as many rows as it could hold, and the gaps are closed after each wave.
import { sharedFloats } from '../math/shared';
import { sum } from '../math/vector';
import type { CellStyle } from './cell-style';
import { detached, isMissing, type Decimal } from './cells';
import { dateShare, stampOfCell } from './dates';
import { addEvidence, MARKED, noEvidence, type Evidence } from './kinds';
import type { Layout } from './layout';
import { noOddities, type Oddities, type Oddity, type ParsedPiece, type Stores } from './piece';

/** Parse the records of a piece from `line` on, and store their rows from `offset` on. */
export interface Assignment {
  piece: number;
  line: number;
  offset: number;
}

/** A file, as the engine offers it. */
export interface Pieces {
  /** The first line of each piece, and then the number of lines. */
  lines: number[];
  /** The most rows that each piece could hold. */
  room: number[];
  parse(stores: Stores, assignments: Assignment[]): ParsedPiece[];
}

/** How to read one field. Labels are given up once there are more than `limit` distinct ones. */
export type Plan = { field: number } & (
  { as: 'numbers'; decimal: Decimal; style: CellStyle } | { as: 'labels'; limit: number }
);

export interface Numbers extends Evidence {
  as: 'numbers';
  values: Float64Array;
}

export interface Labels {
  as: 'labels';
  /** Positions in `cells`, or null if there were too many: `cells` are then the first of them. */
  codes: Int32Array | null;
  /** Trimmed and distinct, the missing ones among them. */
  cells: string[];
  counts: number[];
  missing: number;
  /** Some had spaces around them. */
  padded?: true;
  /** Each row's date, where there were too many cells and many of them are dates. */
  stamps?: Float64Array;
}

export interface Gathered {
  rows: number;
  lines: Int32Array;
  /** The line on which each piece's first record starts. */
  starts: number[];
  oddities: Oddities;
  /** One for each plan. */
  columns: (Numbers | Labels)[];
}

const WAVE = 16;
/**
 * Columns share buffers of at least this size, since posting thousands of buffers to a thread takes quadratic time.
 * A smaller buffer, once freed, may be kept by the C library and not given back to the system.
 */
const BUFFER_BYTES = 2 ** 25;
/** A label may have this many characters on average before it counts as more than one against the limit. */
const LABEL_LENGTH = 64;
/** A column with this share of dates may yet be named as the time, so its dates are kept. */
const SOME_DATES = 0.1;

function allocate<View>(
  Type: { new (buffer: SharedArrayBuffer, offset: number, length: number): View; BYTES_PER_ELEMENT: number },
  columns: number,
  rows: number,
): View[] {
  const bytes = Type.BYTES_PER_ELEMENT * rows;
  const together = Math.ceil(BUFFER_BYTES / (bytes || 1));
  const views: View[] = [];
  while (views.length < columns) {
    const count = Math.min(together, columns - views.length);
    const buffer = new SharedArrayBuffer(count * bytes);
    for (let i = 0; i < count; i++) views.push(new Type(buffer, i * bytes, rows));
  }
  return views;
}

/** Each round settles at least the first piece that was wrong, and nearly always all of them. */
function parseWave(pieces: Pieces, stores: Stores, wave: Assignment[]): ParsedPiece[] {
  const parsed = pieces.parse(stores, wave);
  for (;;) {
    const wrong = [...wave.keys()].filter((i) => i > 0 && wave[i].line !== parsed[i - 1].nextLine);
    if (wrong.length === 0) return parsed;
    for (const i of wrong) wave[i].line = parsed[i - 1].nextLine;
    const again = pieces.parse(
      stores,
      wrong.map((i) => wave[i]),
    );
    wrong.forEach((i, position) => (parsed[i] = again[position]));
  }
}

/** Joins the pieces' own codes into one column's. */
function labelJoiner(field: number, codes: Int32Array, limit: number) {
  const column: Labels = { as: 'labels', codes, cells: [], counts: [], missing: 0 };
  const dictionary = new Map<string, number>();
  let characters = 0;
  function codeOf(cell: string): number {
    let text = cell.trim();
    if (text.length < cell.length) column.padded = true;
    let code = dictionary.get(text);
    if (code === undefined) {
      dictionary.set((text = detached(text)), (code = dictionary.size));
      column.cells.push(text);
      column.counts.push(0);
      characters += text.length;
    }
    return code;
  }
  /** Of rows whose codes are positions in `cells`. */
  function keepStamps(cells: string[], from: number, to: number, rows: number): void {
    const { stamps } = column;
    if (!stamps) return;
    const ofCell = cells.map(stampOfCell);
    for (let i = 0; i < rows; i++) stamps[to + i] = ofCell[codes[from + i]];
  }
  function join(cells: string[], from: number, to: number, rows: number): void {
    if (column.codes === null) {
      const missing = cells.map(isMissing);
      for (let i = 0; i < rows; i++) if (missing[codes[from + i]]) column.missing++;
      return keepStamps(cells, from, to, rows);
    }
    const joined = cells.map(codeOf);
    const { counts } = column;
    for (let i = 0; i < rows; i++) counts[(codes[to + i] = joined[codes[from + i]])]++;
    if (Math.max(dictionary.size, characters / LABEL_LENGTH) <= limit) return;
    column.codes = null;
    column.cells.forEach((cell, code) => (column.missing += isMissing(cell) ? counts[code] : 0));
    dictionary.clear();
    if (dateShare(column.cells) >= SOME_DATES) column.stamps = sharedFloats(codes.length);
    keepStamps(column.cells, 0, 0, to + rows);
  }
  return { field, codes, column, join };
}

function addOddities(all: Oddities, later: Oddities): void {
  for (const oddity of Object.keys(all) as Oddity[]) {
    all[oddity].total += later[oddity].total;
    all[oddity].records.push(...later[oddity].records.slice(0, MARKED - all[oddity].records.length));
  }
}

export function gather(
  pieces: Pieces,
  layout: Layout,
  plans: Plan[],
  onProgress: (fraction: number) => void,
): Gathered {
  const { separator, least, width, header, dataLine } = layout;
  const total = pieces.lines.length - 1;
  const room = sum(pieces.room);
  const numberPlans = plans.filter((plan) => plan.as === 'numbers');
  const labelPlans = plans.filter((plan) => plan.as === 'labels');
  const numbers = allocate<Float64Array>(Float64Array, numberPlans.length, room).map((values, i) => {
    const { field, decimal, style } = numberPlans[i];
    const column: Numbers = { as: 'numbers', values, ...noEvidence(decimal, style) };
    return { field, column };
  });
  const [lines, ...codes] = allocate<Int32Array>(Int32Array, 1 + labelPlans.length, room);
  const labels = labelPlans.map(({ field, limit }, i) => labelJoiner(field, codes[i], limit));
  const stores: Stores = {
    shape: { separator, least, width, header },
    lines,
    numbers: numbers.map(({ field, column: { values, decimal, style } }) => ({ field, values, decimal, style })),
    labels: labels.map(({ field, codes }) => ({ field, codes })),
  };

  const oddities = noOddities();
  const starts: number[] = [];
  let rows = 0;
  let line = dataLine;
  for (let first = 0; first < total; first += WAVE) {
    const wave: Assignment[] = [];
    for (let piece = first, offset = rows; piece < Math.min(total, first + WAVE); offset += pieces.room[piece++]) {
      wave.push({ piece, line: Math.max(line, pieces.lines[piece]), offset });
    }
    parseWave(pieces, stores, wave).forEach((parsed, position) => {
      const { offset } = wave[position];
      if (offset !== rows) lines.copyWithin(rows, offset, offset + parsed.rows);
      numbers.forEach(({ column }, i) => {
        if (offset !== rows) column.values.copyWithin(rows, offset, offset + parsed.rows);
        column.shown |= parsed.shown[i];
      });
      for (const [i, evidence] of parsed.evidence) addEvidence(numbers[i].column, evidence);
      labels.forEach(({ join }, i) => join(parsed.cells[i], offset, rows, parsed.rows));
      addOddities(oddities, parsed.oddities);
      starts.push(wave[position].line);
      rows += parsed.rows;
      line = parsed.nextLine;
    });
    onProgress((first + wave.length) / total);
  }

  for (const { column } of numbers) column.values = column.values.subarray(0, rows);
  for (const { column } of labels) {
    column.codes &&= column.codes.subarray(0, rows);
    column.stamps &&= column.stamps.subarray(0, rows);
  }
  const byField = new Map([...numbers, ...labels].map(({ field, column }) => [field, column]));
  return {
    rows,
    lines: lines.subarray(0, rows),
    starts,
    oddities,
    columns: plans.map(({ field }) => byField.get(field)!),
  };
}
