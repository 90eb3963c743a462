// The table of unadjusted and adjusted odds ratios. A row has both only where they compare the same things.
import { coefficientTable } from '../explain/coefficient-table';
import type { TableGroup, TableRow, Units } from '../explain/descriptions';
import { indexModel, type ModelIndex } from '../explain/model-index';
import { nameWithin, ratioText, rowCells } from '../explain/row-cells';
import { counted, list } from '../format';
import type { Model } from '../results/model';
import type { Study } from '../results/study';
import { table, type Row, type Table } from './blocks';
import { cutNote, foldNote, listGroups, oddsNote, othersNote, type Listing } from './listing';
import { rareLevelsNote, withAliases, type Aliases } from './rare-levels';

const figures = (row?: TableRow) => (row ? [ratioText(row), rowCells(row, 3).p] : ['', '']);

/** Two rows with one key compare the same things. */
const keyOf = ({ recipe }: Model, { kind, name, term, class: label }: TableRow): string =>
  JSON.stringify([kind, name, label, term && recipe.features[term.feature!].kind]);

/** The listed rows of a model of one column, with nothing beside them. `paired` has the keys of those listed already. */
function loneRows(lone: Model, aliases: Aliases, units: Units, paired: string[] = []): Row[] {
  return listGroups(indexModel(lone), aliases, units).groups.flatMap((group) =>
    group.rows.flatMap((row, at) => {
      if (at > 0 && paired.includes(keyOf(lone, row))) return [];
      const { name, detail } = nameWithin(group, row);
      return { cells: [name, ...figures(row)], detail, indented: at > 0 };
    }),
  );
}

/** `lone` is the model of the group's column alone. */
function pairedRows(model: Model, group: TableGroup, aliases: Aliases, wanted: Units, lone?: Model): Row[] {
  // A round unit depends on the estimate, so the lone model is given the whole one's.
  const units = { ...wanted, chosen: [...group.rows.flatMap(({ unit }) => unit ?? []), ...wanted.chosen] };
  const own = lone
    ? coefficientTable(indexModel(lone))({ open: 'all', units }).groups.filter(({ columns }) => columns.length > 0)
    : [];
  const partners = new Map(own.flatMap(({ rows }) => rows.map((row) => [keyOf(lone!, row), row])));
  const rows = group.rows.map((row, at): Row => {
    const partner = partners.get(keyOf(model, row));
    // A term that the penalty shrank to zero has lost its comparison.
    const { comparison } = row.term?.estimate === 0 && partner ? partner : row;
    const { name, detail } = nameWithin(group, row, comparison);
    return { cells: [name, ...figures(partner), ...figures(row)], detail, indented: at > 0 };
  });
  const [lead] = group.rows;
  if (group.folded > 0 && lead.kind === 'heading' && group.columns.length === 1)
    return [...rows, { cells: [`and ${counted(group.folded, 'more term')}`], indented: true }];
  if (!lone || partners.has(keyOf(model, lead))) return rows;
  // A search gave the column another form, so its plain odds ratios have rows of their own.
  const paired = group.rows.map((row) => keyOf(model, row));
  const [first, ...others] = loneRows(lone, aliases, units, paired);
  const straight = { ...first, cells: first.cells.with(0, 'as a straight line') };
  return [...rows, ...[straight, ...others].map((row) => ({ ...row, indented: true }))];
}

export function sideBySideTable(index: ModelIndex, listing: Listing, study: Study, aliases: Aliases): Table {
  const { model, positions } = index;
  const { groups, total, combined, units } = listing;
  const alone = new Map<string, Model>();
  study.unadjusted.forEach(
    (own, at) => own && alone.set(study.columns[at].name, { ...model, ...withAliases(own, aliases), converged: true }),
  );

  // A model that is listed whole keeps the order of the file, as the table of the columns does.
  const singles = groups.filter(({ columns }) => columns.length === 1);
  if (groups.length === total) singles.sort((a, b) => positions.get(a.name)! - positions.get(b.name)!);
  const combinations = groups.filter(({ columns }) => columns.length > 1);
  const rows = [
    ...singles.flatMap((group) => pairedRows(model, group, aliases, units, alone.get(group.name))),
    ...combined.flatMap((name) => (alone.has(name) ? loneRows(alone.get(name)!, aliases, units) : [])),
    ...combinations.flatMap((group) => pairedRows(model, group, aliases, units)),
  ];

  const byFirth = [...alone].flatMap(([name, { method }]) => (method === 'firth' ? name : []));
  const unfitted = study.columns.flatMap(({ name }) => (alone.has(name) ? [] : name));
  const hasTests = groups.some(
    ({ rows: [lead] }) => lead.kind !== 'term' && (lead.test ?? alone.get(lead.name)?.covariance),
  );
  const header = ['Column', 'Odds ratio (95% CI)', 'p', `Odds ratio${model.intervals ? ' (95% CI)' : ''}`, 'p'];
  return table('Unadjusted and adjusted odds ratios', header, rows, {
    spans: [
      { title: '', columns: 1 },
      { title: 'Unadjusted', columns: 2 },
      { title: 'Adjusted', columns: 2 },
    ],
    notes: [
      oddsNote(index),
      'An unadjusted ratio is from a model of that column alone, and an adjusted one from the whole model. CI is the confidence interval.',
      combinations.length > 0 &&
        "Where columns act together, a column's own adjusted ratio is only a part of its effect, and any condition applies to that ratio alone.",
      hasTests && "Beside a heading or a curve, p is that of Wald's test of all its terms.",
      foldNote(groups),
      othersNote(model),
      byFirth.length > 0 &&
        model.options.penalty !== 'firth' &&
        `The unadjusted ratios of ${list(byFirth)} are by Firth's method, as the classes are separated there.`,
      model.intervals === 'profile' &&
        groups.some(({ hasSubgroups }) => hasSubgroups) &&
        "A subgroup's interval is Wald's.",
      unfitted.length > 0 &&
        `There are no unadjusted ratios for ${list(unfitted)}, which would need a penalty even alone.`,
      cutNote(groups.length, total),
      rareLevelsNote(aliases),
    ],
  });
}
