// The coefficient table as a report lists it: the groups that matter most, and in an appendix term by term.
import { pooledColumns } from '../design/features';
import { coefficientTable } from '../explain/coefficient-table';
import type { TableGroup, Units } from '../explain/descriptions';
import type { ModelIndex } from '../explain/model-index';
import { coefficientGrid, filledRows } from '../explain/row-cells';
import { LISTED_TERMS, listedTable } from '../explain/table-text';
import { groupTerms, type TermGroup } from '../explain/term-groups';
import { oddsOf } from '../explain/words';
import { count } from '../format';
import type { Model } from '../results/model';
import { table, type Maybe, type Table } from './blocks';
import { listingTest, rareLevelsNote, type Aliases } from './rare-levels';

const MOST_COLUMNS = 40;
/** Of the groups of several columns, such as interactions and rules. */
const MOST_COMBINATIONS = 10;
const MOST_ROWS = 160;
/** A group of more terms stays folded. */
const MOST_OPENED = 30;
const FEW_TERMS = 40;
/** The terms of these kinds mean nothing one by one. */
const READ_TOGETHER = ['cross', 'products', 'kernel', 'polynomial'];

/** Without the intercepts. */
export const rankedGroups = (index: ModelIndex): TermGroup[] =>
  groupTerms(index)
    .filter(({ columns }) => columns.length > 0)
    .sort((a, b) => b.importance - a.importance);

/** Every column of the model, from the one that moves the predictions most. */
export const rankedColumns = (ranked: TermGroup[]): string[] => [...new Set(ranked.flatMap(({ columns }) => columns))];

/** Those that a report has room for. */
export const leadingColumns = (ranked: TermGroup[]): string[] => rankedColumns(ranked).slice(0, MOST_COLUMNS);

/** The first groups that together have at most so many rows, and at least one. */
export function firstGroups(groups: TableGroup[], rows: number): TableGroup[] {
  return groups.filter((group, at) => (rows -= group.rows.length) >= 0 || at === 0);
}

export interface Listing {
  /** The most important first. */
  groups: TableGroup[];
  /** How many groups the model has. */
  total: number;
  leading: string[];
  /** Those of `leading` that act only together with other columns. */
  combined: string[];
  units: Units;
}

/** A search's curves and rules stay folded, as no term of them reads alone. */
export function listGroups(index: ModelIndex, aliases: Aliases, units: Units): Listing {
  const ranked = rankedGroups(index);
  const leading = leadingColumns(ranked);
  const singles = ranked.filter(({ columns }) => columns.length === 1 && leading.includes(columns[0]));
  const chosen = [...singles, ...ranked.filter(({ columns }) => columns.length > 1).slice(0, MOST_COMBINATIONS)];
  const features = new Set<number | null>(chosen.flatMap((group) => group.features));
  function readsAlone(feature: number): boolean {
    const { kind, searched } = index.model.recipe.features[feature];
    return kind === 'levels' || !(searched || READ_TOGETHER.includes(kind));
  }
  const opened = chosen.filter(
    (group) => group.features.every(readsAlone) && group.features.flatMap(index.termsOf).length <= MOST_OPENED,
  );
  const isListed = listingTest(aliases);
  const { groups } = coefficientTable(index)({
    units,
    open: opened.map(({ id }) => id),
    only: ({ feature }) => features.has(feature),
  });
  const listed = groups.map((group) => {
    const rows = group.rows.filter((row, at) => at === 0 || isListed(group.columns, row));
    return { ...group, rows, folded: (group.open ? 0 : group.folded) + group.rows.length - rows.length };
  });
  const combined = leading.filter((name) => !singles.some(({ columns }) => columns[0] === name));
  return { groups: firstGroups(listed, MOST_ROWS), total: ranked.length, leading, combined, units };
}

/** What the odds are of. */
export function oddsNote({ model, family }: ModelIndex): string {
  const { column, classes } = model.target;
  return family.classOfOutput(0) === null
    ? `The ratios are of ${oddsOf(model, { class: null })}.`
    : `The ratios are of the odds of each class of ${column} against ${classes[0]}.`;
}

/** Such a level is not compared with all the rest, as its words might suggest. */
export const othersNote = ({ recipe }: Model): Maybe =>
  pooledColumns(recipe).length > 0 &&
  '"The others" are only those levels of the column that have no term of their own.';

export const foldNote = (groups: TableGroup[]): Maybe =>
  groups.some(({ rows }) => rows.some(({ reach }) => reach)) &&
  '"From … to" is no interval: it is the range of the odds ratios along a curve, or among several terms.';

export const cutNote = (shown: number, total: number): Maybe =>
  shown < total &&
  `Of ${count(total)} columns and combinations of columns, these are ${shown} that move the predictions most.`;

/** Every term with its estimate. Of very many it has the largest, and only a few if it is `brief`. */
export function coefficientsTable(model: Model, aliases: Aliases, units: Units, brief: boolean): Table {
  const most = brief && model.terms.length > LISTED_TERMS ? FEW_TERMS : LISTED_TERMS;
  const listed = listedTable(model, 'The CSV export has all.', units, most);
  const isListed = listingTest(aliases);
  const groups = listed.table.groups.map((group) => ({
    ...group,
    rows: group.rows.filter((row) => isListed(group.columns, row)),
  }));
  const {
    cells: [header, ...rows],
    words,
  } = coefficientGrid(filledRows({ groups }), model.intervals);
  return table('Coefficients', header, rows, {
    words,
    notes: [...listed.notes, othersNote(model), rareLevelsNote(aliases)],
  });
}
