// Reads every field as what it is. The first rows suggest how to read it, all of its cells decide, and a field that
// turns out otherwise is read again.
import { countEach } from '../math/group-by';
import type { Options } from '../options/options';
import type { Input } from '../results/recipe';
import { styleOf, type CellStyle } from './cell-style';
import { Shown, type Decimal } from './cells';
import { areChoices, listsOf } from './choices';
import { gather, type Gathered, type Labels, type Numbers, type Pieces, type Plan } from './gather';
import {
  censusFrom,
  commonDecimal,
  FEW,
  isDoubtful,
  judgeKind,
  likelyUnit,
  provenDecimal,
  putsMinusLast,
  takeCensus,
  type Census,
  type Kind,
} from './kinds';
import type { Layout } from './layout';
import type { Heading } from './table';

/** A column with more distinct cells than this is text, unless it was asked to be a category. */
const MOST_LEVELS = 300_000;
const MOST_ASKED_LEVELS = 2_000_000;
const GUESSED_FROM_CELLS = 20_000;

export type ReadOptions = Pick<
  Options,
  'encoding' | 'separator' | 'decimal' | 'header' | 'allRows' | 'target' | 'categorical' | 'numeric' | 'mergeSpellings'
> &
  Partial<Pick<Options, 'missingCodes' | 'weights' | 'trials' | 'failures' | 'computed' | 'where' | 'dateOrder'>>;

export interface Field {
  heading: Heading;
  /** The model's input of this name, in prediction. */
  input: Input | undefined;
  census: Census;
  kind: Kind;
  cells: Numbers | Labels;
  /** Its cells are lists such as 1,3. */
  choices?: true;
  /** Where only some of its numbers have a percent sign: its values with 25% as 0.25. */
  fractions?: Float64Array;
}

export interface Fields extends Omit<Gathered, 'columns'> {
  fields: Field[];
  decimal: Decimal;
  /** Neither the options nor any cell settled the decimal mark. */
  assumed: boolean;
}

/** The columns that count rows or events. A 9 or a 999 there is a count, however far from the rest. */
export function countingColumns({ target, weights, trials, failures }: ReadOptions): string[] {
  return [weights, trials, failures, (trials ?? failures) && target].filter((name) => name !== undefined);
}

/** What the options ask a column to be. A column named in both lists is parsed as numbers, and then made a category. */
export function askedKinds({ numeric, categorical }: ReadOptions): Map<string, 'number' | 'category'> {
  return new Map([
    ...categorical.map((name) => [name, 'category'] as const),
    ...numeric.map((name) => [name, 'number'] as const),
  ]);
}

function censusOf(cells: Numbers | Labels, decimal: Decimal, style: CellStyle): Census {
  if (cells.as === 'labels') return takeCensus(cells.cells, cells.counts, decimal, style);
  const { values, words, codes, percents } = cells;
  const distinct = new Set<number>();
  // With plain numbers alone, nothing depends on the counts.
  if (!words && !codes && !percents) return censusFrom(cells, values.length, distinct);
  let numbers = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    numbers++;
    if (distinct.size <= FEW) distinct.add(values[row]);
  }
  return censusFrom(cells, numbers, distinct);
}

/** What would make numbers of a column's words, if anything. */
function likelyStyle(census: Census): CellStyle | undefined {
  const unit = likelyUnit(census);
  if (unit !== undefined) return { unit };
  return putsMinusLast(census) ? { minusLast: true } : undefined;
}

/** With `inputs`, which are by field, only those are read, each as the model's kind. */
export function readFields(
  pieces: Pieces,
  layout: Layout,
  options: ReadOptions,
  inputs: Map<number, Input> | undefined,
  onProgress: (fraction: number) => void,
): Fields {
  const asked = askedKinds(options);
  const judge = ({ name, field }: Heading, census: Census) =>
    inputs?.get(field)?.kind ?? judgeKind(census, asked.get(name) ?? null);
  const listed = new Map(options.missingCodes?.map(({ column, codes }) => [column, codes.map((code) => code.trim())]));
  const styleFor = ({ name, field }: Heading): CellStyle =>
    inputs?.has(field) ? styleOf(inputs.get(field)!) : { missingCodes: listed.get(name) };
  const plan = ({ name, field }: Heading, kind: Kind, decimal: Decimal, style: CellStyle): Plan =>
    kind === 'category'
      ? { field, as: 'labels', limit: inputs ? Infinity : asked.has(name) ? MOST_ASKED_LEVELS : MOST_LEVELS }
      : { field, as: 'numbers', decimal, style };
  /** Reads some fields again, each as `planOf` says, and hands over what it found. */
  function reread<Cells = Numbers>(
    some: Field[],
    planOf: (field: Field) => Plan,
    take: (field: Field, cells: Cells) => void,
  ): void {
    if (some.length === 0) return;
    gather(pieces, layout, some.map(planOf), onProgress).columns.forEach((cells, i) => take(some[i], cells as Cells));
  }
  const usual = layout.separator === ';' ? ',' : '.';
  const ownDecimal = (census: Census, file: Decimal) => options.decimal ?? provenDecimal(census) ?? file;

  const sample = layout.sample.slice(0, Math.max(FEW, GUESSED_FROM_CELLS / layout.width));
  const sampleOf = ({ field }: Heading) => sample.map((cells) => cells[field] ?? '');
  const guesses = layout.headings.map((heading) => {
    const counts = countEach(sampleOf(heading));
    const census = takeCensus([...counts.keys()], [...counts.values()], usual, styleFor(heading));
    return { heading, census, kind: judge(heading, census) };
  });
  const isRead = ({ heading }: { heading: Heading }) => !inputs || inputs.has(heading.field);
  const numeric = (columns: { census: Census; kind: Kind }[]) =>
    columns.filter(({ kind }) => kind === 'number').map(({ census }) => census);
  const likely = commonDecimal(numeric(guesses)) ?? usual;
  const wanted = guesses.filter(isRead);
  const plans = wanted.map(({ heading, kind, census }) =>
    plan(heading, kind, ownDecimal(census, likely), census.style),
  );
  const { columns, ...gathered } = gather(pieces, layout, plans, onProgress);
  const fields = wanted.map(({ heading }, i): Field => {
    const census = censusOf(columns[i], likely, styleFor(heading));
    return { heading, input: inputs?.get(heading.field), census, kind: judge(heading, census), cells: columns[i] };
  });

  const unread = guesses.filter((guess) => !isRead(guess));
  const provenBy = (some: Field[]) => options.decimal ?? commonDecimal(numeric([...some, ...unread]));

  // Lists such as 1,3 must not vote on the decimal mark by which they are judged.
  const listLike = fields.filter(
    ({ heading, census }) =>
      !inputs && !asked.has(heading.name) && census.shown & Shown.comma && listsOf(sampleOf(heading)),
  );
  const others = provenBy(fields.filter((field) => !listLike.includes(field))) ?? (usual === ',' ? ',' : null);
  reread<Labels>(
    listLike,
    ({ heading, census }) => plan(heading, 'category', usual, census.style),
    (field, cells) => {
      if (areChoices(cells.cells, others)) Object.assign(field, { kind: 'category', cells, choices: true });
    },
  );

  // A style is taken only if that leaves a number column.
  const isFree = ({ heading, input }: Field) => !input && asked.get(heading.name) !== 'category';
  reread(
    fields.filter((field) => isFree(field) && likelyStyle(field.census)),
    ({ heading, census }) => plan(heading, 'number', likely, { ...census.style, ...likelyStyle(census) }),
    (field, cells) => {
      const census = censusOf(cells, likely, cells.style);
      if (judge(field.heading, census) === 'number') Object.assign(field, { kind: 'number', cells, census });
    },
  );

  const proven = provenBy(fields);
  const decimal = proven ?? usual;
  const misread = fields.filter(({ kind, cells, census }) => {
    if (kind !== 'number') return kind === 'category' && cells.as !== 'labels';
    return cells.as !== 'numbers' || (isDoubtful(census) && cells.decimal !== ownDecimal(census, decimal));
  });
  reread<Numbers | Labels>(
    misread,
    ({ heading, kind, census }) => plan(heading, kind, ownDecimal(census, decimal), census.style),
    (field, cells) => {
      field.cells = cells;
      if (cells.as === 'numbers') field.census = censusOf(cells, decimal, cells.style);
    },
  );

  const isPartlyPercent = ({ kind, census: { percents, numbers } }: Field) =>
    kind === 'number' && percents > 0 && percents < numbers;
  reread(
    fields.filter((field) => isPartlyPercent(field) && (isFree(field) || field.census.style.percent === 'points')),
    ({ heading, census }) => plan(heading, 'number', census.decimal, { ...census.style, percent: 'fraction' }),
    (field, { values }) => (field.fractions = values),
  );
  return { ...gathered, fields, decimal, assumed: proven === null };
}
