// The coefficient table, by column. It is laid out whole, but only the rows of one page are worked out.
import { byName } from '../format';
import type { Term } from '../results/model';
import type { ColumnReport } from '../results/report';
import { inReadingOrder } from './column-values';
import type { CoefficientTable, TableGroup, TableRow, Units } from './descriptions';
import type { ModelIndex } from './model-index';
import { subgroupsIn } from './subgroups';
import { curveRow, headingRow, interactionRow, subgroupRow, termRow, type Reader } from './table-rows';
import { groupTerms, jointTest, strongestTerms, termsIn, type TermGroup } from './term-groups';
import { ROUND_UNITS, stepOf } from './units';

export interface TableView {
  sort: 'importance' | 'file' | 'name' | 'estimate' | 'pValue';
  descending: boolean;
  units: Units;
  /** The groups that show the terms which they would fold. */
  open: string[] | 'all';
  /** The crosses whose subgroups are those of their other column. */
  swapped: string[];
  /** Keeps these terms alone. `column` is the name of a term's group. */
  only?: (term: Term, column: string) => boolean;
  offset: number;
  /** How many rows a page has. */
  size: number;
}

const WHOLE: TableView = {
  sort: 'importance',
  descending: true,
  units: ROUND_UNITS,
  open: [],
  swapped: [],
  offset: 0,
  size: Infinity,
};

/** Of a column with more than twice as many terms, the strongest are shown until it is opened. */
const STRONGEST_TERMS = 8;

type Layout = Omit<TableGroup, 'rows'> & { rows: (() => TableRow)[] };

function layOut(reader: Reader, group: TermGroup, view: TableView): Layout | [] {
  const { id, name, columns, curve, importance } = group;
  const all = termsIn(reader.index, group);
  const terms = view.only ? all.filter((term) => view.only!(term, name)) : all;
  if (terms.length === 0) return [];
  const open = view.open === 'all' || view.open.includes(id);
  const isOfLevels =
    columns.length === 1 &&
    reader.index.inputs.get(name)!.kind === 'category' &&
    all.every(({ level }) => level !== null);
  const rowsOf = (some: Term[]) =>
    (isOfLevels ? inReadingOrder(some, ({ level }) => level!) : some).map((term) => () => termRow(reader, group, term));
  const plain = { id, name, columns, importance, folded: 0, open, hasSubgroups: false };
  /** `lead` stands for the terms that are not `shown`. Terms that were picked out are never folded. */
  const folding = (lead: Layout['rows'], shown: Term[]): Layout =>
    terms.length < all.length
      ? { ...plain, rows: [...lead, ...rowsOf(terms)] }
      : { ...plain, folded: all.length - shown.length, rows: [...lead, ...rowsOf(open ? all : shown)] };

  const cross = subgroupsIn(reader.index, group, view.units, view.swapped.includes(id));
  if (cross) {
    const subgroups = cross.subgroups.map((subgroup) => () => subgroupRow(reader, cross.columns, subgroup));
    const lead = [() => interactionRow(reader, group, cross.columns), ...subgroups];
    return { ...folding(lead, []), columns: cross.columns, hasSubgroups: true };
  }
  if (curve.length > 0) {
    const beside = all.filter(({ feature }) => !curve.includes(feature!));
    return folding([() => curveRow(reader, group)], beside);
  }
  // One term needs no heading, and neither does a number with a term for having been missing.
  if (all.length === 1 || (all.length === group.features.length && terms[0] === all[0] && columns.length === 1))
    return { ...plain, rows: rowsOf(terms) };
  const heading = [() => headingRow(reader, group, all)];
  if (columns.length > 1) return folding(heading, []);
  return folding(heading, all.length > 2 * STRONGEST_TERMS ? strongestTerms(all, STRONGEST_TERMS) : all);
}

/** Null comes last in either direction. */
function sortKey({ index, units }: Reader, group: TermGroup, sort: 'importance' | 'estimate' | 'pValue') {
  if (group.columns.length === 0) return null;
  if (sort === 'importance') return group.importance;
  const terms = termsIn(index, group);
  const [term] = strongestTerms(terms, 1);
  if (sort === 'pValue') return (terms.length > 1 ? jointTest(index, group.features) : null)?.pValue ?? term.pValue;
  const input = index.inputs.get(term.name);
  return term.estimate * (input?.kind === 'number' ? stepOf(index, input, term, units).size : 1);
}

function sorted(reader: Reader, groups: TermGroup[], { sort, descending }: TableView): TermGroup[] {
  const sign = descending ? -1 : 1;
  if (sort === 'file') return groups;
  if (sort === 'name') return groups.toSorted((a, b) => sign * byName(a.name, b.name));
  const keys = Float64Array.from(groups, (group) => sign * (sortKey(reader, group, sort) ?? sign * Infinity));
  const order = [...groups.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));
  return order.map((position) => groups[position]);
}

/**
 * Returns a function that describes the table, by default all of it with the most important column first. `columns` are
 * the report's, if there is one. A page past the end is the first, and one that begins within a group repeats its first row.
 */
export function coefficientTable(index: ModelIndex, columns: ColumnReport[] = []) {
  const groups = groupTerms(index);
  const reports = new Map(columns.map((column) => [column.name, column]));
  return (wanted: Partial<TableView> = {}): CoefficientTable => {
    const view = { ...WHOLE, ...wanted };
    const reader: Reader = { index, units: view.units, reportOf: (name) => reports.get(name) };
    const layouts = sorted(reader, groups, view).flatMap((group) => layOut(reader, group, view));
    const rows = layouts.reduce((sum, layout) => sum + layout.rows.length, 0);
    const offset = view.offset < rows ? view.offset : 0;
    const page: TableGroup[] = [];
    let first = 0;
    for (const layout of layouts) {
      const [from, to] = [offset - first, offset + view.size - first];
      first += layout.rows.length;
      if (to <= 0) break;
      if (from >= layout.rows.length) continue;
      const shown = [layout.rows[0], ...layout.rows.slice(Math.max(1, from), to)];
      page.push({ ...layout, rows: shown.map((describe) => describe()) });
    }
    return { groups: page, rows, offset };
  };
}
