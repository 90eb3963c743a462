// A table with the computed columns and the row filter of a run's options.
import { ambiguousDates, doubtfulCenturies, unknownTexts, withoutValue } from '../findings/reading/formulas';
import { sharedIntegers } from '../math/shared';
import { USE_EVERY_ROW } from '../options/fixes';
import type { Computed, Options } from '../options/options';
import type { Finding, Fix } from '../results/finding';
import type { Source } from '../results/recipe';
import type { Column, Table } from '../table/table';
import type { Team } from '../team';
import { computedColumn, evaluator, onEveryRow, type Evaluator } from './columns';
import { definitionsOf, nameFault, type Definition, type Definitions } from './definitions';
import type { Texts } from './evaluate';
import { partsInOrder, type Formula } from './formula';
import type { Stretch } from './grammar';
import { FormulaFault } from './parse';
import { describeSource } from './sources';

export type FormulaOptions = Pick<Options, 'mergeSpellings' | 'categorical'> &
  Partial<Pick<Options, 'computed' | 'where' | 'dateOrder'>>;

/** The formulas of a table, ready to be worked out. */
export interface Workings {
  definitions: Definitions;
  values: Evaluator;
  /** Those that some formula has read so far. */
  sources: Map<string, Source>;
  columnOf: (source: Source) => Column;
}

export function workingsOf(team: Team, table: Table, computed: Computed[], options: FormulaOptions): Workings {
  const { mergeSpellings, dateOrder } = options;
  const own = new Map(table.columns.filter(({ madeOf }) => !madeOf).map((column) => [column.name, column]));
  const sources = new Map<string, Source>();
  function sourceOf(name: string, at: Stretch): Source {
    if (!sources.has(name)) sources.set(name, describeSource(table, own.get(name)!, dateOrder, at));
    return sources.get(name)!;
  }
  const columnOf = ({ name }: Source) => own.get(name)!;
  const definitions = definitionsOf(computed, { names: [...own.keys()], sourceOf, mergeSpellings });
  const values = evaluator(definitions, columnOf, mergeSpellings, onEveryRow(team, table.rows));
  return { definitions, values, sources, columnOf };
}

/** Each text that a column is compared with and that none of its rows has, with the texts that they do have. */
export function textsNeverFound({ values }: Workings, definition: Definition) {
  return partsInOrder(definition.formula).flatMap((part) => {
    if (part.kind !== 'onText' || part.operation !== 'among') return [];
    const [subject, ...constants] = part.parts;
    const column: Formula = subject.kind === 'onText' && subject.operation === 'lower' ? subject.parts[0] : subject;
    if (column.kind !== 'column') return [];
    const textsOf = (formula: Formula) => (values.of(definition, formula) as Texts).texts;
    const found = new Set(textsOf(subject).map((text) => text.normalize()));
    const lacking = constants.flatMap((text) =>
      text.kind === 'text' && !found.has(text.value.normalize()) ? text.value.normalize() : [],
    );
    return lacking.map((text) => ({ column: column.name, text, levels: textsOf(column) }));
  });
}

export function filterOf(tests: Float64Array): NonNullable<Table['filter']> {
  const kept = sharedIntegers(tests.length);
  let undecided = 0;
  for (let row = 0; row < tests.length; row++) {
    if (tests[row]) kept[row] = 1;
    else if (Number.isNaN(tests[row])) undecided++;
  }
  return { kept, undecided };
}

export function trainingColumn({ definitions, values, columnOf }: Workings, name: string, options: FormulaOptions) {
  const { sources, earlier } = definitions.column(name);
  const taking = { asCategory: options.categorical.includes(name), levels: { merge: options.mergeSpellings } };
  return computedColumn(name, { sources: sources.map(columnOf), earlier }, values.column(name), taking);
}

/** A formula that cannot be used gives no column but a `fault`, so that the table can still be shown. */
export function withFormulas(team: Team, table: Table, options: FormulaOptions): Table {
  const { computed = [], where = '' } = options;
  if (computed.length === 0 && where.trim() === '') return table;
  const columns = [...table.columns];
  const findings: Finding[] = [];
  const meantWhole: Column[] = [];
  const faults: NonNullable<Table['fault']>[] = [];
  const names = table.columns.map(({ name }) => name);
  const removing = (name: string): Fix => ({ title: `Remove ${name}`, change: { kind: 'removeComputed', name } });
  const named = computed.filter(({ name }, position) => {
    const message = nameFault(computed, position, names);
    if (message) faults.push({ message, fixes: [removing(name)] });
    return !message;
  });
  const workings = workingsOf(team, table, named, options);

  function attempt(subject: string, text: string, fix: Fix, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      const { from, to } = error.stretch;
      const marked = from < to && to - from <= 40 ? ` (${text.slice(from, to)})` : '';
      const place = from < text.length ? `at character ${from + 1}${marked}` : 'at its end';
      faults.push({ message: `${subject} has a fault ${place}. ${error.message}`, fixes: [...error.fixes, fix] });
    }
  }

  for (const { name, formula } of named) {
    attempt(`The formula of ${name}`, formula, removing(name), () => {
      const column = trainingColumn(workings, name, options);
      const definition = workings.definitions.column(name);
      columns.push(column);
      findings.push(...unknownTexts(table, name, textsNeverFound(workings, definition)));
      // A formula that says NA, or that uses one which may, is missing on purpose.
      const formulas = [definition, ...definition.earlier.map((other) => workings.definitions.column(other))];
      if (!formulas.some(({ formula }) => partsInOrder(formula).some(({ kind }) => kind === 'missing')))
        meantWhole.push(column);
    });
  }
  let filter: Table['filter'];
  if (where.trim() !== '') {
    attempt('The row filter', where, USE_EVERY_ROW, () => {
      const definition = workings.definitions.filter(where);
      filter = filterOf(workings.values.of(definition) as Float64Array);
      findings.push(...unknownTexts(table, null, textsNeverFound(workings, definition)));
    });
  }
  const sources = [...workings.sources.values()];
  const dated = sources.filter(
    (source) => source.kind === 'category' && source.dates && source.dates !== 'unambiguous',
  );
  findings.push(...meantWhole.flatMap((column) => withoutValue({ ...table, filter }, column)));
  if (options.dateOrder === undefined) findings.push(...ambiguousDates(table, dated.map(workings.columnOf)));
  findings.push(...doubtfulCenturies(table, dated.map(workings.columnOf), options.dateOrder));
  return { ...table, columns, findings: [...table.findings, ...findings], sources, filter, fault: faults[0] };
}
