// From the text of a column's cells to its numbers, labels or dates, by only the steps that those cells needed.
import { Refusal } from '../../results/finding';
import type { TextSource } from '../../results/recipe';
import type { WrittenColumn } from '../../results/reproduction';
import { SHORTENED_CURRENCIES, type Decimal } from '../../table/cells';
import { withoutPadding } from '../../table/labels';
import { unitKey } from '../../table/units';
import { TIME_OF_DAY } from '../../table/written';
import { asNumber, call, escaped, missing, type Value } from './values';

const NUMBER = '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$';
const QUOTED = `^' *([^']*?) *'$|^'?=" *([^"]*?) *"$`;
const SHORTENED_CURRENCY = `(${SHORTENED_CURRENCIES.join('|')})[.]`;
const MINUS_SIGNS = /[(−–\u2010\u2011]/;
/** Taking one of these out would change the number. */
const OTHER_DIGITS_AND_MARKS = /[\p{Nd}٫．，－（]/u;

const anyOf = (signs: string[]) =>
  signs.length === 1 ? escaped(signs[0]) : `[${signs.join('').replaceAll(/[\\^[\]-]/g, '\\$&')}]`;

/** Among both decimal marks, one divides thousands if another mark follows it, or if it repeats. */
const THOUSANDS = '[.,](?=[0-9]{2,3}[.,])|(?<=,[0-9]{3}),|(?<=,[0-9]{2}),|(?<=[.][0-9]{3})[.]';

/** Only the column's `decimal` mark tells what the mark of 5,123 or 5.123 is. */
function withoutThousands(text: Value, decimal: Decimal): Value {
  const doubtful = `^([-+]?[1-9][0-9]{0,2})[${decimal === ',' ? '.' : ','}](?=[0-9]{3}$)`;
  return call('replace', call('replace', text, doubtful, '\\1'), THOUSANDS, '');
}

function digitsOf(cell: Value, column: WrittenColumn, decimal: Decimal): Value {
  const { name, signs = '', unit, minusLast, marks, words } = column;
  if (OTHER_DIGITS_AND_MARKS.test(signs))
    throw new Refusal(
      `A script cannot read the digits or marks of ${name}. Save them as plain ones, as in -1234.5, and train again.`,
    );
  const all = Array.from(signs).filter((sign) => sign !== '-' && (unit === undefined || !/\p{L}/u.test(sign)));
  const [minus, others] = [true, false].map((wanted) => all.filter((sign) => MINUS_SIGNS.test(sign) === wanted));
  let text = cell;
  if (unit !== undefined) text = call('replace', text, `(?i)${escaped(unitKey(unit))}s?[.]?`, '');
  // The full stop of Rs. or kr. is no decimal point.
  if (SHORTENED_CURRENCIES.some(([letter]) => others.includes(letter)))
    text = call('replace', text, SHORTENED_CURRENCY, '');
  if (others.length > 0) text = call('replace', text, anyOf(others), '');
  if (minus.length > 0) text = call('replace', text, anyOf(minus), '-');
  if (signs.includes('-')) text = call('replace', text, '^-$', '0');
  if (minusLast) text = call('replace', text, '^(.*[0-9])-$', '-\\1');
  if (marks === 'both') text = withoutThousands(text, decimal);
  if (marks) text = call('replace', text, ',', '.');
  return words ? call('matching', text, NUMBER) : text;
}

/** A workbook holds 25% as 0.25, unless that was typed as text. */
export function numbersOf(cell: Value, column: WrittenColumn, inWorkbook: boolean, decimal: Decimal): Value {
  const { missingCodes, signs, rescaled = inWorkbook && signs?.includes('%') ? 'fractions' : null } = column;
  const written = asNumber(digitsOf(cell, column, decimal));
  const number = missingCodes ? call('without', written, missingCodes.map(Number)) : written;
  if (!rescaled) return number;
  const hasSign = call('contains', cell, '%');
  const factor = rescaled === 'fractions' ? call('if', hasSign, 1, 100) : call('if', hasSign, 0.01, 1);
  return call('tidy', call('multiply', number, factor));
}

/** A workbook holds the code 00501 as the number 501, and pandas spells its TRUE as True. */
export function spellingsInWorkbook(levels: string[]): [string, string][] {
  const stored = (level: string) =>
    /^(TRUE|FALSE)$/.test(level)
      ? level[0] + level.slice(1).toLowerCase()
      : /^0\d+$/.test(level)
        ? withoutPadding(level)
        : level;
  return levels.flatMap((level): [string, string][] =>
    levels.includes(stored(level)) ? [] : [[stored(level), level]],
  );
}

export function labelsOf(cell: Value, { quoted, spellings = [] }: WrittenColumn, more: [string, string][] = []): Value {
  const text = quoted ? call('replace', cell, QUOTED, '\\1\\2') : cell;
  const pairs = [...spellings, ...more];
  const [from, to] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  return pairs.length > 0 ? call('recode', text, from, to) : text;
}

function formatOf({ name, dateFormat }: WrittenColumn, { dates }: TextSource): string {
  const isOpen = dateFormat !== undefined && /^%d.%m/.test(dateFormat);
  if (dateFormat === undefined || (isOpen && dates !== 'day-first' && dates !== 'month-first'))
    throw new Refusal(`A script cannot read the dates of ${name}. Save them all as 2024-01-31, and train again.`);
  return isOpen && dates === 'month-first' ? dateFormat.replace(/^%d(.)%m/, '%m$1%d') : dateFormat;
}

/** Of a workbook's dates, pandas gives even a midnight. */
export function daysOf(cell: Value, column: WrittenColumn, source: TextSource, inWorkbook: boolean): Value {
  const day = column.times || inWorkbook ? call('replace', cell, TIME_OF_DAY, '') : cell;
  return call('toDate', day, formatOf(column, source));
}

/** A date without a time has the hour 0. */
export function hoursOf(cell: Value, days: Value, { name, times }: WrittenColumn, inWorkbook: boolean): Value {
  if (times === 'other' || inWorkbook)
    throw new Refusal(
      `A script cannot read the hours of ${name}. Save the table as CSV, with times such as 2024-01-31 15:30, and train again.`,
    );
  const hour = asNumber(call('replace', call('matching', cell, TIME_OF_DAY), `^.*?${TIME_OF_DAY}`, '\\1'));
  return call('if', call('isMissing', days), missing('number'), call('coalesce', hour, 0));
}
