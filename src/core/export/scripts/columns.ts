// The columns of a script's table. Each is read from the file or computed when it is first asked for, under a name that
// is a plain word in every language.
import { definitionsOf, type Definition } from '../../formulas/definitions';
import type { Formula } from '../../formulas/formula';
import { FormulaFault } from '../../formulas/parse';
import { shortFormula } from '../../formulas/words';
import { remembered } from '../../math/remembered';
import { damagedModel } from '../../results/finding';
import type { Model } from '../../results/model';
import type { TextSource } from '../../results/recipe';
import type { Reproduction, WrittenColumn } from '../../results/reproduction';
import { UNTICKED_LEVEL } from '../../table/tick-box';
import { daysOf, hoursOf, labelsOf, numbersOf, spellingsInWorkbook } from './cells';
import { asNumber, asTest, call, fromFormula, type Value } from './values';

/** `note` says why, where the code does not. */
export type Step = { note?: string } & (
  | { kind: 'define'; name: string; value: Value }
  | { kind: 'keep'; test: Value }
  /** Keeps the rows that have a value in these columns, or without a list in all. */
  | { kind: 'complete'; names: string[] | null }
  /** Stops unless that leaves this many rows. */
  | { kind: 'count'; rows: number }
  /** Each row becomes one whose `outcome` is 0 and whose `weight` is its non-events, and one of 1 and its events. */
  | { kind: 'split'; counts: [nonEvents: string, events: string]; outcome: string; weight: string }
);

export type Named = Extract<Value, { kind: 'column' }>;
type Leaf = Extract<Formula, { kind: 'column' | 'hour' }>;

/** R's own words, and those that the R script uses beside its columns. */
const RESERVED =
  'if else repeat while function for in next break true false null inf nan na na_integer_ na_real_ na_character_ na_complex_ stringsasfactors d kernel'.split(
    ' ',
  );
const NOT_A_LETTER = /[^0-9A-Za-z_À-ÖØ-öø-ſΑ-ΡΣ-Ωά-ώА-яЁёぁ-ゖァ-ヺ一-龥가-힣]+/g;
const LONGEST_NAME = 40;

/** Rows that the training file lacked may write a gap in any of the usual ways. */
const USUAL_GAPS = ['NA', 'N/A', '#N/A', 'NaN', 'null', 'NULL', '\\N', '?'];

/** `forOtherRows` says that the script is also for rows that training never saw. */
export function scriptColumns(model: Model, reproduction: Reproduction, forOtherRows: boolean) {
  const { recipe, options, target } = model;
  const inWorkbook = reproduction.file.sheet !== undefined;
  const written = new Map(reproduction.columns.map((column) => [column.name, column]));
  const sources = new Map(
    [...(recipe.formulas?.sources ?? []), ...(reproduction.sources ?? [])].map((source) => [source.name, source]),
  );
  const described = new Map([...sources.values(), ...recipe.inputs].map((column) => [column.name, column]));
  const definitions = definitionsOf(options.computed, {
    names: [...sources.keys()],
    sourceOf: (name) => sources.get(name)!,
    mergeSpellings: recipe.mergeSpellings,
  });

  /** What the table starts with. */
  const read = new Map<string, Value>();
  const steps: Step[] = [];
  const taken = new Set(RESERVED);
  const names: string[] = [];
  /** The columns that some step has read, and that therefore cannot start as anything else. */
  const inUse = new Set<string>();

  function newColumn(wanted: string, type: Value['type']): Named {
    const word = wanted
      .replaceAll(NOT_A_LETTER, '_')
      .replaceAll(/^_+|_+$/g, '')
      .slice(0, LONGEST_NAME)
      .replace(/^(?=\d|$)/, 'x');
    let name = word;
    for (let repeat = 2; taken.has(name.toLowerCase()); repeat++) name = `${word}_${repeat}`;
    taken.add(name.toLowerCase());
    names.push(name);
    return { kind: 'column', type, name };
  }

  function start(wanted: string, value: Value): Named {
    const column = newColumn(wanted, value.type);
    read.set(column.name, value);
    return column;
  }

  function define(wanted: string, value: Value, note?: string): Named {
    const column = newColumn(wanted, value.type);
    steps.push({ kind: 'define', name: column.name, value, note });
    return column;
  }

  const used = (column: Named) => (inUse.add(column.name), column);

  /** Gives a column other values from here on. */
  function change(column: Named, to: (value: Value) => Value): void {
    const { name } = column;
    const last = steps.at(-1);
    if (read.has(name) && !inUse.has(name)) read.set(name, to(read.get(name)!));
    else if (last?.kind === 'define' && last.name === name) last.value = to(last.value);
    else steps.push({ kind: 'define', name, value: to(column) });
  }

  function writtenOf(name: string): WrittenColumn {
    if (!written.has(name)) throw damagedModel(`it does not say how ${name} was read`);
    return written.get(name)!;
  }

  function levelsOf(name: string): string[] {
    const own = described.get(name);
    return name === target.column
      ? [...target.classes, ...(reproduction.pooled ?? [])]
      : own?.kind === 'category'
        ? own.levels
        : [];
  }

  // The texts that are missing in every column are left to the call that reads the file.
  const inFile = reproduction.columns.filter(({ field }) => field !== undefined);
  const gapsOf = ({ name, gaps = [] }: WrittenColumn) =>
    forOtherRows ? [...new Set([...gaps, ...USUAL_GAPS.filter((gap) => !levelsOf(name).includes(gap))])] : gaps;
  const levels = new Set(
    inFile.flatMap(({ name, spellings = [] }) => [...levelsOf(name), ...spellings.map(([cell]) => cell)]),
  );
  const gaps = [...new Set(inFile.flatMap(gapsOf))].filter(
    (gap) => !levels.has(gap) && !/\d/.test(gap.replace('/0', '')),
  );

  function cellOf(column: WrittenColumn): Value {
    const cell: Value = { kind: 'cell', type: 'text', name: column.name, field: column.field! };
    const own = gapsOf(column).filter((gap) => !gaps.includes(gap));
    return own.length > 0 ? call('without', cell, own) : cell;
  }

  function readColumn(column: WrittenColumn): Value {
    const { name, numbers } = column;
    const cell = cellOf(column);
    const own = described.get(name);
    const asNumbers = () => numbersOf(cell, column, inWorkbook, own?.decimal ?? options.decimal ?? '.');
    if (!own?.tickBox)
      return numbers ? asNumbers() : labelsOf(cell, column, inWorkbook ? spellingsInWorkbook(levelsOf(name)) : []);
    if (numbers) return call('coalesce', asNumbers(), 0);
    return call(
      'ifText',
      call('isMissing', cell),
      UNTICKED_LEVEL,
      levelsOf(name).find((level) => level !== UNTICKED_LEVEL) ?? cell,
    );
  }

  const daysIn = remembered((name: string) => {
    const column = writtenOf(name);
    return daysOf(cellOf(column), column, sources.get(name) as TextSource, inWorkbook);
  });
  const dayColumn = remembered((name: string) => start(`${name} day`, daysIn(name)));
  const hourColumn = remembered((name: string) =>
    start(`${name} hour`, hoursOf(cellOf(writtenOf(name)), daysIn(name), writtenOf(name), inWorkbook)),
  );
  const readLeaf = ({ kind, type, name }: Leaf) =>
    used(kind === 'hour' ? hourColumn(name) : type === 'date' ? dayColumn(name) : column(name));

  function valueOf(subject: string, definition: () => Definition): Value {
    try {
      return fromFormula(definition().formula, { read: readLeaf, setAside: (part) => define(`${subject} part`, part) });
    } catch (error) {
      throw error instanceof FormulaFault
        ? damagedModel(`its formula of ${subject} is not valid (${error.message})`)
        : error;
    }
  }

  /** One of the file's columns, or a computed one, by its own name. */
  const column = remembered((name: string): Named => {
    const own = writtenOf(name);
    if (own.field !== undefined) return start(name, readColumn(own));
    const formula = options.computed.find((computed) => computed.name === name)?.formula;
    if (formula === undefined) throw damagedModel(`it has no formula of ${name}`);
    const value = valueOf(name, () => definitions.column(name));
    const cells = value.type !== 'text' ? asNumber(value) : labelsOf(value, own);
    return define(name, cells, `${name} = ${shortFormula(formula)}`);
  });

  const filter = (text: string) => asTest(valueOf('where', () => definitions.filter(text)));

  return { read, steps, names, gaps, writtenOf, column, used, change, define, newColumn, filter };
}

export type ScriptColumns = ReturnType<typeof scriptColumns>;
