// Finds the column or label that someone meant.
import { distance } from 'fastest-levenshtein';
import { list } from '../format';
import { groupBy } from '../math/group-by';
import { computedNames, withColumnsRenamed } from '../options/column-names';
import { descriptionOf, DESCRIPTIONS, type OptionName } from '../options/descriptions';
import type { Options } from '../options/options';
import { dropping } from '../options/outdated';
import { namesIn } from '../options/values';
import { Refusal } from '../results/finding';
import { looseName, unquoted } from '../table/labels';
import { levelFinder } from '../table/level-finder';
import type { Column, Table } from '../table/table';

/** Only this much of two names is compared, since a header may be a whole paragraph. */
const COMPARED_LETTERS = 100;
const HINTED_LEVELS = 10_000;

/** Lower-case words with no accents: customerID, Customer_Id and "customer id" are all "customer id". */
export function wordsOf(name: string): string {
  // Most names are spared the patterns below, which take milliseconds to compile.
  if (/^[ -~]*$/.test(name)) return (name.match(/[A-Z]+[a-z]*|[a-z]+|\d+/g) ?? []).join(' ').toLowerCase();
  return name
    .normalize('NFKD')
    .replaceAll(/(?<=[a-z])\p{M}+/giu, '')
    .normalize()
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll('ı', 'i')
    .replaceAll(/\p{Script=Latin}+|\d+/gu, ' $& ')
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** The name that is a slip of the hand away, if there is one. */
export function nearestName(wanted: string, names: string[]): string | undefined {
  const key = looseName(wanted).slice(0, COMPARED_LETTERS);
  const mostSlips = Math.min(3, Math.floor((key.length + 1) / 3));
  const slips = names.map((name) => distance(key, looseName(name).slice(0, COMPARED_LETTERS)));
  const fewest = slips.reduce((least, found) => Math.min(least, found), mostSlips);
  return names[slips.indexOf(fewest)];
}

/** What to say to someone who named a column that is not there. */
export function hintAt(wanted: string, names: string[]): string {
  const near = nearestName(wanted, names);
  return near === undefined ? `The columns are ${list(names, 20)}.` : `Did you mean "${near}"?`;
}

/** The same for a text that is none of a column's levels. */
export function hintAtLevel(wanted: string, levels: string[]): string {
  const distinct = [...new Set(levels.slice(0, HINTED_LEVELS))].filter(Boolean);
  const near = nearestName(wanted, distinct);
  return near === undefined ? `It has ${list(distinct, 6)}.` : `Did you mean "${near}"?`;
}

/**
 * Gives a name as it is spelled in `names`. Letter case, spaces and underscores may differ where only one name then fits.
 * A name that fits none stays as it is, to be refused.
 */
export function nameSpeller(names: string[]): (name: string) => string {
  const exact = new Set(names);
  let byLooseName: Map<string, string[]> | undefined;
  return (name) => {
    if (exact.has(name)) return name;
    if (exact.has(name.trim())) return name.trim();
    const alike = (byLooseName ??= groupBy([...exact], looseName)).get(looseName(name));
    return alike?.length === 1 ? alike[0] : name;
  };
}

/** The options, with each column spelled as in `names` or as the computed column that it is. */
export function withColumnNames<Given extends Partial<Options>>(options: Given, names: string[]): Given {
  return withColumnsRenamed(options, nameSpeller([...names, ...computedNames(options)]));
}

function columnLookup(table: Table): (name: string) => Column | undefined {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  return (name) => columns.get(name);
}

/** The refusal names the first of the lost columns, and its fix drops them all. A target cannot be done without. */
function noSuchColumns(table: Table, lost: string[], option: OptionName): Refusal {
  const hint = hintAt(
    lost[0],
    table.columns.map(({ name }) => name),
  );
  const { purpose } = descriptionOf(option);
  const fix = dropping(`Go on without ${list(lost)}`, {
    change: { kind: 'forget', named: 'column', names: lost, option },
    note: `The file no longer has ${list(lost)} ${purpose}, so that setting was dropped.`,
  });
  return new Refusal(`There is no column "${lost[0]}" ${purpose}. ${hint}`, option === 'target' ? [] : [fix]);
}

/** Refuses options that name a column which the table lacks. */
export function requireColumns(table: Table, options: Partial<Options>): void {
  const lookUp = columnLookup(table);
  for (const [option, { values }] of DESCRIPTIONS) {
    const lost = namesIn(values, options[option], 'column').filter((name) => !lookUp(name));
    if (lost.length > 0) throw noSuchColumns(table, [...new Set(lost)], option);
  }
}

/** Looks up the column that an option names, and refuses a name that the table lacks. */
export function columnFinder(table: Table): (name: string, option: OptionName) => Column {
  const lookUp = columnLookup(table);
  return (name, option) => {
    const column = lookUp(name);
    if (!column) throw noSuchColumns(table, [name], option);
    return column;
  };
}

/** The position of a label that an option names: as written, as the same number, or in another spelling. -1 if none. */
export function findLabel({ levels, numeric }: { levels: string[]; numeric: boolean }, label: string): number {
  const exact = levels.indexOf(label);
  return exact >= 0 ? exact : levelFinder({ levels, numeric }, true)(unquoted(label.trim()));
}

/** A name as R's `read.csv` rewrites it: `BMI (kg/m2)` is `BMI..kg.m2.`, and `30-day` is `X30.day`. */
const nameInR = (name: string) => name.replace(/^(?![\p{L}.])/u, 'X').replaceAll(/[^\p{L}\p{M}\p{N}._]/gu, '.');

/** Gives a position to each wanted name that has none, where only it and one spare name have its key, and they `fit`. */
function matchByKey(
  wanted: string[],
  names: string[],
  positions: number[],
  keyOf: (name: string) => string,
  fit = (_wanted: string, _name: string) => true,
): number[] {
  if (!positions.includes(-1)) return positions;
  const taken = new Set(positions.map((position) => names[position]));
  const spare = groupBy(
    [...names.keys()].filter((position) => !taken.has(names[position])),
    (position) => keyOf(names[position]),
  );
  const unmatched = groupBy(
    wanted.filter((_, at) => positions[at] < 0),
    keyOf,
  );
  return wanted.map((name, at) => {
    if (positions[at] >= 0) return positions[at];
    const alike = spare.get(keyOf(name));
    return alike?.length === 1 && unmatched.get(keyOf(name))!.length === 1 && fit(name, names[alike[0]])
      ? alike[0]
      : -1;
  });
}

/**
 * For each wanted name, its position among `names` or -1. Case and spacing may differ, or R may have rewritten one of the
 * two, where only one name then fits.
 */
export function matchNames(wanted: string[], names: string[]): number[] {
  const exact = new Map(names.map((name, position) => [name, position]));
  const asWritten = wanted.map((name) => exact.get(name) ?? -1);
  const loosely = matchByKey(wanted, names, asWritten, looseName);
  // R would make one name of `age<65` and `age>65`, but neither is the other rewritten.
  return matchByKey(wanted, names, loosely, nameInR, (a, b) => a === nameInR(b) || b === nameInR(a));
}
