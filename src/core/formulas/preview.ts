// What the panel's box shows of a formula while it is typed: its first values, or its fault.
import { describeUnknown } from '../findings/reading/formulas';
import { sum } from '../math/vector';
import type { Options } from '../options/options';
import type { FormulaDraft, FormulaPreview } from '../results/formula-preview';
import { summariseColumn } from '../table/summary';
import { cellText, type Table } from '../table/table';
import type { Team } from '../team';
import { nameFault, type Definition } from './definitions';
import { FormulaFault } from './parse';
import { dateText, onRows, sourceValues } from './sources';
import { filterOf, textsNeverFound, trainingColumn, workingsOf, type Workings } from './training';

const SHOWN_ROWS = 5;
const SHOWN_SOURCES = 3;

/** Stands for a name that is not typed yet, or that cannot be used. No formula would be likely to name it. */
const UNNAMED = '\u0000';

function shownSources({ columnOf }: Workings, { sources }: Definition, rows: number[]) {
  return sources.slice(0, SHOWN_SOURCES).map((source) => {
    const column = columnOf(source);
    if (column.kind !== 'text') return { name: source.name, cells: rows.map((row) => cellText(column, row)) };
    const days = sourceValues(source, onRows(column, Int32Array.from(rows)), false) as Float64Array;
    return { name: source.name, cells: Array.from(days, (day) => dateText(day)) };
  });
}

/** The table may hold the computed columns of `options`. */
export function previewFormula(team: Team, table: Table, options: Options, draft: FormulaDraft): FormulaPreview {
  const names = table.columns.flatMap(({ name, madeOf }) => (madeOf ? [] : name));
  const others = options.computed.filter(
    ({ name }, position) => name !== draft.replaces && !nameFault(options.computed, position, names),
  );
  const isFilter = draft.name === null;
  const own = { name: draft.name ?? '', formula: draft.formula };
  const badName = own.name === '' ? null : nameFault([...others, own], others.length, names);
  const name = badName || own.name === '' ? UNNAMED : own.name;
  // The formulas that use a column by its earlier name follow it to its new one.
  const earlier = draft.replaces === undefined || draft.replaces === name ? [] : [{ ...own, name: draft.replaces }];
  const workings = workingsOf(team, table, isFilter ? others : [...others, ...earlier, { ...own, name }], options);
  const rows = Array.from({ length: Math.min(SHOWN_ROWS, table.rows) }, (_, row) => row);
  try {
    const definition = isFilter ? workings.definitions.filter(draft.formula) : workings.definitions.column(name);
    const doubts = describeUnknown(textsNeverFound(workings, definition)).map(({ sentence }) => sentence);
    const common = { badName, doubts, rows: table.rows, sources: shownSources(workings, definition, rows) };
    if (isFilter) {
      const { kept } = filterOf(workings.values.of(definition) as Float64Array);
      const values = rows.map((row) => (kept[row] ? 'used' : 'left out'));
      return { ...common, kind: 'filter', values, kept: sum(kept) };
    }
    const column = trainingColumn(workings, name, options);
    const values = rows.map((row) => cellText(column, row));
    return { ...common, kind: 'column', values, summary: summariseColumn(column) };
  } catch (error) {
    if (!(error instanceof FormulaFault)) throw error;
    const message = error.message.replaceAll(`, ${UNNAMED}`, '').replaceAll(UNNAMED, 'this one');
    return { kind: 'fault', badName, message, ...error.stretch, fixes: error.fixes };
  }
}
