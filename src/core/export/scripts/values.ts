// What a script works out for each row, as a tree that any of the languages can print. Unlike a formula it tells a test
// from a number, as pandas and Spark do. A missing part gives a missing result, wherever a formula's would.
import type { Operation } from '../../design/operations';
import { fold, type Formula } from '../../formulas/formula';

/** A date is its number of days since 1970. */
export type ValueType = 'number' | 'test' | 'text';

/** A category of numbers keeps them as its levels. */
export type Level = string | number;

/** Every language has a way to write each of these, and each of a formula's operations. */
const RESULTS = {
  asNumber: 'number',
  /** Missing where it is infinite or no number. */
  finite: 'number',
  /** Without the noise of binary arithmetic, after a change of scale. */
  tidy: 'number',
  /** (x, from, to) goes from 0 to 1 between the two. */
  ramp: 'number',
  /** (x, knots, position) is the natural spline that is 1 at that knot, and 0 at the others. */
  spline: 'number',
  /** (text, format), as strptime has it. */
  toDate: 'number',
  length: 'number',
  unequal: 'test',
  /** (x, list), where x is never missing. */
  isIn: 'test',
  among: 'test',
  contains: 'test',
  starts: 'test',
  ends: 'test',
  ifText: 'text',
  /** (x, list) is missing where it is listed. */
  without: 'text',
  /** (text, pattern) is missing unless it matches. */
  matching: 'text',
  /** (text, pattern, replacement), in which \1 and \2 are the groups. */
  replace: 'text',
  /** (text, list, list) turns each of the first list into its partner, and leaves any other. */
  recode: 'text',
  /** The same, but any other is missing, and x may be a number. */
  label: 'text',
  /** (x, levels) is a category whose reference is the first. Any other level is missing. */
  factor: 'text',
  trim: 'text',
  lower: 'text',
  left: 'text',
  right: 'text',
  /** (weight, classes) gives every class the same total. */
  balanced: 'number',
  /** Divided by its mean. */
  meanOne: 'number',
} as const satisfies Record<string, ValueType>;

export type Call = Operation | keyof typeof RESULTS;

export type Value = { type: ValueType } & (
  | { kind: 'constant'; value: Level | null }
  | { kind: 'list'; items: Level[] }
  /** One of the script's own columns. */
  | { kind: 'column'; name: string }
  /** The text of one of the file's. */
  | { kind: 'cell'; name: string; field: number }
  | { kind: 'call'; name: Call; parts: Value[] }
);

const TESTS: Call[] = ['less', 'atMost', 'greater', 'atLeast', 'equal', 'and', 'or', 'not', 'isMissing'];
const AS_FIRST_PART: Call[] = ['without', 'coalesce', 'factor'];

export const missing = (type: ValueType): Value => ({ kind: 'constant', type, value: null });

function valueOf(part: Value | Level | Level[]): Value {
  if (Array.isArray(part)) return { kind: 'list', type: 'text', items: part };
  if (typeof part === 'object') return part;
  return { kind: 'constant', type: typeof part === 'string' ? 'text' : 'number', value: part };
}

export const constant: (value: Level) => Value = valueOf;

export function call(name: Call, ...given: (Value | Level | Level[])[]): Value {
  const parts = given.map(valueOf);
  const own = name in RESULTS ? RESULTS[name as keyof typeof RESULTS] : TESTS.includes(name) ? 'test' : 'number';
  return { kind: 'call', type: AS_FIRST_PART.includes(name) ? parts[0].type : own, name, parts };
}

export const asNumber = (value: Value): Value => (value.type === 'number' ? value : call('asNumber', value));
export const asTest = (value: Value): Value => (value.type === 'test' ? value : call('unequal', value, 0));

/** A pattern that matches just this text, in R, Python and Java. */
export const escaped = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|&~-]/g, '\\$&');

const piece = (text: Value) => call('without', call('trim', text), ['']);

function arithmetic(operation: Operation, given: Value[]): Value {
  if (operation === 'isMissing') return call(operation, ...given);
  if (operation === 'and' || operation === 'or' || operation === 'not') return call(operation, ...given.map(asTest));
  const parts = given.map((part) => (part.type === 'test' ? asNumber(part) : part));
  const [a, b, c] = parts;
  if (operation === 'if') return call(b.type === 'text' ? 'ifText' : 'if', asTest(given[0]), b, c);
  const result = call(operation, ...parts);
  const fixed = b?.kind === 'constant' && typeof b.value === 'number' ? b.value : 0;
  switch (operation) {
    case 'power':
      if (fixed > 0 && Number.isInteger(fixed)) return result;
      if (fixed !== 0) return call('finite', result);
      // R and pandas give 1 for a missing number to the power of 0, and for 1 to a missing power.
      return call('if', call('isMissing', call('add', a, b)), missing('number'), call('finite', result));
    case 'divide':
    case 'remainder':
      return fixed === 0 ? call('finite', result) : result;
    case 'sqrt':
    case 'exp':
    case 'log':
    case 'log10':
      return call('finite', result);
    default:
      return result;
  }
}

function onText({ operation, parts: written }: Extract<Formula, { kind: 'onText' }>, parts: Value[]): Value {
  const [text] = parts;
  const constants = written.slice(1).flatMap((part) => ('value' in part ? part.value : []));
  const sought = escaped(String(constants[0]));
  switch (operation) {
    case 'among':
      return constants.length === 1 ? call('equal', text, constants[0]) : call('among', text, constants);
    case 'same':
      return call('equal', ...parts);
    case 'before':
      return piece(call('replace', text, `(?s)${sought}.*`, ''));
    case 'after':
      return piece(call('replace', text, `(?s)^.*?(?:${sought}|$)`, ''));
    case 'left':
    case 'right':
      return call('trim', call(operation, ...parts));
    case 'number':
      return asNumber(call('matching', text, '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)$'));
    default:
      return call(operation, ...parts);
  }
}

/** R's parser takes brackets only 50 deep, and a part that others share would be written out for each of them. */
const MOST_PARTS = 30;

const sizeOf = (value: Value): number =>
  (value.kind === 'call' ? value.parts : []).reduce((size, part) => size + sizeOf(part), 1);

export interface Columns {
  read: (leaf: Extract<Formula, { kind: 'column' | 'hour' }>) => Value;
  /** Gives a long part a column of its own. */
  setAside: (part: Value) => Value;
}

export function fromFormula(formula: Formula, { read, setAside }: Columns): Value {
  return fold(formula, (part, parts: Value[]): Value => {
    if (part.kind === 'missing') return missing(part.type === 'text' ? 'text' : 'number');
    if (part.kind === 'column' || part.kind === 'hour') return read(part);
    if ('value' in part) return part.value === '' ? missing('text') : constant(part.value);
    const value = part.kind === 'onText' ? onText(part, parts) : arithmetic(part.operation, parts);
    return part !== formula && sizeOf(value) > MOST_PARTS ? setAside(value) : value;
  });
}
