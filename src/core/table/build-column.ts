// From one field as it was read to its column.
import { isMissing, Shown } from './cells';
import { areDates } from './dates';
import { countingColumns, type Field, type Fields, type ReadOptions } from './fields';
import type { Labels, Numbers } from './gather';
import { codesAmongLabels, guessCodes } from './guess-codes';
import { likelyUnit, noCells, noteCell, provenDecimal, type Census, type Kind, type Words } from './kinds';
import { categoryColumn, nameCells, nameCellsFor, type Naming } from './levels';
import type { Measures } from './measure';
import { isListed, isMissingCode } from './missing-codes';
import { removeCodes, settlePercents, type Rescaled } from './refine-numbers';
import { mergeSpellings, type Merge } from './spellings';
import type { Column, NumberColumn } from './table';
import { writtenDates, writtenLabels, writtenNumbers } from './written';

type Wish = 'number' | 'category' | null;

/** What was done to a column's cells. */
interface Changes {
  merges: Merge[];
  /** The cells that hold a missing-value code. */
  codeCells: Words | null;
  possibleCodes: number[];
  rescaled: Rescaled | null;
}

export interface BuiltColumn extends Changes {
  column: Column;
  kind: Kind;
  census: Census;
  /** A model says what it is. */
  fixed: boolean;
  /** What the options asked it to be when it was read. */
  wish: Wish;
  /** It was read as a count, so no code was guessed. */
  counting: boolean;
  /** Its cells were taken for more than they say, so another wish must start from the file again. */
  inferred: boolean;
  choices: boolean;
  /** Its missing cells are blank, and no option says what is missing in it. */
  mayBeBox: boolean;
}

interface Context {
  fields: Fields;
  sample: string[][];
  options: ReadOptions;
}

/** What the options ask of one column. */
type Asked = Pick<BuiltColumn, 'wish' | 'counting'>;

type Made = Partial<Changes> & { column: Column };

const decimalOf = ({ census }: Field, { options, fields }: Context) =>
  options.decimal ?? provenDecimal(census) ?? fields.decimal;

function numberColumn(field: Field, { values }: Numbers, measures: Measures, asked: Asked, context: Context): Made {
  const { wish, counting } = asked;
  const { heading, input, census, fractions } = field;
  const { unit, minusLast, missingCodes: listed } = census.style;
  // Named one by one, as spreading is slow enough to show in a table of 20,000 columns.
  const { missing, minimum, maximum, integers, histogram } = measures;
  const column: NumberColumn = {
    name: heading.name,
    unnamed: heading.unnamed,
    field: heading.field,
    headerField: heading.headerField,
    kind: 'number',
    values,
    decimal: decimalOf(field, context),
    missing,
    minimum,
    maximum,
    integers,
    histogram,
  };
  if (unit !== undefined) column.unit = unit;
  if (minusLast) column.minusLast = true;
  if (census.shown & Shown.formatted) column.formatted = true;
  const asTheyAre = input || listed || wish === 'category' || counting;
  const guess = asTheyAre ? { certain: [], possible: [] } : guessCodes(values, measures);
  const codes = listed ?? [...guess.certain.map(String), ...(census.codes?.counts.keys() ?? [])];
  if (codes.length > 0) column.missingCodes = codes;
  const codeCells = removeCodes(column, codes, context.fields.lines, census.codes);
  let rescaled: Rescaled | null = null;
  if (input?.kind === 'number' && input.percent === 'fraction') rescaled = census.percents > 0 ? 'percents' : null;
  else if (wish !== 'category' && input?.kind !== 'category')
    rescaled = settlePercents(column, census.percents > 0, fractions, input);
  column.written = writtenNumbers(census, column.decimal, rescaled);
  return { column, codeCells, possibleCodes: guess.possible, rescaled };
}

/** Makes the names that are codes missing, in place, and gives their cells. */
function removeLabels(
  naming: Naming,
  rows: Int32Array,
  lines: Int32Array,
  isCode: (name: string) => boolean,
): Words | null {
  const removed = naming.map((name) => (name !== null && isCode(name) ? name.normalize() : null));
  if (removed.every((name) => name === null)) return null;
  removed.forEach((name, cell) => name !== null && (naming[cell] = null));
  const found = noCells();
  rows.forEach((cell, row) => removed[cell] !== null && noteCell(found, removed[cell], lines[row]));
  return found;
}

function labelColumn(field: Field, { cells, counts, padded }: Labels, rows: Int32Array, context: Context): Made {
  const { heading, input, census } = field;
  const { sample, options, fields } = context;
  const marksGaps = () => sample.some((row) => row.some((cell, at) => at !== heading.field && cell.trim() === 'NA'));
  const model = input?.kind === 'category' ? input : undefined;
  const named = model
    ? nameCellsFor(model, cells, decimalOf(field, context))
    : nameCells(cells, counts, census.numbers > (census.words?.total ?? 0), marksGaps);
  const codes = census.style.missingCodes ?? (model ? [] : codesAmongLabels(named.filter((name) => name !== null)));
  const isCode = (name: string) => (model ? isMissingCode(model, name) : isListed(codes, name));
  const codeCells = codes.length > 0 ? removeLabels(named, rows, fields.lines, isCode) : null;
  const { naming, merges } =
    !model && options.mergeSpellings ? mergeSpellings(named, counts) : { naming: named, merges: [] };
  const column = categoryColumn(heading, rows, naming, !!model?.numeric && census.words === null);
  if (codes.length > 0) column.missingCodes = codes;
  if (!model)
    column.written = { ...writtenLabels(cells, naming, padded), ...(column.dates && writtenDates(column.levels)) };
  return { column, merges, codeCells };
}

function makeColumn(field: Field, measures: Measures | undefined, asked: Asked, context: Context): Made {
  const { heading, cells, census, kind } = field;
  if (kind === 'mixed') {
    const missing = (measures ? measures.missing : context.fields.rows - census.numbers) - census.words!.total;
    const counted = cells.as === 'labels' && cells.codes === null ? cells.missing : missing;
    return { column: { ...heading, kind: 'text', missing: counted, dates: false } };
  }
  if (cells.as === 'numbers') return numberColumn(field, cells, measures!, asked, context);
  if (cells.codes !== null) return labelColumn(field, cells, cells.codes, context);
  const dates = areDates(cells.cells.filter((cell) => !isMissing(cell)));
  const written = dates ? writtenDates(cells.cells) : undefined;
  return { column: { ...heading, kind: 'text', missing: cells.missing, dates, stamps: cells.stamps, written } };
}

/** `measures` are those of a field that was read as numbers. */
export function buildColumn(field: Field, measures: Measures | undefined, wish: Wish, context: Context): BuiltColumn {
  const { heading, kind, census, input, choices = false } = field;
  const counting = countingColumns(context.options).includes(heading.name);
  const {
    column,
    merges = [],
    codeCells = null,
    possibleCodes = [],
    rescaled = null,
  } = makeColumn(field, measures, { wish, counting }, context);
  const { unit, minusLast = false, missingCodes } = census.style;
  const recoded = kind === 'number' && (codeCells !== null || rescaled !== null);
  const isWrittenGap = (cell = '') => cell.trim() !== '' && isMissing(cell);
  return {
    column,
    merges,
    codeCells,
    possibleCodes,
    rescaled,
    kind,
    census,
    fixed: input !== undefined,
    wish,
    counting,
    inferred: recoded || choices || minusLast || (unit ?? likelyUnit(census)) !== undefined,
    choices,
    mayBeBox:
      !input &&
      !missingCodes &&
      column.missing > 0 &&
      !codeCells &&
      !(kind === 'number' && census.words) &&
      !context.sample.some((row) => isWrittenGap(row[heading.field])),
  };
}
