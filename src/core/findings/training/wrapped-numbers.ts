// A column that was left out as text, but whose cells are numbers with the same few characters around them.
import { freeName, writtenName, writtenText } from '../../formulas/words';
import { PLAIN_DIGITS } from '../../formulas/text';
import { evenSpread } from '../../math/even-spread';
import type { Finding, Fix } from '../../results/finding';
import { isNumber, quoted } from '../../table/cells';
import type { Column, Table } from '../../table/table';
import { onHeaders } from '../marks';

const JUDGED_LEVELS = 200;
/** With more ways to wrap them, they are words with a number among them. */
const MOST_WRAPPINGS = 5;
/** What comes before the number has no digit, unless it is a call such as np.float64(. */
const PARTS = /^([a-z][\w.]{0,15}\(|\D{0,16}?)(-?\d(?:[\d.,]*\d)?)(.{0,16})$/;

interface Wrapped {
  before: string;
  digits: string;
  after: string;
}

function partsOf(cell: string): Wrapped[] {
  const [, before, digits, after] = PARTS.exec(cell) ?? [];
  return digits !== undefined && isNumber(digits) ? [{ before, digits, after }] : [];
}

/** The cabin C85, the version v1.17 and the order ORD-12 are codes. */
const isCode = ({ before, digits, after }: Wrapped) =>
  /[\p{L}#]$/u.test(before) || (!/[.,]/.test(digits) && /[\p{L}#][^(']*$/u.test(before)) || /^\S*\d/.test(after);

/** The formula cuts where the text after the number first occurs. */
const canUnwrap = ({ digits, after }: Wrapped) => PLAIN_DIGITS.test(digits) && !(after && digits.includes(after));

function unwrapping(table: Table, { name }: Column, { before, after }: Wrapped): Fix {
  let text = writtenName(name);
  if (before.trim()) text = `after(${text}, ${writtenText(before.trim())})`;
  if (after.trim()) text = `before(${text}, ${writtenText(after.trim())})`;
  const own = freeName(`${name} number`, table.columns);
  return {
    title: `Use the numbers in ${name}`,
    change: { kind: 'compute', name: own, formula: `number(${text})`, insteadOf: name },
  };
}

/** Undefined unless the column is one. */
export function wrappedNumbers(table: Table, column: Column): Finding | undefined {
  if (column.kind !== 'category') return undefined;
  const cells = evenSpread(column.levels, JUDGED_LEVELS);
  const parts = cells.flatMap(partsOf);
  const wrappings = new Set(parts.map(({ before, after }) => `${before}0${after}`));
  const example = cells.find((cell) => !isNumber(cell) && partsOf(cell).length > 0);
  const areAmounts = parts.length >= 0.9 * cells.length && parts.filter(isCode).length < parts.length / 2;
  if (!areAmounts || wrappings.size > MOST_WRAPPINGS || example === undefined) return undefined;
  const isSimple = wrappings.size === 1 && parts.every(canUnwrap);
  return {
    code: 'stray-text',
    severity: 'warning',
    message: `${column.name} was left out: its numbers have text around them, as in ${quoted(example)}. Write them as plain numbers to use them.`,
    more: 'More columns have text around their numbers',
    ...onHeaders(table, [column.name]),
    fixes: isSimple ? [unwrapping(table, column, parts[0])] : [],
  };
}
