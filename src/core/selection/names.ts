// Finds the column or label that someone meant.
import { list } from '../format';
import { groupBy } from '../math/group-by';
import { Refusal } from '../results/finding';
import type { CategoryInput } from '../results/recipe';
import { parseNumber } from '../table/cells';
import { labelKey } from '../table/labels';
import type { Column, Table } from '../table/table';

/** A name without its letter case, spaces and underscores. */
const looseName = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replaceAll(/[\s_]+/g, '');

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + +(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}

/** The name that is a slip of the hand away, if there is one. */
export function nearestName(wanted: string, names: string[]): string | undefined {
  const key = looseName(wanted).slice(0, 100);
  let nearest: string | undefined;
  let least = Math.min(3, Math.floor((key.length + 1) / 3)) + 1;
  for (const name of names) {
    const other = looseName(name).slice(0, 100);
    const distance = Math.abs(other.length - key.length) < least ? editDistance(key, other) : least;
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

/** Looks up the column that an option names, and refuses a name that the table lacks. */
export function columnFinder(table: Table): (name: string, option: string) => Column {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  return (name, option) => {
    const column = columns.get(name) ?? columns.get(name.trim());
    if (column) return column;
    const names = [...columns.keys()];
    const near = nearestName(name, names);
    const hint = near === undefined ? `The columns are ${list(names, 20)}.` : `Did you mean "${near}"?`;
    throw new Refusal(`There is no column "${name}", which the option ${option} names. ${hint}`);
  };
}

/** The position of a label that an option names: as written, as the same number, or in another spelling. -1 if none. */
export function findLabel({ levels, numeric }: { levels: string[]; numeric: boolean }, label: string): number {
  const exact = levels.indexOf(label);
  if (exact >= 0) return exact;
  if (numeric) return levels.indexOf(String(parseNumber(label.trim(), '.')));
  const key = labelKey(label.trim());
  const alike = levels.filter((level) => labelKey(level) === key);
  return alike.length === 1 ? levels.indexOf(alike[0]) : -1;
}

/** For each wanted name, its position among `names` or -1. Case and spacing may differ where only one name then fits. */
export function matchNames(wanted: string[], names: string[]): number[] {
  const exact = new Map(names.map((name, position) => [name, position]));
  const taken = new Set(wanted);
  const spare = groupBy(
    names.filter((name) => !taken.has(name)),
    looseName,
  );
  const unmatched = groupBy(
    wanted.filter((name) => !exact.has(name)),
    looseName,
  );
  return wanted.map((name) => {
    if (exact.has(name)) return exact.get(name)!;
    const alike = spare.get(looseName(name));
    return alike?.length === 1 && unmatched.get(looseName(name))!.length === 1 ? exact.get(alike[0])! : -1;
  });
}

/** Finds the position among an input's levels of a cell's text, or -1. A spelling that fits two levels fits neither. */
export function levelFinder(
  { levels, numeric }: Pick<CategoryInput, 'levels' | 'numeric'>,
  mergeSpellings: boolean,
): (text: string) => number {
  let exact: Map<string, number> | undefined;
  let folded: Map<string, number> | undefined;
  let lookups = 0;
  const find = (text: string) => {
    // One row's prediction should not pay for indexing 100,000 levels.
    if (++lookups < 4) return levels.indexOf(text);
    return (exact ??= new Map(levels.map((level, position) => [level, position]))).get(text) ?? -1;
  };
  return (text) => {
    let position = find(text);
    if (position < 0 && numeric) position = find(String(parseNumber(text, '.')));
    if (position >= 0 || !mergeSpellings) return position;
    if (!folded) {
      const keys = (folded = new Map<string, number>());
      levels.map(labelKey).forEach((key, at) => keys.set(key, keys.has(key) ? -1 : at));
    }
    return folded.get(labelKey(text)) ?? -1;
  };
}
