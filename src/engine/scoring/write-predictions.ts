// Writes a copy of a file with its predictions beside each row.
import { closeSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { familyFor } from '../../core/family/response';
import { blankRows, guardedCells } from '../../core/findings/scoring/output';
import { sharedIntegers } from '../../core/math/shared';
import { decideAll } from '../../core/prediction/decisions';
import { blankTargetRows, outcomeColumns } from '../../core/prediction/outcomes';
import { predictTable } from '../../core/prediction/table';
import { Refusal } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import { hintAt, matchNames } from '../../core/selection/names';
import type { Heading } from '../../core/table/table';
import { separatorToWrite, writeCsv } from '../../core/table/write';
import type { Team } from '../../core/team';
import type { Jobs } from '../jobs';
import { inspect, readBytes } from '../reading/decode';
import type { Reading } from '../reading/read-table';
import { readFor } from './apply-model';
import { encode, needsGuard, scoredPieceTask, type Dialect } from './piece-writer';

/** This many pieces are held in memory at a time. */
const WAVE = 16;

/** As near to the input's as can be written. Excel takes a file for UTF-8 only by its byte-order mark, and not after `sep=`. */
function dialectOf({ file, layout, table }: Reading): Dialect & { start: string } {
  const legacy = !file.encoding.startsWith('utf-');
  const wide = file.encoding.startsWith('utf-16') || (legacy && layout.declared);
  const firstPiece = readBytes(file.source, 0, file.offsets[1]).toString('latin1');
  const newline = /\r\W?\n/.test(firstPiece) ? '\r\n' : '\n';
  const { decimal } = table.format;
  const separator = separatorToWrite(table.format);
  const mark = wide || legacy || file.markBytes > 0 ? '\uFEFF' : '';
  return { separator, decimal, newline, wide, start: mark + (layout.declared ? `sep=${separator}${newline}` : '') };
}

/** The columns that are named, in that order. */
function keptHeadings({ layout: { headings }, file }: Reading, keep: string[]): Heading[] {
  const names = headings.map(({ name }) => name);
  const wanted = [...new Set(keep)];
  return matchNames(wanted, names).map((position, i) => {
    if (position >= 0) return headings[position];
    throw new Refusal(`${file.source.name} has no column "${wanted[i]}" to keep. ${hintAt(wanted[i], names)}`);
  });
}

function headerOf(headings: Heading[], header: string[] | null, { target }: Model): string[] {
  const names = headings.map(({ name, headerField }) =>
    !header ? name : headerField === null ? '' : header[headerField],
  );
  const taken = new Set(headings.map(({ name }) => name.toLowerCase()));
  const { event, reported } = familyFor(target);
  const probabilities = reported.map((k) => (k === event ? 'probability' : `probability_${target.classes[k]}`));
  for (const wanted of [...probabilities, 'predicted', 'note']) {
    let name = wanted;
    for (let repeat = 2; taken.has(name.toLowerCase()); repeat++) name = `${wanted}_${repeat}`;
    taken.add(name.toLowerCase());
    names.push(name);
  }
  return names;
}

/** The file is opened but never made, so one that its owner has removed, as on Cancel, does not come back. */
function fill(path: string, pieces: Iterable<Uint8Array>): void {
  const file = openSync(path, 'r+');
  try {
    ftruncateSync(file);
    for (const bytes of pieces) writeFileSync(file, bytes);
  } finally {
    closeSync(file);
  }
}

export function scoreFile(team: Team, input: Jobs['scoreFile']['input']): Jobs['scoreFile']['output'] {
  const { source, model, out, only, keep } = input;
  const { stamp } = inspect(source);
  const reading = readFor(team, input, only !== undefined);
  const { file, layout, starts, table } = reading;
  const kept = keep && keptHeadings(reading, keep);
  const chosen = only && blankTargetRows(table, outcomeColumns(model, table, source.name));
  const { rows, scores, findings, doubtful, fillable } = predictTable(team, model, table, chosen, input.fill);
  const decisions = decideAll(team, model, scores);
  const lines = chosen ? sharedIntegers(chosen.length) : table.lines;
  chosen?.forEach((row, position) => (lines[position] = table.lines[row]));

  const { start, ...dialect } = dialectOf(reading);
  const { separator, least, width, header } = layout;
  const shape = { separator, least, width, header };
  const { reported } = familyFor(model.target);
  const { classes } = model.target;
  const fields = kept?.map(({ field }) => field) ?? null;
  const shared = { ...decisions, file, shape, dialect, classes, reported, rows, lines, doubtful, fields, every: !only };
  const names = headerOf(kept ?? layout.headings, header, model);
  const blankLines: number[][] = [];
  const guardedLines = [needsGuard(names) ? [layout.headerLine] : []];
  let written = 0;

  function* content(): Generator<Uint8Array> {
    yield encode(start + writeCsv([names], dialect), dialect);
    for (let first = 0; first < starts.length; first += WAVE) {
      const pieces = starts.slice(first, first + WAVE).map((line, i) => ({ piece: first + i, start: line }));
      for (const output of team.map(scoredPieceTask, { ...shared, pieces }, pieces.length)) {
        written += output.rows;
        blankLines.push(output.blankLines);
        guardedLines.push(output.guardedLines);
        yield output.bytes;
      }
    }
  }
  fill(out, content());
  if (inspect(source).stamp !== stamp)
    throw new Refusal(`${source.name} changed while it was being scored. Try again.`);
  return {
    rows: written,
    scored: decisions.predicted.reduce((total, label) => total + (label < 0 ? 0 : 1), 0),
    fillable,
    columns: layout.headings.map(({ name }) => name),
    findings: [...findings, ...blankRows(blankLines.flat()), ...guardedCells(guardedLines.flat())],
  };
}
