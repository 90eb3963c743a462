// What the checks share: where a finding is marked, and the fixes that several offer.
import type { Design } from '../design/design';
import { featureColumns } from '../design/features';
import type { Cause } from '../fit/separation/separation';
import type { Finding } from '../results/finding';
import type { Target } from '../selection/selection';
import { headerPlace, type Column, type Table } from '../table/table';

export const MOST_PLACES = 20;
/** How many names a message gives before it counts the rest. */
export const MOST_NAMES = 12;

export const namesOf = (columns: Column[]): string[] => columns.map(({ name }) => name);

/** A finding's columns, marked on their header cells. A computed one is marked on those of its sources. */
export function onHeaders(table: Table, names: string[]): Pick<Finding, 'columns' | 'places'> {
  const marked = names
    .slice(0, MOST_PLACES)
    .flatMap((name) => table.columns.find((column) => column.name === name) ?? []);
  const own = new Map(
    marked.flatMap((column) => column.madeOf?.sources ?? column).map((column) => [column.name, column]),
  );
  return {
    columns: names,
    places: [...own.values()].slice(0, MOST_PLACES).map((column) => headerPlace(table, column)),
  };
}

/** The columns that some of a design's terms are made from. */
export function columnsOfTerms({ recipe }: Design, terms: Design['terms']): string[] {
  const features = new Set(terms.flatMap(({ feature }) => feature ?? []));
  return Array.from(new Set(Array.from(features).flatMap((feature) => featureColumns(recipe.features[feature]))));
}

export const columnsOfCause = (design: Design, { terms }: Cause): string[] =>
  columnsOfTerms(
    design,
    terms.map((term) => design.terms[term]),
  );

/** "row has" and "rows have", for whatever the target's cases are. */
export const haveWords = ({ family }: Target): [string, string] =>
  family === 'trials' ? ['trial has', 'trials have'] : ['row has', 'rows have'];

/** What such a case has: "churned = yes", or among trials "an event". */
export function outcomeText({ column, family, classes }: Target, label: string): string {
  if (family !== 'trials') return `${column.name} = ${label}`;
  return label === classes[1] ? 'an event' : 'no event';
}
