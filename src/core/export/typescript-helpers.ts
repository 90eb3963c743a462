// The functions with which exported TypeScript reads cells as prediction does. A module gets only those that it calls.
import type { Recipe } from '../results/recipe';
import { MISSING_WORDS } from '../table/cells';

/** A string literal that is also safe inside an HTML script element. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /<(?=[/!])|[\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const CELL = `const MISSING = new Set([${MISSING_WORDS.map(quote).join(', ')}]);

function cellOf(row: Row, column: keyof Row): string | number {
  if (!Object.prototype.hasOwnProperty.call(row, column)) throw new Error("The row lacks the column " + column);
  const cell: unknown = row[column];
  return typeof cell === "number" && !Number.isNaN(cell) ? cell : String(cell ?? "").trim();
}`;

const PLAIN_NUMBER = String.raw`const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;`;

const NUMBER = `/** NaN for text that is no plain number, and for a value that has no logarithm. */
function numberOf(cell: string | number, fill: number, floor = -Infinity): number {
  if (typeof cell === "string" && !PLAIN_NUMBER.test(cell)) {
    return cell === "." || MISSING.has(cell.toLowerCase()) ? fill : NaN;
  }
  const value = Number(cell);
  return value > floor && value < Infinity ? value : NaN;
}`;

const LEVEL = `/** Finds a cell's position in \`levels\`: as it is written, or else by a key that only one level has. */
function levelFinder(levels: string[], keyOf: (text: string) => string, fill: number, unseen: number) {
  const exact = new Map<string, number>();
  const byKey = new Map<string, number>();
  levels.forEach((level, position) => {
    exact.set(level, position);
    byKey.set(keyOf(level), byKey.has(keyOf(level)) ? unseen : position);
  });
  return (cell: string | number): number => {
    const text = String(cell);
    return exact.get(text) ?? (MISSING.has(text.toLowerCase()) ? fill : (byKey.get(keyOf(text)) ?? unseen));
  };
}`;

const NUMBER_KEY = `function numberKey(text: string): string {
  return PLAIN_NUMBER.test(text) ? String(Number(text)) : text;
}`;

const SPELLING_KEY = String.raw`/** Folds letter case, a final full stop, accents, full-width letters and kinds of space. */
function spellingKey(text: string): string {
  const key = text
    .normalize()
    .replace(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\p{Zs}/gu, " ")
    .toLowerCase();
  return key.length > 1 && key.endsWith(".") ? key.slice(0, -1) : key;
}`;

export function helpersFor({ inputs, mergeSpellings }: Recipe): string {
  const categories = inputs.filter((input) => input.kind === 'category');
  const numbers = categories.length < inputs.length;
  const numericLevels = categories.some(({ numeric }) => numeric);
  return [
    CELL,
    (numbers || numericLevels) && PLAIN_NUMBER,
    numbers && NUMBER,
    categories.length > 0 && LEVEL,
    numericLevels && NUMBER_KEY,
    mergeSpellings && categories.some(({ numeric }) => !numeric) && SPELLING_KEY,
  ]
    .filter(Boolean)
    .join('\n\n');
}
