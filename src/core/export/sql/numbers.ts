// Reads a number in SQL as table/cells.ts reads it, from a column of any type. The engines share no regular
// expressions, and some raise an error on a bad cast, so the text is taken apart and checked before it is cast.
// It may give NULL for a rare form that Logit Lab reads, but never another number.
import { CURRENCY_WORDS, LONGEST_DRESSED, parseNumber, SHORTENED_CURRENCIES, type Decimal } from '../../table/cells';
import { beforeUnit } from '../../table/units';
import { balanced } from '../code';
import type { Dialect } from './dialects';
import type { Reader, Step } from './steps';

export const DIGITS = '0123456789';
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const SYMBOLS = '$¢£¥฿₡₦₩₪₫€₭₮₱₲₴₵₸₹₺₼₽₾₿￥';
const SPACES = [' ', '\u00a0', '\u202f'];
/** What is trimmed from a cell. */
export const BLANKS = `${SPACES.join('')}\t`;
const SIGNS_AND_SPACES = `+-−–()${SPACES.join('')}`;
const AROUND_DIGITS = [...new Set(`${SIGNS_AND_SPACES}%${CAPITALS}${SYMBOLS}${CURRENCY_WORDS.join('')}`)].join('');

/** Where a sign and a unit may stand, with 9 for the digits and $ for any currency. */
const LAYOUTS = '9 +9 $9 +$9 $+9 9$ +9$ 9% +9% -9 -$9 $-9 -9$ -9% (9) ($9) $(9) (9$) (9)$ (9%) (9)%'.split(' ');
const layoutsOf = (value: number) => LAYOUTS.filter((layout) => parseNumber(layout, '.') === value);

/** One column, as its reader sees it. */
export interface SqlColumn {
  dialect: Dialect;
  /** The column's quoted name. */
  column: string;
  /** Code for its text, where that is more than the column as it is. */
  text?: string;
  /** Makes a name that no other reader and no column has. */
  name(label: string): string;
}

export const trimmedText = ({ dialect, column, text }: SqlColumn): string =>
  dialect.trim('BOTH', text ?? `COALESCE(${dialect.asText(column)}, '')`, BLANKS);

/** DuckDB turns each longer IN list into a join, and takes minutes and gigabytes over hundreds of those. */
const LONGEST_LIST = 4;

export function among(dialect: Dialect, subject: string, texts: string[]): string {
  const literals = texts.map((text) => dialect.text(text));
  const tests: string[] = [];
  while (literals.length > 0) tests.push(`${subject} IN (${literals.splice(0, LONGEST_LIST).join(', ')})`);
  return `(${balanced(tests, (some) => some.join(' OR '))})`;
}

export interface NumberReading {
  /** What settles 5,123 and 5.123, or null if the model does not say. */
  decimal: Decimal | null;
  /** The 15 digits in which SQLite writes a number as text are too few, so a number is taken from the column itself. */
  everyDigit: boolean;
  /** Whether to read $76,000 and the like, which takes five times the code. */
  everyForm: boolean;
  unit?: string;
  minusLast?: boolean;
}

/** The text without its unit, in the singular or plural, where only a plain number comes before that. */
function withoutUnit(dialect: Dialect, text: string, unit: string): string {
  const branches = [...new Set([unit, unit.replace(/s$/, ''), `${unit}s`])]
    .filter((form) => beforeUnit(`1 ${form}`, unit) !== undefined)
    .map((form) => {
      const length = form.length;
      const digits = dialect.trim('TRAILING', `REPLACE(${text}, ${dialect.text(form)}, '')`, ' ');
      const fits =
        `SUBSTR(${text}, LENGTH(${text}) - ${length - 1}) = ${dialect.text(form)} ` +
        `AND LENGTH(REPLACE(${text}, ${dialect.text(form)}, '')) = LENGTH(${text}) - ${length} ` +
        `AND ${dialect.trim('BOTH', digits, `${DIGITS}.,+-`)} = '' AND ${dialect.trim('TRAILING', digits, DIGITS)} <> ${digits}`;
      return `WHEN ${fits} THEN ${digits}`;
    });
  return branches.length === 0 ? text : `CASE ${branches.join(' ')} ELSE ${text} END`;
}

function minusFirst(dialect: Dialect, text: string): string {
  const rest = dialect.trim('TRAILING', text, '-');
  const endsInDigit = `${dialect.trim('TRAILING', rest, DIGITS)} <> ${rest}`;
  return `CASE WHEN ${rest} || '-' = ${text} AND ${endsInDigit} THEN '-' || ${rest} ELSE ${text} END`;
}

/** Its value is NULL unless the cell is a finite number. `text` names the cell's trimmed text. */
export function numberReader(source: SqlColumn, reading: NumberReading): Reader & { text: string } {
  const { dialect, column } = source;
  const { decimal, everyDigit, everyForm, unit, minusLast } = reading;
  let trimmed = trimmedText(source);
  if (unit !== undefined) trimmed = withoutUnit(dialect, trimmed, unit);
  if (minusLast) trimmed = minusFirst(dialect, trimmed);
  const [cell, typed, text, plain] = ['cell', 'typed', 'text', 'plain'].map((label) => source.name(label));
  const first = {
    [text]: SHORTENED_CURRENCIES.reduce((code, word) => `REPLACE(${code}, '${word}.', '${word}')`, trimmed),
    ...(decimal === ',' && { [typed]: dialect.hasNumberType(column) }),
    ...(everyDigit && { [cell]: column }),
  };
  const value = everyDigit
    ? `CASE WHEN ${plain} = ${dialect.asText(cell)} THEN ${dialect.asNumber(cell)} ELSE ${dialect.asNumber(plain)} END`
    : dialect.asNumber(plain);
  return { steps: [first, ...(everyForm ? anyFormSteps : bareFormSteps)(source, decimal)], value, text };
}

/** From `text` to `plain`, which is safe to cast, for a sign, digits with one decimal mark, and an exponent. */
function bareFormSteps(source: SqlColumn, decimal: Decimal | null): Step[] {
  const { dialect } = source;
  const labels = 'typed text digits exponent plain'.split(' ');
  const [typed, text, digits, exponent, plain] = labels.map((label) => source.name(label));
  const start = `CASE WHEN ${text} LIKE '-%' OR ${text} LIKE '+%' THEN 2 ELSE 1 END`;
  const hasDigit = `LENGTH(${exponent}) < LENGTH(${dialect.trim('LEADING', digits, '.')})`;
  const isExponent =
    `${among(dialect, dialect.trim('TRAILING', exponent, DIGITS), ['e', 'e+', 'e-'])} ` +
    `AND (LENGTH(${dialect.trim('LEADING', exponent, 'e+-')}) IN (1, 2) ` +
    `OR LENGTH(${digits}) < 25 AND (${exponent} LIKE 'e-1__' OR ${exponent} LIKE 'e-2__'))`;
  const mayBeGrouped =
    (decimal === ',' ? `NOT ${typed} AND ${text} LIKE '%.___'` : `${text} LIKE '%,___'`) +
    ` AND ${exponent} = '' AND ${digits} NOT LIKE '0%'`;
  return [
    { [digits]: `REPLACE(LOWER(SUBSTR(${text}, ${start})), ',', '.')` },
    { [exponent]: dialect.trim('LEADING', digits, `${DIGITS}.`) },
    {
      [plain]:
        `CASE WHEN LENGTH(${text}) <= ${LONGEST_DRESSED} AND ${hasDigit} AND ${digits} NOT LIKE '%.%.%' ` +
        `AND (${exponent} = '' OR ${isExponent}) AND NOT (${mayBeGrouped}) THEN REPLACE(${text}, ',', '.') END`,
    },
  ];
}

/** The same, also for thousands marks, a currency or percent sign, and brackets for a minus. */
function anyFormSteps(source: SqlColumn, decimal: Decimal | null): Step[] {
  const { dialect } = source;
  const labels = 'typed text digits form unit layout mark groups plain'.split(' ');
  const [typed, text, digits, form, unit, layout, mark, groups, plain] = labels.map((label) => source.name(label));
  const isIn = (subject: string, texts: string[]) => among(dialect, subject, texts);
  const replace = (subject: string, texts: string[], by: string) =>
    texts.reduce((code, it) => `REPLACE(${code}, ${dialect.text(it)}, '${by}')`, subject);
  const after = (characters: string, subject: string) => dialect.trim('LEADING', subject, characters);

  // Most cells are digits with at most a minus and a point. Their `digits` is NULL, which skips all that follows.
  const unsigned = `SUBSTR(${text}, CASE WHEN ${text} LIKE '-%' THEN 2 ELSE 1 END)`;
  const isSimple =
    `${isIn(dialect.trim('BOTH', unsigned, DIGITS), ['', '.'])} AND NOT ${isIn(text, ['', '.', '-', '-.'])}` +
    (decimal === ',' ? ` AND (${typed} OR ${text} NOT LIKE '%.___')` : '');

  // The digits are checked by their `form`, in which each is a 9. `mark` is the first thing in it that is no digit.
  const pointed = replace(form, [','], '.');
  const marks = replace(pointed, ['9'], '');
  const exponent = after('9.', pointed);
  const isPlain =
    `${isIn(marks, ['', '.'])} OR ${form} LIKE '%9e%' AND ${isIn(marks, ['e', 'e+', 'e-', '.e', '.e+', '.e-'])} ` +
    `AND (${isIn(exponent, ['e9', 'e99', 'e+9', 'e+99', 'e-9', 'e-99'])} ` +
    `OR ${exponent} = 'e-999' AND LENGTH(${form}) < 25 AND (${digits} LIKE '%-1__' OR ${digits} LIKE '%-2__'))`;

  // In `groups`, the mark with three digits is a 0, and the comma with two of the Indian 12,34,567 is a 1.
  const fromThrees = after('1', after('9', groups));
  const fraction = after('0', fromThrees);
  const isGrouped =
    `${isIn(mark, ['.', ',', "'", '’', ...SPACES])} AND ${digits} NOT LIKE '0%' AND ${groups} LIKE '9%' ` +
    `AND ${groups} NOT LIKE '9999%' AND ${groups} NOT LIKE '%100%' AND ${groups} NOT LIKE '%09%' ` +
    `AND ${fromThrees} LIKE '0%' ` +
    `AND ${isIn(dialect.trim('TRAILING', fraction, '9'), ['', '.', ','])} AND SUBSTR(${fraction}, 1, 1) <> ${mark}`;
  const isDoubtful = `${isIn(pointed, ['9.999', '99.999', '999.999'])} AND ${digits} NOT LIKE '0%'`;
  const doubtfulCase =
    decimal === null
      ? `WHEN ${isDoubtful} THEN NULL`
      : `WHEN ${isDoubtful} AND ${mark} <> '${decimal}' THEN REPLACE(${digits}, ${mark}, '')`;
  const size =
    `CASE WHEN ${form} NOT LIKE '%9' THEN NULL\n    ${doubtfulCase}\n    WHEN ${isPlain} THEN ${replace(digits, [','], '.')}` +
    `\n    WHEN ${isGrouped} THEN ${replace(`REPLACE(${digits}, ${mark}, '')`, [','], '.')} END`;

  // A currency is a word, or a symbol after at most two capitals.
  const isSymbol = (subject: string) => `LENGTH(${subject}) = 1 AND ${after(SYMBOLS, subject)} = ''`;
  const isUnit = `${isIn(unit, ['', '%', ...CURRENCY_WORDS])} OR LENGTH(${unit}) <= 3 AND ${isSymbol(after(CAPITALS, unit))}`;
  const outline = `REPLACE(REPLACE(${text}, ${digits}, '9'), CASE ${unit} WHEN '%' THEN '' ELSE ${unit} END, '$')`;
  const sign = `CASE WHEN ${isIn(layout, layoutsOf(9))} THEN '' WHEN ${isIn(layout, layoutsOf(-9))} THEN '-' END`;
  const isAccountingZero = `${isSymbol(unit)} AND (${layout} = '$-' OR ${layout} = '-$' AND ${text} LIKE '- %') AND ${text} LIKE '%-%'`;
  const isSpacedBracket = `${replace(text, SPACES.slice(1), ' ')} LIKE '% )%'`;

  return [
    { [digits]: `CASE WHEN NOT (${isSimple}) THEN ${dialect.trim('BOTH', text, AROUND_DIGITS)} END` },
    {
      [form]: replace(`LOWER(${digits})`, DIGITS.slice(0, -1).split(''), '9'),
      [mark]: `SUBSTR(${after(DIGITS, digits)}, 1, 1)`,
      [unit]: dialect.trim('BOTH', `REPLACE(${text}, ${digits}, ' ')`, SIGNS_AND_SPACES),
    },
    {
      [layout]: replace(replace(outline, SPACES, ''), ['−', '–'], '-'),
      [groups]: `REPLACE(REPLACE(${form}, ${mark} || '999', '0'), CASE ${mark} WHEN ',' THEN ',99' ELSE '' END, '1')`,
    },
    {
      [plain]:
        `CASE WHEN LENGTH(${text}) > ${LONGEST_DRESSED} THEN NULL WHEN ${digits} IS NULL THEN ${text}` +
        `\n    WHEN ${isAccountingZero} THEN '0'\n    WHEN (${isUnit}) AND NOT ${isSpacedBracket}\n    THEN ${sign} || ${size} END`,
    },
  ];
}
