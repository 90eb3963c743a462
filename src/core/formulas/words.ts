// The words of formulas, as plain data: for the checker, for fixes that write a formula, and for the panel's box.

interface FunctionWords {
  /** Its values, as the manual names them. */
  takes: string;
  /** How many it takes, at least and at most. */
  count: [number, number];
}

const one = (takes: string): FunctionWords => ({ takes, count: [1, 1] });
const two = (takes: string): FunctionWords => ({ takes, count: [2, 2] });
const SEVERAL: FunctionWords = { takes: 'a, b, …', count: [2, Infinity] };

export const FUNCTIONS = {
  if: { takes: 'test, then, otherwise', count: [3, Infinity] },
  missing: one('x'),
  coalesce: SEVERAL,
  min: SEVERAL,
  max: SEVERAL,
  abs: one('x'),
  sign: one('x'),
  sqrt: one('x'),
  exp: one('x'),
  log: { takes: 'x', count: [1, 2] },
  log10: one('x'),
  log2: one('x'),
  log1p: one('x'),
  round: { takes: 'x, decimals', count: [1, 2] },
  floor: one('x'),
  ceil: one('x'),
  sin: one('x'),
  cos: one('x'),
  tan: one('x'),
  year: one('date'),
  quarter: one('date'),
  month: one('date'),
  day: one('date'),
  weekday: one('date'),
  hour: one('date'),
  days: two('from, to'),
  date: { takes: 'year, month, day', count: [3, 3] },
  contains: two('text, "part"'),
  starts: two('text, "part"'),
  ends: two('text, "part"'),
  before: two('text, "part"'),
  after: two('text, "part"'),
  left: two('text, letters'),
  right: two('text, letters'),
  length: one('text'),
  number: one('text'),
} satisfies Record<string, FunctionWords>;

export type FunctionName = keyof typeof FUNCTIONS;

/** What R, Python, SQL and spreadsheets call them, in lower case and without points or underscores. */
const OTHER_NAMES: Partial<Record<FunctionName, string>> = {
  if: 'ifelse iif',
  missing: 'isna isnull isblank ismissing',
  coalesce: 'ifnull',
  min: 'pmin least',
  max: 'pmax greatest',
  log: 'ln',
  ceil: 'ceiling',
  starts: 'startswith',
  ends: 'endswith',
  before: 'textbefore',
  after: 'textafter',
  length: 'len nchar',
  number: 'asnumeric value',
};

export const FUNCTION_NAMES = Object.keys(FUNCTIONS) as FunctionName[];

export function functionNamed(written: string): FunctionName | undefined {
  const key = written.toLowerCase().replaceAll(/[._]/g, '');
  return FUNCTION_NAMES.find((name) => name === key || OTHER_NAMES[name]?.split(' ').includes(key));
}

const PLAIN_WORD = /^(?!(?:and|or|not|in)$)[\p{L}_][\p{L}\p{M}\p{Nd}_.]*$/iu;

/** A column's name, as a formula has to write it. */
export const writtenName = (name: string): string =>
  PLAIN_WORD.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

export const writtenText = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** The wanted name for a new column, with a number after it if another column has that name. */
export function freeName(wanted: string, columns: readonly { name: string }[]): string {
  const taken = new Set(columns.map(({ name }) => name));
  let name = wanted;
  for (let repeat = 2; taken.has(name); repeat++) name = `${wanted} ${repeat}`;
  return name;
}

/** On one line, and cut short where it would crowd a sentence. */
export function shortFormula(formula: string, most = 120): string {
  const line = formula.trim().replaceAll(/\s+/g, ' ');
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}
