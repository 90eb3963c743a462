// From a column's distinct cells to its levels.
import { sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import type { Input } from '../results/recipe';
import { isMissing, isMissingNumber, parseNumber, type Decimal } from './cells';
import { areDates } from './dates';
import { compareCodePoints, labelKey, unquoted } from './labels';
import type { CategoryColumn, Heading } from './table';
import { unguarded } from './write';

/** The level of each distinct cell, or null where it is missing. */
export type Naming = (string | null)[];

/** Sales regions. Beside one of these, `NA` is North America. */
const REGIONS = new Set('EMEA APAC LATAM APJ APJC ANZ MENA MEA DACH LAC ROW CEE EUROPE ASIA AFRICA'.split(' '));
/** But not if that has another name. */
const NORTH_AMERICA = /^(?:AMER|NAM$|NORAM|NORTH|USA?$)/i;
/** Short words in capitals that are no codes. */
const WORDS =
  /^(?:YES|TRUE|FALSE|MALE|HIGH|LOW|GOOD|BAD|POOR|NONE|POS|NEG|PASS|FAIL|ALIVE|DEAD|WHITE|BLACK|URBAN|SMALL|OTHER)$/;
/** Among longer codes, a rarer `NA` is a gap. */
const LEVEL_SHARE = 0.05;

/**
 * `NA` among codes such as EU and AS is North America, or Namibia. Other spellings, and a slip in 1%, change nothing.
 * Among longer codes it must not be how the file writes its gaps.
 */
function isAmongCodes(naming: Naming, counts: number[], position: number, marksGaps: () => boolean): boolean {
  const cells = sum(counts);
  const levels = naming.filter((level) => level !== null);
  function areAll(pattern: RegExp): boolean {
    const codes = new Set(levels.filter((level) => pattern.test(level)).map(labelKey));
    const isOther = (level: string | null) => level !== null && !codes.has(labelKey(level));
    return (
      codes.size > 0 && counts.reduce((total, count, i) => total + (isOther(naming[i]) ? count : 0), 0) <= cells / 100
    );
  }
  if (
    areAll(/^[A-Z]{2}$/) ||
    (levels.some((level) => REGIONS.has(level)) && !levels.some((level) => NORTH_AMERICA.test(level)))
  )
    return true;
  const common = levels.length > 1 && counts[position] >= LEVEL_SHARE * cells;
  return common && !levels.some((level) => WORDS.test(level)) && areAll(/^[A-Z]{2,5}$/) && !marksGaps();
}

/** `marksGaps` tells whether other columns have `NA` too. */
export function nameCells(cells: string[], counts: number[], amongNumbers: boolean, marksGaps: () => boolean): Naming {
  const naming = cells.map((cell) => (isMissing(cell) || (amongNumbers && cell === '.') ? null : unquoted(cell)));
  const position = cells.indexOf('NA');
  if (position >= 0 && isAmongCodes(naming, counts, position, marksGaps)) naming[position] = 'NA';
  return naming;
}

/** As the model's input needs them. Spellings are left for the model to match. */
export function nameCellsFor(input: Extract<Input, { kind: 'category' }>, cells: string[], decimal: Decimal): Naming {
  const levels = new Set(input.levels);
  return cells.map((written) => {
    const cell = levels.has(written) ? written : unguarded(unquoted(written));
    if (!input.numeric) return levels.has(cell) || !isMissing(cell) ? cell : null;
    const value = parseNumber(cell, decimal);
    return !Number.isNaN(value) ? String(value) : isMissingNumber(cell) ? null : cell;
  });
}

/** In code-point order, in which an accent that is written after its letter counts as part of it. */
function sortLabels(labels: string[]): void {
  // The built-in order is much faster, and the same where no character takes two units or is a mark.
  if (!labels.some((label) => /[\uD800-\uDFFF]/.test(label) || label !== label.normalize())) labels.sort();
  else labels.sort((a, b) => compareCodePoints(a.normalize(), b.normalize()) || compareCodePoints(a, b));
}

/** `counts` starts with that of the missing cells. */
function recode(codes: Int32Array, recoded: Int32Array, counts: Int32Array): void {
  for (let row = 0; row < codes.length; row++) counts[(codes[row] = codes[row] < 0 ? -1 : recoded[codes[row]]) + 1]++;
}

/** Rewrites `codes`, which are positions in `naming`, as positions in the sorted levels. */
export function categoryColumn(heading: Heading, codes: Int32Array, naming: Naming, numeric = false): CategoryColumn {
  const levels = [...new Set(naming)].filter((level) => level !== null);
  if (numeric) levels.sort((a, b) => Number(a) - Number(b));
  else sortLabels(levels);
  const positions = new Map(levels.map((level, position) => [level, position]));
  const recoded = Int32Array.from(naming, (level) => (level === null ? -1 : positions.get(level)!));
  const counts = new Int32Array(levels.length + 1);
  recode(codes, recoded, counts);
  const dates = areDates(levels, counts.subarray(1));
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
  const written = { ...column.written, gaps: [...(column.written?.gaps ?? []), 'NA'] };
  const target = categoryColumn(
    column,
    codes,
    column.levels.map((level) => (level === 'NA' ? null : level)),
  );
  return { ...target, written };
}
