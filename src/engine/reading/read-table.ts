// From a source to a table.
import { count } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Refusal } from '../../core/results/finding';
import type { Input } from '../../core/results/recipe';
import type { Progress } from '../../core/results/report';
import { columnFinder, matchNames } from '../../core/selection/names';
import { buildTable, serves, viewTable, type Built } from '../../core/table/build';
import { readFields, type ReadOptions } from '../../core/table/fields';
import type { Pieces } from '../../core/table/gather';
import { readHead } from '../../core/table/head';
import { findLayout, type Layout } from '../../core/table/layout';
import type { Table } from '../../core/table/table';
import type { Team } from '../../core/team';
import type { Source } from '../source';
import { inspect, openSource } from './decode';
import { parseTask, PIECE_BYTES, pieceText, survey, type PiecedFile } from './pieced-file';

/** A preview reads this much, or more where that holds too few lines. */
const PREVIEW = { bytes: 2 ** 19, lines: 50 };

interface Stored {
  /** Of the file's bytes. */
  hash: string;
  file: PiecedFile;
  layout: Layout;
  /** The line on which each piece's first record starts. */
  starts: number[];
  built: Built;
  whole: boolean;
}

export interface Reading extends Stored {
  table: Table;
  /** Equal keys mean the same bytes parsed in the same way, and then the same table made of them. */
  parseKey: string;
  viewKey: string;
}

interface Request {
  /** What can be kept of it is kept. */
  previous?: Reading;
  /** The start of the file is enough. */
  firstPieceOnly?: boolean;
  /** For prediction: only these columns are read, each as the model's kind. The others are there as text. */
  inputs?: Input[];
  onProgress?: (progress: Progress) => void;
  /** An even number. It changes nothing but the speed and the hash. */
  pieceBytes?: number;
}

function parse(team: Team, source: Source, size: number, options: ReadOptions, request: Request): Stored {
  const { firstPieceOnly, inputs, onProgress, pieceBytes = PIECE_BYTES } = request;
  const encoded = openSource(source, size, options.encoding);
  let surveyed = firstPieceOnly ? PREVIEW.bytes : size;
  let { file, hash } = survey(team, encoded, surveyed, pieceBytes);
  while (surveyed < size && file.lines.at(-1)! < PREVIEW.lines)
    ({ file, hash } = survey(team, encoded, (surveyed *= 4), pieceBytes));
  const names = inputs?.map(({ name }) => name) ?? [];
  const layout = findLayout(
    readHead((piece) => pieceText(file, piece)),
    options,
    names,
  );
  if (!layout) throw new Refusal(`${source.name} is empty.`);
  const lines = file.lines.at(-1)! - layout.dataLine;
  if (lines * (inputs?.length ?? layout.width) > LIMITS.cells) {
    const shape = `${count(lines)} lines of ${count(layout.width)} columns`;
    throw new Refusal(`${source.name} has ${shape}, and the limit is ${count(LIMITS.cells)} cells.`);
  }
  const pieces: Pieces = {
    lines: file.lines,
    parse: (stores, assignments) => team.map(parseTask, { file, stores, assignments }, assignments.length),
  };
  const report = (fraction: number) => onProgress?.({ kind: 'stage', stage: 'Reading', fraction });
  const inputFields = matchNames(
    names,
    layout.headings.map(({ name }) => name),
  );
  const byField = inputs && new Map(inputs.map((input, i) => [inputFields[i], input]));
  const fields = readFields(pieces, layout, options, byField, report);
  const built = buildTable(team, layout, fields, options, file.encoding);
  if (fields.rows === 0 && !inputs) {
    const cause = built.table.findings.find(({ code }) => code === 'ragged-row')?.message;
    throw new Refusal(
      cause ? `${source.name} has no usable rows. ${cause}` : `${source.name} has a header but no rows.`,
    );
  }
  return {
    hash,
    file,
    layout: { ...layout, sample: [] },
    starts: fields.starts,
    built,
    whole: surveyed >= size,
  };
}

function tableFor({ built, file }: Stored, options: ReadOptions, before?: Table): Table {
  const [only, second] = built.table.columns;
  if (options.target !== undefined && only && !second && only.name !== options.target) {
    const cause = options.separator ? 'the separator that was named' : 'a comma, semicolon, tab or bar';
    throw new Refusal(`${file.source.name} has no column "${options.target}": its lines are not divided by ${cause}.`);
  }
  const find = columnFinder(built.table);
  for (const option of ['categorical', 'numeric'] as const) for (const name of options[option]) find(name, option);
  return viewTable(built, options, before);
}

/** So that a refusal can say which columns the file has. */
function withUnreadColumns(table: Table, { headings }: Layout): Table {
  const read = new Map(table.columns.map((column) => [column.field, column]));
  const unread = { kind: 'text', missing: 0, dates: false } as const;
  return { ...table, columns: headings.map((heading) => read.get(heading.field) ?? { ...heading, ...unread }) };
}

/** Returns `previous` itself if neither the file nor an option that affects reading has changed. */
export function readTable(team: Team, source: Source, options: ReadOptions, request: Request = {}): Reading {
  const { previous, firstPieceOnly, inputs } = request;
  const { encoding, separator, decimal, header, mergeSpellings, target, categorical, numeric } = options;
  const { size, stamp } = inspect(source);
  const needs = inputs?.map((input) =>
    input.kind === 'number' ? input.name : [input.name, input.numeric, input.levels],
  );
  const parseKey = JSON.stringify([stamp, encoding, separator, decimal, header, needs ?? mergeSpellings]);
  const view = inputs ? { ...options, target: undefined, categorical: [], numeric: [] } : options;
  const viewKey = JSON.stringify(inputs ? null : [target, categorical, numeric]);

  if (previous?.parseKey === parseKey && (previous.whole || firstPieceOnly)) {
    if (previous.viewKey === viewKey) return previous;
    // The target's name may show that a title was taken for the header.
    const named = view.target === undefined || previous.layout.headings.some(({ name }) => name === view.target);
    if (named && serves(previous.built, view))
      return { ...previous, viewKey, table: tableFor(previous, view, previous.table) };
  }
  const stored = parse(team, source, size, view, request);
  if (inspect(source).stamp !== stamp) throw new Refusal(`${source.name} changed while it was being read. Try again.`);
  const table = tableFor(stored, view);
  return { ...stored, parseKey, viewKey, table: inputs ? withUnreadColumns(table, stored.layout) : table };
}
