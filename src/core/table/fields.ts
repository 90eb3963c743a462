// Reads every field as what it is. The first rows suggest how to read it, all of its cells decide, and a field that
// turns out otherwise is read again.
import type { Options } from '../options/options';
import type { Input } from '../results/recipe';
import type { Decimal } from './cells';
import { gather, type Gathered, type Labels, type Numbers, type Pieces, type Plan } from './gather';
import { commonDecimal, FEW, isDoubtful, judgeKind, provenDecimal, takeCensus, type Census, type Kind } from './kinds';
import type { Layout } from './layout';
import type { Heading } from './table';

/** A column with more distinct cells than this is text, unless it was asked to be a category. */
const MOST_LEVELS = 300_000;
const MOST_ASKED_LEVELS = 2_000_000;
const GUESSED_FROM_CELLS = 20_000;

export type ReadOptions = Pick<
  Options,
  'encoding' | 'separator' | 'decimal' | 'header' | 'target' | 'categorical' | 'numeric' | 'mergeSpellings'
>;

export interface Field {
  heading: Heading;
  /** The model's input of this name, in prediction. */
  input: Input | undefined;
  census: Census;
  kind: Kind;
  cells: Numbers | Labels;
}

export interface Fields extends Omit<Gathered, 'columns'> {
  fields: Field[];
  decimal: Decimal;
  /** Neither the options nor any cell settled the decimal mark. */
  assumed: boolean;
}

/** What the options ask a column to be. A column named in both lists is parsed as numbers, and then made a category. */
export function askedKinds({ numeric, categorical }: ReadOptions): Map<string, 'number' | 'category'> {
  return new Map([
    ...categorical.map((name) => [name.trim(), 'category'] as const),
    ...numeric.map((name) => [name.trim(), 'number'] as const),
  ]);
}

function censusOf(cells: Numbers | Labels, decimal: Decimal): Census {
  if (cells.as === 'labels') return takeCensus(cells.cells, cells.counts, decimal);
  const { values, shown, words } = cells;
  const distinct = new Set<number>();
  let numbers = 0;
  // Without words, nothing depends on these counts.
  for (let row = 0; words && row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    numbers++;
    if (distinct.size <= FEW) distinct.add(values[row]);
  }
  return {
    decimal: cells.decimal,
    shown,
    words,
    numbers: words ? numbers : values.length,
    distinctNumbers: distinct.size,
  };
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
  const plan = ({ name, field }: Heading, kind: Kind, decimal: Decimal): Plan =>
    kind === 'category'
      ? { field, as: 'labels', limit: inputs ? Infinity : asked.has(name) ? MOST_ASKED_LEVELS : MOST_LEVELS }
      : { field, as: 'numbers', decimal };
  const usual = layout.separator === ';' ? ',' : '.';
  const ownDecimal = (census: Census, file: Decimal) => options.decimal ?? provenDecimal(census) ?? file;

  const sample = layout.sample.slice(0, Math.max(FEW, GUESSED_FROM_CELLS / layout.width));
  const guesses = layout.headings.map((heading) => {
    const census = takeCensus(
      sample.map((cells) => cells[heading.field] ?? ''),
      null,
      usual,
    );
    return { heading, census, kind: judge(heading, census) };
  });
  const isRead = ({ heading }: { heading: Heading }) => !inputs || inputs.has(heading.field);
  const numeric = (columns: { census: Census; kind: Kind }[]) =>
    columns.filter(({ kind }) => kind === 'number').map(({ census }) => census);
  const likely = commonDecimal(numeric(guesses)) ?? usual;
  const wanted = guesses.filter(isRead);
  const plans = wanted.map(({ heading, kind, census }) => plan(heading, kind, ownDecimal(census, likely)));
  const { columns, ...gathered } = gather(pieces, layout, plans, onProgress);
  const fields = wanted.map(({ heading }, i): Field => {
    const census = censusOf(columns[i], likely);
    return { heading, input: inputs?.get(heading.field), census, kind: judge(heading, census), cells: columns[i] };
  });

  const proven = options.decimal ?? commonDecimal(numeric([...fields, ...guesses.filter((guess) => !isRead(guess))]));
  const decimal = proven ?? usual;
  const misread = fields.filter(({ kind, cells, census }) => {
    if (kind !== 'number') return kind === 'category' && cells.as !== 'labels';
    return cells.as !== 'numbers' || (isDoubtful(census) && cells.decimal !== ownDecimal(census, decimal));
  });
  if (misread.length > 0) {
    const better = misread.map(({ heading, kind, census }) => plan(heading, kind, ownDecimal(census, decimal)));
    gather(pieces, layout, better, onProgress).columns.forEach((cells, i) => {
      misread[i].cells = cells;
      if (cells.as === 'numbers') misread[i].census = censusOf(cells, decimal);
    });
  }
  return { ...gathered, fields, decimal, assumed: proven === null };
}
