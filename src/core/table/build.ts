// From the fields as they were read to the table, and from that to the table that a run's options ask for.
import { assumedMark, bothMarks } from '../findings/reading/decimal-mark';
import { codeLikeMissing, listsAsLevels, mergedSpellings, numbersAsLevels } from '../findings/reading/levels';
import { codesAsMissing, possibleCodes, tickBoxes } from '../findings/reading/missing-codes';
import { oddRows } from '../findings/reading/odd-rows';
import { rescaledPercents, unitTakenOff } from '../findings/reading/scale';
import { mixedColumn, strayWords } from '../findings/reading/stray-text';
import type { Finding } from '../results/finding';
import type { Team } from '../team';
import { asCategory } from './as-category';
import { buildColumn, type BuiltColumn } from './build-column';
import { askedKinds, countingColumns, type Field, type Fields, type ReadOptions } from './fields';
import { judgeKind } from './kinds';
import type { Layout } from './layout';
import { asTarget } from './levels';
import { measureColumns, type Measures } from './measure';
import type { Column, Table } from './table';
import { asTickBox } from './tick-box';

/** A table as it is stored: its target is like any column, and numbers that were asked to be levels are numbers. */
export interface Built {
  /** With the findings that hold whatever the options are. */
  table: Table;
  columns: BuiltColumn[];
}

export function buildTable(team: Team, layout: Layout, fields: Fields, options: ReadOptions, encoding: string): Built {
  const { rows, lines, decimal } = fields;
  const numbers = fields.fields.flatMap(({ cells }) => (cells.as === 'numbers' ? [cells] : []));
  const measured = measureColumns(
    team,
    numbers.map(({ values }) => values),
  );
  const measures = new Map<Field['cells'], Measures>(numbers.map((cells, i) => [cells, measured[i]]));
  const asked = askedKinds(options);
  const columns = fields.fields
    .map((field) => {
      team.checkpoint();
      const wish = asked.get(field.heading.name) ?? null;
      return buildColumn(field, measures.get(field.cells), wish, { fields, sample: layout.sample, options });
    })
    .filter(({ column, fixed }) => fixed || !column.unnamed || column.missing < rows);
  const table: Table = {
    rows,
    lines,
    columns: columns.map(({ column }) => column),
    headerLine: layout.headerLine,
    format: {
      encoding,
      separator: layout.separator,
      decimal,
      header: layout.header !== null,
    },
    findings: [...layout.findings, ...oddRows(fields.oddities, layout.width)],
  };
  const numberColumns = columns.filter(({ kind }) => kind === 'number');
  if (fields.assumed) table.findings.push(...assumedMark(table, numberColumns));
  return { table, columns };
}

/** Whether the stored columns are what these options need, so that nothing has to be read again. */
export function serves({ columns }: Built, options: ReadOptions): boolean {
  const asked = askedKinds(options);
  const counts = countingColumns(options);
  return columns.every(({ column, kind, census, fixed, wish: before, inferred, counting }) => {
    if (counting !== counts.includes(column.name) && (counting || column.missingCodes)) return false;
    const wish = asked.get(column.name) ?? null;
    if (fixed || wish === before) return true;
    return before === null && !inferred && judgeKind(census, wish) === kind && column.kind !== 'text';
  });
}

/** How a column was read. `guessed` says that neither an option nor a model chose its kind. */
function findingsOn(table: Table, built: BuiltColumn, guessed: boolean): Finding[] {
  const { column, kind, census, fixed, choices } = built;
  const findings = kind === 'number' ? strayWords(column, census).concat(bothMarks(table, column, census)) : [];
  if (kind === 'mixed' && guessed) findings.push(...mixedColumn(table, column, census));
  if (kind === 'category' && guessed)
    findings.push(...(choices ? listsAsLevels : numbersAsLevels)(table, column, census));
  return findings.concat(
    mergedSpellings(table, column, built.merges),
    codesAsMissing(column, built.codeCells, !fixed && !census.style.missingCodes),
    guessed ? unitTakenOff(table, column) : [],
    rescaledPercents(table, column, built.rescaled, fixed),
  );
}

/** The table for these options. A column that is the same as in `before` is not made again. */
export function viewTable({ table, columns }: Built, options: ReadOptions, before?: Table): Table {
  const asked = askedKinds(options);
  const categorical = new Set(options.categorical);
  const findings: Finding[] = [...table.findings];
  const viewed = columns.map((built, position): Column => {
    const { column, fixed, mayBeBox } = built;
    findings.push(...findingsOn(table, built, !fixed && !asked.has(column.name)));
    const isTarget = column.name === options.target;
    if (column.kind === 'category' && isTarget) return asTarget(column);
    const box = mayBeBox && !isTarget && !categorical.has(column.name) && asTickBox(column, table.rows);
    if (box) return box;
    if (column.kind === 'category' && !fixed) findings.push(...codeLikeMissing(table, column));
    if (column.kind !== 'number' || !categorical.has(column.name)) return column;
    const earlier = before?.columns[position];
    return earlier?.kind === 'category' ? earlier : asCategory(column);
  });
  findings.push(
    ...tickBoxes(
      table,
      viewed.filter(({ tickBox }) => tickBox),
    ),
  );
  const suspects = columns.filter((built) => built.possibleCodes.length > 0 && !categorical.has(built.column.name));
  findings.push(...possibleCodes(table, suspects, options.missingCodes));
  return { ...table, columns: viewed, findings };
}
