// From a column's distinct cells to its levels.
import { sharedIntegers } from '../math/shared';
import type { Input } from '../results/recipe';
import { isMissing, isMissingNumber, parseNumber, type Decimal } from './cells';
import { areDates } from './dates';
import { compareCodePoints, labelKey } from './labels';
import type { CategoryColumn, Heading } from './table';
import { unguarded } from './write';

/** The level of each distinct cell, or null where it is missing. */
export type Naming = (string | null)[];

/** Spellings that became one level, its own first. */
export type Merge = string[];

/** `NA` among codes such as EU and AS is North America, or Namibia. Other spellings, and a slip in 1%, change nothing. */
function isAmongCodes(naming: Naming, counts: number[]): boolean {
  const codes = new Set(
    naming.filter((level): level is string => level !== null && /^[A-Z]{2}$/.test(level)).map(labelKey),
  );
  if (codes.size === 0) return false;
  const cells = counts.reduce((total, count) => total + count, 0);
  const others = naming.reduce(
    (total, level, i) => (level === null || codes.has(labelKey(level)) ? total : total + counts[i]),
    0,
  );
  return others <= cells / 100;
}

export function nameCells(cells: string[], counts: number[], amongNumbers: boolean): Naming {
  const naming = cells.map((cell) => (isMissing(cell) || (amongNumbers && cell === '.') ? null : cell));
  const position = cells.indexOf('NA');
  if (position >= 0 && isAmongCodes(naming, counts)) naming[position] = 'NA';
  return naming;
}

/** As the model's input needs them. Spellings are left for the model to match. */
export function nameCellsFor(input: Extract<Input, { kind: 'category' }>, cells: string[], decimal: Decimal): Naming {
  const levels = new Set(input.levels);
  return cells.map((written) => {
    const cell = levels.has(written) ? written : unguarded(written);
    if (!input.numeric) return levels.has(cell) || !isMissing(cell) ? cell : null;
    const value = parseNumber(cell, decimal);
    return !Number.isNaN(value) ? String(value) : isMissingNumber(cell) ? null : cell;
  });
}

/** Gives each label its commonest spelling, unless only one label would be left. */
export function mergeSpellings(naming: Naming, counts: number[]): { naming: Naming; merges: Merge[] } {
  const groups = new Map<string, number[]>();
  naming.forEach((level, cell) => {
    if (level === null) return;
    const key = labelKey(level);
    const group = groups.get(key);
    if (group) group.push(cell);
    else groups.set(key, [cell]);
  });
  if (groups.size < 2) return { naming, merges: [] };
  const merged = [...naming];
  const merges: Merge[] = [];
  for (const group of groups.values()) {
    if (group.length === 1) continue;
    group.sort((a, b) => counts[b] - counts[a] || compareCodePoints(naming[a]!, naming[b]!));
    for (const cell of group) merged[cell] = naming[group[0]];
    merges.push(group.map((cell) => naming[cell]!));
  }
  return { naming: merged, merges };
}

/** Rewrites `codes`, which are positions in `naming`, as positions in the sorted levels. */
export function categoryColumn(heading: Heading, codes: Int32Array, naming: Naming, numeric = false): CategoryColumn {
  const levels = [...new Set(naming)].filter((level) => level !== null);
  // The built-in order is much faster, and is code-point order too where no character takes two units.
  if (numeric) levels.sort((a, b) => Number(a) - Number(b));
  else if (levels.some((level) => /[\u{10000}-\u{10FFFF}]/u.test(level))) levels.sort(compareCodePoints);
  else levels.sort();
  const positions = new Map(levels.map((level, position) => [level, position]));
  const recoded = Int32Array.from(naming, (level) => (level === null ? -1 : positions.get(level)!));
  const counts = new Int32Array(levels.length + 1);
  for (let row = 0; row < codes.length; row++) counts[(codes[row] = codes[row] < 0 ? -1 : recoded[codes[row]]) + 1]++;
  const dates = areDates(levels);
  return {
    ...heading,
    kind: 'category',
    missing: counts[0],
    codes,
    levels,
    counts: [...counts.subarray(1)],
    numeric,
    dates,
  };
}

/** In a target, `NA` is always missing. */
export function asTarget(column: CategoryColumn): CategoryColumn {
  if (!column.levels.includes('NA')) return column;
  const codes = sharedIntegers(column.codes.length);
  codes.set(column.codes);
  return categoryColumn(
    column,
    codes,
    column.levels.map((level) => (level === 'NA' ? null : level)),
  );
}
