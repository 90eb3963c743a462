// From a source to a table.
import { totalsRows } from '../../core/findings/reading/header';
import { count } from '../../core/format';
import { withComputedInputs } from '../../core/formulas/scoring';
import { columnsRead } from '../../core/formulas/stored';
import { withFormulas } from '../../core/formulas/training';
import { FOR_LARGER_FILES, LIMITS } from '../../core/limits';
import { sum } from '../../core/math/vector';
import { computedNames } from '../../core/options/column-names';
import { Refusal } from '../../core/results/finding';
import type { Input, Recipe } from '../../core/results/recipe';
import type { Progress } from '../../core/results/report';
import { matchNames, requireColumns, withColumnNames } from '../../core/selection/names';
import { buildTable, serves, viewTable, type Built } from '../../core/table/build';
import { styleOf } from '../../core/table/cell-style';
import { countingColumns, readFields, type Fields, type ReadOptions } from '../../core/table/fields';
import type { Pieces } from '../../core/table/gather';
import { readHead } from '../../core/table/head';
import { findLayout, type Layout } from '../../core/table/layout';
import { largestFraction } from '../../core/table/percents';
import type { Table } from '../../core/table/table';
import { findTotals } from '../../core/table/totals';
import { hasWrappedLines, unwrapLines } from '../../core/table/wrapped-lines';
import { plainlyNamed, quoteOf, writtenLines } from '../../core/table/written';
import type { Team } from '../../core/team';
import type { Source } from '../source';
import { splitSheetTitle } from '../workbook/workbook';
import { inspect, openSource, type Encoded } from './decode';
import { recordFinder } from './locate';
import { filledLinesTask, parseTask, PIECE_BYTES, pieceText, survey, type PiecedFile } from './pieced-file';

/** A preview reads this much, or more where that holds too few lines or ends inside a quoted cell. */
const PREVIEW = { bytes: 2 ** 19, lines: 50 };

/** Room for this many cells, 512 MB that are only reserved, is taken without asking how many lines are blank. */
const UNCOUNTED_CELLS = 2 ** 26;

/** For prediction, the model says what each column is. */
const NO_VIEW = { target: undefined, categorical: [], numeric: [], missingCodes: [], computed: [], where: undefined };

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
  /** Called when nothing of `previous` can be kept. */
  beforeParsing?: () => void;
  /** The start of the file is enough. */
  firstPieceOnly?: boolean;
  /** For prediction: only these columns are read, each as the model's kind. The others are there as text. */
  inputs?: Input[];
  /** It says how those of the `inputs` that are computed are made. */
  recipe?: Recipe;
  onProgress?: (progress: Progress) => void;
  /** An even number. It changes nothing but the speed and the hash. */
  pieceBytes?: number;
}

/** Finds the pieces of the whole file, or of enough of it for a preview, and reads its first lines. */
function cutIntoPieces(team: Team, encoded: Encoded, { firstPieceOnly, pieceBytes = PIECE_BYTES }: Request) {
  for (let bytes = firstPieceOnly ? PREVIEW.bytes : encoded.size; ; bytes *= 4) {
    const { file, hash } = survey(team, encoded, bytes, pieceBytes);
    const head = readHead((piece) => pieceText(file, piece));
    const whole = bytes >= encoded.size;
    if (whole || (file.lines.at(-1)! >= PREVIEW.lines && !head.open)) return { file, hash, head: head.text, whole };
  }
}

/** The most rows that each piece could hold. Too many cells are refused before any memory is taken for them. */
function roomFor(team: Team, file: PiecedFile, { separator, dataLine }: Layout, columns: number): number[] {
  const lines = file.lines.slice(1).map((end, piece) => Math.max(0, end - Math.max(dataLine, file.lines[piece])));
  // Counting the blank lines takes a pass, so it is done only where the file seems too small for its cells.
  if (sum(lines) * columns <= Math.min(LIMITS.cells, Math.max(UNCOUNTED_CELLS, file.size / 1.5))) return lines;
  const filled = team.map(filledLinesTask, { file, separator, dataLine }, lines.length);
  if (sum(filled) * columns <= LIMITS.cells) return filled;
  const shape = `${count(sum(filled))} lines of ${count(columns)} columns`;
  throw new Refusal(
    `${file.source.name} has ${shape}, and the limit is ${count(LIMITS.cells)} cells. ${FOR_LARGER_FILES}`,
  );
}

/** The options, with each column spelled as the file spells it. */
const spelledAs = ({ headings }: Layout, options: ReadOptions) =>
  withColumnNames(
    options,
    headings.map(({ name }) => name),
  );

/** The target, if it is one of the file's own columns. */
const ownTarget = (options: ReadOptions) =>
  computedNames(options).includes(withColumnNames(options, []).target!) ? undefined : options.target;

function howWritten(file: PiecedFile, head: string, layout: Layout, fields: Fields): Table['written'] {
  const { source, encoding, markBytes, wrapped, lines, endLine } = file;
  const { separator, width } = layout;
  const title = splitSheetTitle(source.name);
  const quote = quoteOf(head, separator);
  return {
    file: {
      ...(title && { sheet: [title.workbook, title.sheet] }),
      encoding,
      ...(markBytes > 0 && { byteOrderMark: true }),
      separator,
      ...(quote !== undefined && { quote }),
      ...(wrapped && { wrapped }),
      width,
      ...writtenLines(layout, fields, lines.at(-1)!, endLine),
    },
    named: plainlyNamed(layout),
  };
}

function parse(team: Team, source: Source, size: number, given: ReadOptions, request: Request): Stored {
  const { inputs, onProgress } = request;
  const { file, hash, head, whole } = cutIntoPieces(team, openSource(source, size, given.encoding), request);
  file.wrapped = hasWrappedLines(head);
  const names = inputs?.map(({ name }) => name) ?? [];
  const layout = findLayout(file.wrapped ? unwrapLines(head) : head, { ...given, target: ownTarget(given) }, names);
  if (!layout) throw new Refusal(`${source.name} is empty.`);
  const options = spelledAs(layout, given);
  const pieces: Pieces = {
    lines: file.lines,
    room: roomFor(team, file, layout, inputs?.length ?? layout.width),
    parse: (stores, assignments) => team.map(parseTask, { file, stores, assignments }, assignments.length),
  };
  const report = (fraction: number) => onProgress?.({ kind: 'stage', stage: 'Reading', fraction });
  const inputFields = matchNames(
    names,
    layout.headings.map(({ name }) => name),
  );
  const byField = inputs && new Map(inputs.map((input, i) => [inputFields[i], input]));
  let fields = readFields(pieces, layout, options, byField, report);
  const recordOn = recordFinder({ file, layout });
  const totals = whole && !options.allRows ? findTotals(fields, layout.sample, (line) => recordOn(line).cells) : null;
  if (totals) {
    const { above, below } = totals;
    // Their cells were taken as evidence of each column's kind, so the file is read again without them.
    if (above.length > 0) layout.dataLine = recordFinder({ file, layout })(above.at(-1)!).lastLine + 1;
    file.endLine = below.at(0);
    layout.sample = layout.sample.slice(above.length, fields.rows - below.length);
    layout.findings.push(...totalsRows([...above, ...below]));
    fields = readFields(pieces, layout, options, byField, report);
  }
  const built = buildTable(team, layout, fields, options, file.encoding);
  built.table.written = howWritten(file, head, layout, fields);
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
    whole,
  };
}

function tableFor(team: Team, { built, file, layout }: Stored, given: ReadOptions, before?: Table): Table {
  const options = spelledAs(layout, given);
  const [only, second] = built.table.columns;
  if (ownTarget(options) !== undefined && only && !second && only.name !== options.target) {
    const cause = options.separator ? 'the separator that was named' : 'a comma, semicolon, tab, bar or spaces';
    throw new Refusal(`${file.source.name} has no column "${options.target}": its lines are not divided by ${cause}.`);
  }
  const computed = new Set(computedNames(options));
  const [categorical, numeric] = [options.categorical, options.numeric].map((names) =>
    names.filter((name) => !computed.has(name)),
  );
  requireColumns(built.table, { categorical, numeric, missingCodes: options.missingCodes });
  return withFormulas(team, viewTable(built, options, before), options);
}

/** So that a refusal can say which columns the file has. */
function withUnreadColumns(table: Table, { headings }: Layout): Table {
  const read = new Map(table.columns.map((column) => [column.field, column]));
  const unread = { kind: 'text', missing: 0, dates: false } as const;
  return { ...table, columns: headings.map((heading) => read.get(heading.field) ?? { ...heading, ...unread }) };
}

/** A file that lacks the sources of a computed target, or of computed weights, may have that column itself. */
function inputsToRead(recipe: Recipe, wanted: Input[]): Input[] {
  const predictors = new Set(recipe.inputs);
  return [...new Set([...columnsRead(recipe, wanted), ...wanted.filter((input) => !predictors.has(input))])];
}

/** Returns `previous` itself if neither the file nor an option that affects reading has changed. */
export function readTable(team: Team, source: Source, options: ReadOptions, request: Request = {}): Reading {
  const { previous, firstPieceOnly, recipe, inputs: wanted } = request;
  const inputs = wanted && recipe ? inputsToRead(recipe, wanted) : wanted;
  const { encoding, separator, decimal, header, allRows, mergeSpellings, missingCodes, target, categorical, numeric } =
    options;
  const { size, stamp } = inspect(source);
  const needs = inputs?.map((input) => [
    input.name,
    styleOf(input),
    input.kind === 'number' ? input.percent === 'points' && largestFraction(input) : [input.numeric, input.levels],
  ]);
  const parseKey = JSON.stringify([
    stamp,
    encoding,
    separator,
    decimal,
    header,
    allRows,
    needs ?? [mergeSpellings, missingCodes],
    recipe?.formulas && [recipe.formulas, wanted, recipe.mergeSpellings],
  ]);
  const view = inputs ? { ...options, ...NO_VIEW } : options;
  const formulas = [options.computed, options.where, options.dateOrder];
  const viewKey = JSON.stringify(inputs ? null : [target, categorical, numeric, countingColumns(options), formulas]);

  if (previous?.parseKey === parseKey && (previous.whole || firstPieceOnly)) {
    if (previous.viewKey === viewKey) return previous;
    // The target's name may show that a title was taken for the header.
    const spelled = spelledAs(previous.layout, view);
    const named = ownTarget(view) === undefined || previous.layout.headings.some(({ name }) => name === spelled.target);
    if (named && serves(previous.built, spelled))
      return { ...previous, viewKey, table: tableFor(team, previous, view, previous.table) };
  }
  request.beforeParsing?.();
  const stored = parse(team, source, size, view, { ...request, inputs });
  if (inspect(source).stamp !== stamp) throw new Refusal(`${source.name} changed while it was being read. Try again.`);
  let table = tableFor(team, stored, view);
  if (wanted) table = withUnreadColumns(table, stored.layout);
  if (wanted && recipe) table = withComputedInputs(team, table, recipe, wanted);
  return { ...stored, parseKey, viewKey, table };
}
