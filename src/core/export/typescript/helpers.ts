// The functions with which exported TypeScript reads cells as prediction does. A module gets only those that it calls.
import type { Input, NumberInput } from '../../results/recipe';
import { isFlag } from '../../table/cell-style';
import { ACCOUNTING_ZERO, DRESSED, GROUPED, LONGEST_DRESSED, MISSING_WORDS } from '../../table/cells';
import { INVISIBLE, QUOTED } from '../../table/labels';
import { MINUS_LAST } from '../../table/minus-last';
import { OTHER_SIGNS, PLAIN_SIGNS } from '../../table/plain-digits';
import { WITH_UNIT } from '../../table/units';
import { ENGLISH_ANSWERS } from '../stored-cells';

/** A string literal that is also safe inside an HTML script element. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /<(?=[/!])|[\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const CELL = `type Cell = string | number | boolean;

const MISSING = new Set([${MISSING_WORDS.map(quote).join(', ')}]);

function cellOf(row: Row, column: keyof Row): Cell {
  if (!Object.prototype.hasOwnProperty.call(row, column)) throw new Error("The row lacks the column " + column);
  const cell: unknown = row[column];
  if (typeof cell === "boolean") return cell;
  return typeof cell === "number" && !Number.isNaN(cell) ? cell : String(cell ?? "").trim();
}

function unquoted(text: string): string {
  const match = ${QUOTED}.exec(text);
  return match ? (match[1] ?? match[2]!).trim() : text;
}`;

const NARROWED = String.raw`/** Full-width letters, digits and signs become the ASCII ones. */
function narrowed(text: string): string {
  return text.replace(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}`;

const PARSE = String.raw`/** The mark by which training read a cell such as 5,123, or null if the model does not say. */
type Decimal = "." | "," | null;

const PLAIN = /^([+-]?)((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)$/i;
const GROUPED = ${GROUPED};
const WITH_SIGN_AND_UNIT = ${DRESSED};
const ACCOUNTING_ZERO = ${ACCOUNTING_ZERO};

/** Without a leading apostrophe or invisible characters, and with the digits of other scripts as 0 to 9. */
function withPlainDigits(text: string): string {
  const plain = (sign: string) => ${quote(PLAIN_SIGNS)}[${quote(OTHER_SIGNS)}.indexOf(sign)] ?? sign;
  return text.replace(/^'/, "").replace(${INVISIBLE}, "").replace(/[^ -~]/g, plain).trim();
}

function parseDigits(digits: string, decimal: Decimal): number {
  const doubtfulMark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(digits)?.[1];
  if (doubtfulMark && decimal === null) return NaN;
  if (PLAIN.test(digits) && (!doubtfulMark || doubtfulMark === decimal)) return Number(digits.replace(",", "."));
  const grouped = GROUPED.exec(digits);
  return grouped ? Number(grouped[1]!.replace(/\D/g, "") + "." + (grouped[4] ?? "0")) : NaN;
}

/** Reads thousands marks, a decimal comma, a currency or percent sign, and brackets for a minus. Otherwise NaN. */
function parseNumber(written: Cell, decimal: Decimal): number {
  if (typeof written !== "string") return Number(written);
  const cell = withPlainDigits(unquoted(written));
  const plain = PLAIN.exec(cell);
  if (plain) return (plain[1] === "-" ? -1 : 1) * parseDigits(plain[2]!, decimal ?? (cell.includes(".") ? "." : null));
  if (cell.length > ${LONGEST_DRESSED}) return NaN;
  if (ACCOUNTING_ZERO.test(cell)) return 0;
  const [, outerSign, innerSign, digits, innerClose = "", outerClose = ""] = WITH_SIGN_AND_UNIT.exec(narrowed(cell)) ?? [];
  const sign = outerSign ?? innerSign ?? "+";
  if (!digits || (outerSign && innerSign) || innerClose + outerClose !== (sign === "(" ? ")" : "")) return NaN;
  return (sign === "+" ? 1 : -1) * parseDigits(digits, decimal);
}`;

const NUMBER = `/** NaN for text that is no number, and for a value that has no logarithm. */
function numberOf(cell: Cell, decimal: Decimal, fill: number, floor = -Infinity): number {
  if (typeof cell === "string" && (cell === "." || MISSING.has(unquoted(cell).toLowerCase()))) return fill;
  const value = parseNumber(cell, decimal);
  return value > floor && value < Infinity ? value : NaN;
}`;

const WITHOUT_CODES = `/** A blank for a missing-value code: one of \`codes\`, which are in lower case, or a cell whose \`value\` is. */
function withoutCodes(cell: Cell, codes: (string | number)[], value = (_: Cell) => NaN): Cell {
  return codes.includes(unquoted(String(cell)).normalize().toLowerCase()) || codes.includes(value(cell)) ? "" : cell;
}`;

const WITHOUT_UNIT = `/** \`unit\` is in lower case, and not a plural. */
function withoutUnit(cell: Cell, unit: string): Cell {
  const [, digits, own] = ${WITH_UNIT}.exec(unquoted(String(cell))) ?? [];
  return own?.toLowerCase().replace(/(?<=..)s$/, "") === unit ? digits! : cell;
}`;

const MINUS_FIRST = `/** 27.3- is -27.3. */
function minusFirst(cell: Cell): Cell {
  return typeof cell === "string" ? unquoted(cell).replace(${MINUS_LAST}, "-$1") : cell;
}`;

const AS_FRACTION = `/** 25% is 0.25. */
function asFraction(cell: Cell, decimal: Decimal): Cell {
  return /[%％]/.test(String(cell)) ? Number((parseNumber(cell, decimal) / 100).toPrecision(15)) : cell;
}`;

const AS_POINTS = `/** NaN for a bare number so small that it could be either a percentage or a fraction. */
function asPoints(cell: Cell, decimal: Decimal, largestFraction: number): Cell {
  const size = Math.abs(parseNumber(cell, decimal));
  return size > 0 && size <= largestFraction && !/[%％]/.test(String(cell)) ? NaN : cell;
}`;

const AS_FLAG = `const FLAGS = new Map<string, boolean>(${JSON.stringify([...ENGLISH_ANSWERS])});

function asFlag(cell: Cell): Cell {
  return FLAGS.get(String(cell).toLowerCase()) ?? cell;
}`;

const LEVEL = `/**
 * Finds a cell's position in \`levels\`: as it is written, or else by the first of the keys that a level has.
 * A key that two levels have fits neither. \`answers\` has other words for yes and no, with their levels' positions.
 * \`booleans\` has the positions for false or 0, and for true or 1, if the levels are such as no and yes.
 */
function levelFinder(
  levels: string[],
  keysOf: ((text: string) => string)[],
  fill: number,
  unseen: number,
  booleans: number[],
  answers: [string, number][],
) {
  const exact = new Map(levels.map((level, position) => [level, position] as const));
  const byKey = keysOf.map((keyOf) => {
    const positions = new Map<string, number>();
    levels.forEach((level, position) => positions.set(keyOf(level), positions.has(keyOf(level)) ? unseen : position));
    return (text: string) => positions.get(keyOf(text));
  });
  const byAnswer = new Map(answers);
  return (cell: Cell): number => {
    const asBoolean = typeof cell === "string" ? undefined : booleans[Number(cell)];
    if (asBoolean !== undefined) return asBoolean;
    const text = exact.has(String(cell)) ? String(cell) : unquoted(String(cell));
    if (exact.has(text) || MISSING.has(text.toLowerCase())) return exact.get(text) ?? fill;
    const found = byKey.map((find) => find(text)).find((position) => position !== undefined);
    return found ?? byAnswer.get(keysOf[0]?.(text) ?? text) ?? unseen;
  };
}`;

const CODE = `/** The position of a level that is a number. */
function codeOf(cell: Cell, decimal: Decimal, levelOf: (cell: Cell) => number): number {
  const value = parseNumber(cell, decimal);
  if (!Number.isNaN(value)) return levelOf(value);
  // A number whose decimal mark is in doubt might be a level, so it does not count as unseen.
  return Number.isNaN(parseNumber(cell, ".")) ? levelOf(cell === "." ? "" : cell) : NaN;
}`;

const SPELLING_KEY = String.raw`/** Folds letter case, a final full stop, accents, full-width letters, and kinds of space, apostrophe and dash. */
function spellingKey(text: string): string {
  const key = narrowed(text.normalize())
    .replace(${INVISIBLE}, "")
    .replace(/\p{Zs}/gu, " ")
    .replace(/[\u2018\u2019\u00b4]/g, "'")
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .trim()
    .toLowerCase();
  return key.length > 1 && key.endsWith(".") ? key.slice(0, -1) : key;
}

/** 007, 7 and 7.0 are one code. */
function digitsKey(text: string): string {
  return /^0*(\d+?)(?:\.0+)?$/.exec(text)?.[1] ?? text;
}`;

/** For a module that reads some inputs from cells, and takes others from the results of formulas. */
export function helpersFor(fromCells: Input[], computed: Input[], mergeSpellings: boolean): string {
  const inputs = [...fromCells, ...computed];
  const categories = inputs.filter((input) => input.kind === 'category');
  const numbers = categories.length < inputs.length;
  const numericLevels = categories.some(({ numeric }) => numeric);
  const spellings = mergeSpellings && categories.length > 0;
  const someNumber = (holds: (input: NumberInput) => unknown) =>
    fromCells.some((input) => input.kind === 'number' && holds(input));
  return [
    CELL,
    (numbers || numericLevels || spellings) && NARROWED,
    (numbers || numericLevels) && PARSE,
    numbers && NUMBER,
    inputs.some(({ missingCodes }) => missingCodes) && WITHOUT_CODES,
    someNumber(({ unit }) => unit) && WITHOUT_UNIT,
    someNumber(({ minusLast }) => minusLast) && MINUS_FIRST,
    someNumber(({ percent }) => percent === 'fraction') && AS_FRACTION,
    someNumber(({ percent }) => percent === 'points') && AS_POINTS,
    someNumber(isFlag) && AS_FLAG,
    categories.length > 0 && LEVEL,
    numericLevels && CODE,
    spellings && SPELLING_KEY,
  ]
    .filter(Boolean)
    .join('\n\n');
}
