// From the fields as they were read to the table, and from that to the table that a run's options ask for.
import { assumedMark, bothMarks } from '../findings/reading/decimal-mark';
import { codeLikeMissing, mergedSpellings, numbersAsLevels } from '../findings/reading/levels';
import { oddRows } from '../findings/reading/odd-rows';
import { mixedColumn, strayWords } from '../findings/reading/stray-text';
import type { Finding } from '../results/finding';
import type { Team } from '../team';
import { asCategory } from './as-category';
import { isMissing } from './cells';
import { areDates } from './dates';
import { askedKinds, type Field, type Fields, type ReadOptions } from './fields';
import { judgeKind, provenDecimal, type Census, type Kind } from './kinds';
import type { Layout } from './layout';
import { asTarget, categoryColumn, mergeSpellings, nameCells, nameCellsFor, type Merge } from './levels';
import { measureColumns, type Measures } from './measure';
import type { Column, Table } from './table';

interface BuiltColumn {
  column: Column;
  kind: Kind;
  census: Census;
  merges: Merge[];
  /** A model says what it is. */
  fixed: boolean;
}

/** A table as it is stored: its target is like any column, and numbers that were asked to be levels are numbers. */
export interface Built {
  /** With the findings that hold whatever the options are. */
  table: Table;
  columns: BuiltColumn[];
}

function buildColumn(field: Field, measures: Measures | undefined, fields: Fields, options: ReadOptions) {
  const { heading, input, cells, census, kind } = field;
  const decimal = options.decimal ?? provenDecimal(census) ?? fields.decimal;
  const only = (column: Column) => ({ column, merges: [] });
  if (kind === 'mixed') {
    const missing = measures
      ? measures.missing - census.words!.total
      : fields.rows - census.numbers - census.words!.total;
    const counted = cells.as === 'labels' && cells.codes === null ? cells.missing : missing;
    return only({ ...heading, kind: 'text', missing: counted, dates: false });
  }
  if (cells.as === 'numbers') {
    return only({ ...heading, kind: 'number', values: cells.values, decimal, ...measures! });
  }
  if (cells.codes === null) {
    const dates = areDates(cells.cells.filter((cell) => !isMissing(cell)));
    return only({ ...heading, kind: 'text', missing: cells.missing, dates });
  }
  if (input?.kind === 'category') {
    const naming = nameCellsFor(input, cells.cells, decimal);
    return only(categoryColumn(heading, cells.codes, naming, input.numeric && census.words === null));
  }
  const named = nameCells(cells.cells, cells.counts, census.numbers > (census.words?.total ?? 0));
  const { naming, merges } = options.mergeSpellings
    ? mergeSpellings(named, cells.counts)
    : { naming: named, merges: [] };
  return { column: categoryColumn(heading, cells.codes, naming), merges };
}

export function buildTable(team: Team, layout: Layout, fields: Fields, options: ReadOptions, encoding: string): Built {
  const { rows, lines, decimal } = fields;
  const numbers = fields.fields.flatMap(({ cells }) => (cells.as === 'numbers' ? [cells] : []));
  const measured = measureColumns(
    team,
    numbers.map(({ values }) => values),
  );
  const measures = new Map<Field['cells'], Measures>(numbers.map((cells, i) => [cells, measured[i]]));
  const columns = fields.fields
    .map((field): BuiltColumn => {
      team.checkpoint();
      const { kind, census, cells, input } = field;
      return { ...buildColumn(field, measures.get(cells), fields, options), kind, census, fixed: input !== undefined };
    })
    .filter(({ column, fixed }) => fixed || !column.unnamed || column.missing < rows);
  const table: Table = {
    rows,
    lines,
    columns: columns.map(({ column }) => column),
    headerLine: layout.headerLine,
    format: { encoding, separator: layout.separator, decimal, header: layout.header !== null },
    findings: [...layout.findings, ...oddRows(fields.oddities, layout.width)],
  };
  const numberColumns = columns.filter(({ kind }) => kind === 'number');
  if (fields.assumed) table.findings.push(...assumedMark(table, numberColumns));
  return { table, columns };
}

/** Whether the stored columns are what these options need, so that nothing has to be read again. */
export function serves({ columns }: Built, options: ReadOptions): boolean {
  const asked = askedKinds(options);
  return columns.every(({ column, kind, census, fixed }) => {
    const wish = asked.get(column.name) ?? null;
    return fixed || (judgeKind(census, wish) === kind && !(wish && column.kind === 'text'));
  });
}

/** The table for these options. A column that is the same as in `before` is not made again. */
export function viewTable({ table, columns }: Built, options: ReadOptions, before?: Table): Table {
  const asked = askedKinds(options);
  const categorical = new Set(options.categorical.map((name) => name.trim()));
  const findings: Finding[] = [...table.findings];
  const viewed = columns.map(({ column, kind, census, merges, fixed }, position) => {
    const guessed = !fixed && !asked.has(column.name);
    if (kind === 'number') findings.push(...strayWords(column, census), ...bothMarks(table, column, census));
    if (kind === 'mixed' && guessed) findings.push(...mixedColumn(table, column, census));
    if (kind === 'category' && guessed) findings.push(...numbersAsLevels(table, column, census));
    findings.push(...mergedSpellings(table, column, merges));
    if (column.kind === 'category' && column.name === options.target?.trim()) return asTarget(column);
    if (column.kind === 'category' && !fixed) findings.push(...codeLikeMissing(table, column));
    if (column.kind !== 'number' || !categorical.has(column.name)) return column;
    const earlier = before?.columns[position];
    return earlier?.kind === 'category' ? earlier : asCategory(column);
  });
  return { ...table, columns: viewed, findings };
}
