// What one cell's text means: a number, nothing, or a word.
import { narrowed, unquoted } from './labels';
import { withPlainDigits } from './plain-digits';

export type Decimal = '.' | ',';

const SPREADSHEET_ERRORS = '#n/a #na #null! #div/0! #value! #ref! #name? #num! #spill! #calc! #error! #nv #wert!'.split(
  ' ',
);

/** In lower case. Any letter case is missing. */
export const MISSING_WORDS = ['', '?', 'n/a', 'na', '<na>', 'nan', '-nan', 'null', '\\n', ...SPREADSHEET_ERRORS];
const MISSING = new Set(MISSING_WORDS);

export function isMissing(text: string): boolean {
  return MISSING.has(unquoted(text.trim()).toLowerCase());
}

/** In a number column, `.` is missing too. */
export const isMissingNumber = (text: string): boolean => text.trim() === '.' || isMissing(text);

/** What the numbers of a column have shown about how they are written, as bits. */
export const Shown = {
  /** A cell that makes sense only with this decimal mark: 0.5, or 1,234,567. */
  point: 1,
  comma: 2,
  /** A mark that may as well group thousands: 5.123, or 5,123. */
  doubtfulPoint: 4,
  doubtfulComma: 8,
  leadingZero: 16,
  /** A whole number with more digits than a double holds. */
  long: 32,
  /** A thousands mark, a currency or percent sign, or brackets. */
  formatted: 64,
  /** Spaces around a cell. */
  padded: 128,
} as const;

export interface Notation {
  /** Settles the doubtful cells alone: any other is read by the mark that it shows. */
  decimal: Decimal;
  shown: number;
}

const [PLUS, COMMA, MINUS, POINT, ZERO, LOWER_E] = [43, 44, 45, 46, 48, 101];
/** With no more digits than this, digits ÷ 10ⁿ is one correctly rounded operation on exact values, so it equals Number(). */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, n) => Number(`1e${n}`));

/** What a plain number shows. Its digits run from `start` to `end`, and `mark` is where its mark is, or -1. */
function shownBy(text: string, start: number, mark: number, end: number): number {
  const zeroFirst = text.charCodeAt(start) === ZERO;
  const noExponent = end === text.length;
  if (mark < 0) {
    const leadingZero = noExponent && zeroFirst && start === 0 && end > 1;
    return (leadingZero ? Shown.leadingZero : 0) | (end - start > EXACT_DIGITS ? Shown.long : 0);
  }
  const comma = text.charCodeAt(mark) === COMMA;
  if (noExponent && end - mark === 4 && mark > start && mark - start <= 3 && !zeroFirst)
    return comma ? Shown.doubtfulComma : Shown.doubtfulPoint;
  return mark === text.length - 1 ? 0 : comma ? Shown.comma : Shown.point;
}

/** For a plain number with an exponent or too many digits. */
function longNumber(text: string): number {
  const value = Number(text.replace(',', '.'));
  return Number.isFinite(value) ? value : NaN;
}

/**
 * A sign, digits, one mark and an exponent, or else NaN. Nearly every cell of a large file ends here. It is kept short,
 * since V8 then builds it into its caller, and need not store each result on the heap.
 */
export function plainNumber(text: string, notation: Notation): number {
  const { length } = text;
  if (length === 0) return NaN;
  const sign = text.charCodeAt(0);
  const start = sign === MINUS || sign === PLUS ? 1 : 0;
  let value = 0;
  let mark = -1;
  let end = start;
  for (; end < length; end++) {
    const code = text.charCodeAt(end);
    if (code >= ZERO && code <= ZERO + 9) value = value * 10 + (code - ZERO);
    else if (mark < 0 && (code === POINT || code === COMMA)) mark = end;
    else if ((code | 32) === LOWER_E) break;
    else return NaN;
  }
  const digits = end - start - (mark < 0 ? 0 : 1);
  if (digits === 0) return NaN;
  if (end < length || digits > EXACT_DIGITS) {
    value = longNumber(text);
    if (!Number.isNaN(value)) notation.shown |= shownBy(text, start, mark, end);
    return value;
  }
  const shown = shownBy(text, start, mark, end);
  const groupsThousands = shown === (notation.decimal === ',' ? Shown.doubtfulPoint : Shown.doubtfulComma);
  notation.shown |= groupsThousands ? shown | Shown.formatted : shown;
  if (mark >= 0 && !groupsThousands) value /= POWERS[end - mark - 1];
  return sign === MINUS ? -value : value;
}

/** These may have a full stop after them. */
export const SHORTENED_CURRENCIES = ['kr', 'Rs', 'Rp'];
export const CURRENCY_WORDS = [
  ...'USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK PLN zł Kč 元 円'.split(' '),
  ...SHORTENED_CURRENCIES,
];
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|(?:${SHORTENED_CURRENCIES.join('|')})\.|${CURRENCY_WORDS.join('|')})`;
const SIGN = '[-+−–]';
export const DRESSED = new RegExp(
  String.raw`^(${SIGN}|\()?\s*(?:${CURRENCY}\s*(${SIGN}|\()?\s*)?` +
    String.raw`([\d.,](?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d+)?)` +
    String.raw`(\))?\s*(?:${CURRENCY}|%)?(\))?$`,
  'u',
);
/** Groups of three, or the Indian 12,34,567. */
export const GROUPED = /^([1-9]\d{0,2}([.,'’\s])(?:(?:\d{3}\2)*|(?:\d\d,)+)\d{3})(?:(?!\2)([.,])(\d+))?$/;
/** Excel's accounting format writes 0 as a dash beside the currency sign. */
export const ACCOUNTING_ZERO = /^(?:\p{Sc}\s*-|-\s+\p{Sc})$/u;
export const LONGEST_DRESSED = 64;

function groupedNumber(text: string, notation: Notation): number {
  const match = GROUPED.exec(text);
  if (!match) return NaN;
  const [, whole, group, mark, fraction = '0'] = match;
  if (mark === '.' || group === ',') notation.shown |= Shown.point;
  else if (mark === ',' || group === '.') notation.shown |= Shown.comma;
  return Number(`${whole.replaceAll(/\D/g, '')}.${fraction}`);
}

/** A number as people write it: with spaces, thousands marks, a currency or percent sign, or brackets for a minus. */
export function readNumber(cell: string, notation: Notation): number {
  const text = withPlainDigits(unquoted(cell.trim()));
  const plain = plainNumber(text, notation);
  if (!Number.isNaN(plain) || text.length > LONGEST_DRESSED) return plain;
  const value = dressedNumber(text, notation);
  if (!Number.isNaN(value)) notation.shown |= Shown.formatted;
  return value;
}

function dressedNumber(text: string, notation: Notation): number {
  if (!/[\d０-９]/.test(text)) return ACCOUNTING_ZERO.test(text) ? 0 : NaN;
  const match = DRESSED.exec(narrowed(text));
  if (!match) return NaN;
  const [, outerSign, innerSign, digits, innerClose = '', outerClose = ''] = match;
  const sign = outerSign ?? innerSign ?? '+';
  if ((outerSign && innerSign) || innerClose + outerClose !== (sign === '(' ? ')' : '')) return NaN;
  // $05 is an amount, not a code.
  const bare = plainNumber(`+${digits}`, notation);
  const value = Number.isNaN(bare) ? groupedNumber(digits, notation) : bare;
  return sign === '+' ? value : -value;
}

/** NaN if the text is not a finite number. `decimal` settles a text such as 5,123. */
export function parseNumber(text: string, decimal: Decimal): number {
  return readNumber(text, { decimal, shown: 0 });
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(parseNumber(text, '.'));
}

const SHOWN_CHARACTERS = 40;

/** A cell as a message quotes it. */
export const quoted = (text: string): string =>
  `"${text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}"`;

/** A slice keeps alive the whole text that it was cut from. This copy does not. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
