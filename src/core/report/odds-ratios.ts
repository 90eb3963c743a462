// The coefficient table as a report lists it: the groups that matter most, with each column's unadjusted odds ratios beside them.
import { coefficientTable } from '../explain/coefficient-table';
import type { TableGroup, TableRow } from '../explain/descriptions';
import { indexModel, type ModelIndex } from '../explain/model-index';
import { coefficientGrid, filledRows, nameWithin, ratioText, rowCells } from '../explain/row-cells';
import { listedTable } from '../explain/table-text';
import { groupTerms } from '../explain/term-groups';
import { oddsOf } from '../explain/words';
import { count, counted, list } from '../format';
import type { Model } from '../results/model';
import type { Study } from '../results/study';
import { table, type Maybe, type Row, type Table } from './blocks';
import { listingTest, rareLevelsNote, withAliases, type Aliases } from './rare-levels';

const MOST_COLUMNS = 30;
const MOST_ROWS = 100;
/** A group of more terms stays folded. */
const MOST_OPENED = 30;

/** The columns that move the predictions most, from the first. */
export function leadingColumns(index: ModelIndex): string[] {
  const groups = groupTerms(index).sort((a, b) => b.importance - a.importance);
  return [...new Set(groups.flatMap(({ columns }) => columns))].slice(0, MOST_COLUMNS);
}

/** The first groups that together have at most so many rows, and at least one. */
export function firstGroups(groups: TableGroup[], rows: number): TableGroup[] {
  return groups.filter((group, at) => (rows -= group.rows.length) >= 0 || at === 0);
}

export interface Listing {
  groups: TableGroup[];
  /** How many groups the model has. */
  total: number;
}

/** The most important first, without the intercepts. A search's curves and rules stay folded, as no term of them reads alone. */
export function listGroups(index: ModelIndex, aliases: Aliases): Listing {
  const { features } = index.model.recipe;
  const all = groupTerms(index).filter(({ columns }) => columns.length > 0);
  const opened = all.filter((group) => {
    const own = group.features.map((feature) => features[feature]);
    const readsAlone = own.every(
      ({ kind, searched }) =>
        kind === 'levels' || (!searched && !['cross', 'products', 'kernel', 'polynomial'].includes(kind)),
    );
    return readsAlone && group.features.flatMap((feature) => index.byFeature[feature]).length <= MOST_OPENED;
  });
  const isListed = listingTest(aliases);
  const { groups } = coefficientTable(index)({ open: opened.map(({ id }) => id), size: 2 * MOST_ROWS });
  const listed = groups.flatMap((group) => {
    const rows = group.rows.filter((row, at) => at === 0 || isListed(group.columns, row));
    return group.columns.length === 0
      ? []
      : { ...group, rows, folded: (group.open ? 0 : group.folded) + group.rows.length - rows.length };
  });
  return { groups: firstGroups(listed.slice(0, 2 * MOST_COLUMNS), MOST_ROWS), total: all.length };
}

/** What the odds are of. */
export function oddsNote({ model, family }: ModelIndex): string {
  const { column, classes } = model.target;
  return family.classOfOutput(0) === null
    ? `The ratios are of ${oddsOf(model, { class: null })}.`
    : `The ratios are of the odds of each class of ${column} against ${classes[0]}.`;
}

export const foldNote = (groups: TableGroup[]): Maybe =>
  groups.some(({ rows }) => rows.some(({ reach }) => reach)) &&
  '"From … to" is no interval: it is the range of the odds ratios along a curve, or among several terms.';

export const cutNote = (shown: number, total: number): Maybe =>
  shown < total && `These are the ${shown} of ${count(total)} columns and combinations that move the predictions most.`;

/** Two rows with one key compare the same things. */
function keyOf({ recipe }: Model, { kind, name, term, class: label }: TableRow): string {
  return JSON.stringify([kind, name, label, term && recipe.features[term.feature!].kind]);
}

export function oddsRatioTable(index: ModelIndex, { groups, total }: Listing, study: Study, aliases: Aliases): Table {
  const { model } = index;
  const alone = new Map(
    study.columns.flatMap(({ name }, at) => {
      const own = study.unadjusted[at];
      return own ? [[name, { ...model, ...withAliases(own, aliases), converged: true }]] : [];
    }),
  );
  const figures = (row?: TableRow) => (row ? [ratioText(row), rowCells(row, 3).p] : ['', '']);
  const isListed = listingTest(aliases);

  function rowsOf(group: TableGroup, lone?: Model): Row[] {
    const [own] = lone ? coefficientTable(indexModel(lone))({ open: 'all' }).groups : [];
    const partners = new Map(own?.columns.length ? own.rows.map((row) => [keyOf(lone!, row), row]) : []);
    const rows = group.rows.map((row, at): Row => {
      const partner = partners.get(keyOf(model, row));
      // A term that the penalty shrank to zero has lost its comparison.
      const { name, detail } = nameWithin(group, row);
      const compared =
        row.term?.estimate === 0 && partner
          ? `${detail.slice(0, -row.comparison.length)}${partner.comparison}`
          : detail;
      return { cells: [name, ...figures(partner), ...figures(row)], detail: compared, indented: at > 0 };
    });
    // Where the model has the column in another form, its plain odds ratios follow in rows of their own.
    const isMatched = group.rows.some(
      (row) =>
        (row.effect ?? row.reach) && partners.has(keyOf(model, row)) && row.term?.name !== `missing(${group.name})`,
    );
    const plain = isMatched
      ? []
      : [...partners.values()].filter(
          (row) =>
            row.effect &&
            isListed(group.columns, row) &&
            !group.rows.some((other) => keyOf(model, other) === keyOf(lone!, row)),
        );
    for (const row of plain.slice(0, MOST_OPENED)) {
      const { name, detail } = nameWithin(own, row);
      rows.push({
        cells: [name === group.name && row.label === name ? 'as a straight line' : name, ...figures(row)],
        detail,
        indented: true,
      });
    }
    const isCut = group.folded > 0 && group.rows[0].kind === 'heading' && group.columns.length === 1;
    return isCut ? [...rows, { cells: [`and ${counted(group.folded, 'more term')}`], indented: true }] : rows;
  }

  // A model that is listed whole keeps the order of the file, as the table of the columns does.
  const placeOf = ({ columns }: TableGroup) =>
    columns.length > 1 ? index.positions.size : index.positions.get(columns[0])!;
  const ordered = groups.length < total ? groups : groups.toSorted((a, b) => placeOf(a) - placeOf(b));
  const rows = ordered.flatMap((group) =>
    rowsOf(group, group.columns.length === 1 ? alone.get(group.columns[0]) : undefined),
  );

  // A column that acts only together with others has no adjusted row.
  const single = new Set(groupTerms(index).flatMap(({ columns }) => (columns.length === 1 ? columns : [])));
  for (const [name, lone] of alone) {
    const [own] = single.has(name) ? [] : listGroups(indexModel(lone), aliases).groups;
    own?.rows.forEach((row, at) => {
      const named = nameWithin(own, row);
      rows.push({ cells: [named.name, ...figures(row)], detail: named.detail, indented: at > 0 });
    });
  }

  const those = (test: (lone: Model) => boolean) => [...alone].flatMap(([name, lone]) => (test(lone) ? name : []));
  const byFirth = model.options.penalty === 'firth' ? [] : those(({ method }) => method === 'firth');
  const byWald = model.intervals === 'profile' ? those(({ intervals }) => intervals === 'wald') : [];
  const byProfile = model.intervals === 'profile' ? [] : those(({ intervals }) => intervals === 'profile');
  const unfitted = study.columns.flatMap(({ name }) => (alone.has(name) ? [] : name));
  const heading = (hasIntervals: boolean) => [`Odds ratio${hasIntervals ? ' (95% CI)' : ''}`, 'p'];
  return table(
    'Unadjusted and adjusted odds ratios',
    ['Column', ...heading(true), ...heading(model.intervals !== null)],
    rows,
    {
      spans: [
        { title: '', columns: 1 },
        { title: 'Unadjusted', columns: 2 },
        { title: 'Adjusted', columns: 2 },
      ],
      notes: [
        oddsNote(index),
        'An unadjusted ratio is from a model of that column alone, and an adjusted one from the whole model. CI is the confidence interval.',
        groups.some(({ columns }) => columns.length > 1) &&
          'A condition on another column applies to the adjusted ratio alone.',
        rows.some(({ cells: [, ratio, p, , adjusted], indented }) => !indented && !ratio && (p || adjusted)) &&
          "Beside a heading or a curve, p is that of Wald's test of all its terms.",
        foldNote(groups),
        byFirth.length > 0 &&
          `The unadjusted ratios of ${list(byFirth)} are by Firth's method, as the classes are separated there.`,
        byProfile.length > 0 && `The unadjusted intervals of ${list(byProfile)} are profile intervals.`,
        byWald.length > 0 && `The unadjusted intervals of ${list(byWald)} are Wald's.`,
        model.intervals === 'profile' &&
          groups.some(({ hasSubgroups }) => hasSubgroups) &&
          "A subgroup's interval is Wald's.",
        unfitted.length > 0 &&
          `There are no unadjusted ratios for ${list(unfitted)}, which cannot be fitted alone without a penalty.`,
        cutNote(groups.length, total),
        rareLevelsNote(aliases),
      ],
    },
  );
}

/** Every term with its estimate, or of very many the largest. */
export function coefficientsTable(model: Model, aliases: Aliases): Table {
  const listed = listedTable(model, 'The CSV export has all.');
  const isListed = listingTest(aliases);
  const groups = listed.table.groups.map((group) => ({
    ...group,
    rows: group.rows.filter((row) => isListed(group.columns, row)),
  }));
  const {
    cells: [header, ...rows],
    words,
  } = coefficientGrid(filledRows({ groups }), model.intervals);
  return table('Coefficients', header, rows, { words, notes: [...listed.notes, rareLevelsNote(aliases)] });
}
