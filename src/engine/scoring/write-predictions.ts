// Writes a copy of a file with its predictions beside each row.
import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sharedIntegers } from '../../core/math/shared';
import { Refusal } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import { writeCsv } from '../../core/table/write';
import type { Team } from '../../core/team';
import { isSameFile, withFile } from '../files';
import type { Jobs } from '../jobs';
import { inspect, readBytes } from '../reading/decode';
import { lastAtMost } from '../reading/locate';
import type { Reading } from '../reading/read-table';
import { outcomeColumns, probabilitiesOf, readFor, rowsWhere, scoreRows } from './model-inputs';
import { encode, scoredPieceTask, type Dialect, type ScoredPiece } from './piece-writer';

const WAVE = 16;

/** As near to the input's as can be written. Excel takes a file for UTF-8 only by its byte-order mark, and not after `sep=`. */
function dialectOf({ file, layout, table }: Reading): Dialect & { start: string } {
  const legacy = !file.encoding.startsWith('utf-');
  const wide = file.encoding.startsWith('utf-16') || (legacy && layout.declared);
  const firstPiece = readBytes(file.source, 0, file.offsets[1]).toString('latin1');
  const newline = /\r\W?\n/.test(firstPiece) ? '\r\n' : '\n';
  const { separator, decimal } = table.format;
  const mark = wide || legacy || file.markBytes > 0 ? '\uFEFF' : '';
  return { separator, decimal, newline, wide, start: mark + (layout.declared ? `sep=${separator}${newline}` : '') };
}

function headerOf({ layout: { headings, header } }: Reading, { target: { classes } }: Model): string[] {
  const names = headings.map(({ name, headerField }) =>
    !header ? name : headerField === null ? '' : header[headerField],
  );
  const taken = new Set(headings.map(({ name }) => name.toLowerCase()));
  const probabilities = classes.length > 2 ? classes.map((label) => `probability_${label}`) : ['probability'];
  for (const wanted of [...probabilities, 'predicted', 'note']) {
    let name = wanted;
    for (let repeat = 2; taken.has(name.toLowerCase()); repeat++) name = `${wanted}_${repeat}`;
    taken.add(name.toLowerCase());
    names.push(name);
  }
  return names;
}

/** Written beside its place and then renamed, so that a failure leaves any earlier file as it was. */
function writeAtomically(path: string, fill: (write: (bytes: Uint8Array) => void) => void): void {
  withFile('write', path, () => {
    const before = statSync(path, { throwIfNoEntry: false });
    if (before && !before.isFile()) throw new Refusal(`Cannot write ${path}: it is not a file.`);
    const real = before ? realpathSync(path) : path;
    const temporary = join(dirname(real), `.${randomUUID()}.tmp`);
    const file = openSync(temporary, 'wx', before?.mode);
    try {
      try {
        fill((bytes) => writeFileSync(file, bytes));
        fsyncSync(file);
      } finally {
        closeSync(file);
      }
      renameSync(temporary, real);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

export function scoreFile(team: Team, input: Jobs['scoreFile']['input']): Jobs['scoreFile']['output'] {
  const { source, model, out, only } = input;
  if ('path' in source && isSameFile(source.path, out)) {
    throw new Refusal(`The predictions would replace ${source.name}, the data itself. Choose another file.`);
  }
  const { stamp } = inspect(source);
  const reading = readFor(team, input, only !== undefined);
  const { file, layout, starts, table } = reading;
  const labels = only && outcomeColumns(reading, model).target.codes;
  const rows = labels && rowsWhere(table, (row) => labels[row] < 0);
  const { scores, findings, why } = scoreRows(team, reading, model, rows);
  const { predicted, probabilities } = probabilitiesOf(team, model, scores);
  const lines = rows ? sharedIntegers(rows.length) : table.lines;
  rows?.forEach((row, position) => (lines[position] = table.lines[row]));

  const scoredPiece = (piece: number): ScoredPiece => {
    const [first, end] = [starts[piece], starts[piece + 1] ?? Infinity].map((line) => lastAtMost(lines, line - 1) + 1);
    const notes = new Map<number, string>();
    for (let position = first; position < end; position++) {
      const note = why(position);
      if (note !== null) notes.set(position, note);
    }
    return { piece, line: starts[piece], first, notes };
  };
  const { start, ...dialect } = dialectOf(reading);
  const { separator, least, width, header } = layout;
  const shape = { separator, least, width, header };
  const shared = { file, shape, dialect, lines, predicted, probabilities, classes: model.target.classes, every: !only };
  let written = 0;
  writeAtomically(out, (write) => {
    write(encode(start + writeCsv([headerOf(reading, model)], dialect), dialect));
    for (let first = 0; first < starts.length; first += WAVE) {
      const pieces = starts.slice(first, first + WAVE).map((_, i) => scoredPiece(first + i));
      for (const output of team.map(scoredPieceTask, { ...shared, pieces }, pieces.length)) {
        write(output.bytes);
        written += output.rows;
      }
    }
    if (inspect(source).stamp !== stamp)
      throw new Refusal(`${source.name} changed while it was being scored. Try again.`);
  });
  return { rows: written, scored: predicted.reduce((total, label) => total + (label < 0 ? 0 : 1), 0), findings };
}
