// What each function of a formula means, once its values are checked.
import type { Operation } from '../design/operations';
import { accentForms } from '../table/labels';
import { asTest, commonType, convert, type Value } from './convert';
import { anyOf, applied, numberOf, onText, textOf, type Formula, type TextOperation } from './formula';
import { FormulaFault } from './parse';
import type { FunctionName } from './words';

/** Gives the form of a text in which it is compared: in lower case, unless spellings are kept apart. */
export type Folding = (text: Formula) => Formula;

type Meaning = (values: Value[], folded: Folding) => Formula;

const number = (value: Value) => convert(value, 'number');

const ofNumber =
  (operation: Operation): Meaning =>
  ([value]) =>
    applied(operation, [number(value)]);

const ofDate =
  (operation: Operation): Meaning =>
  ([value]) =>
    applied(operation, [convert(value, 'date')]);

const ofText =
  (operation: TextOperation): Meaning =>
  ([text]) =>
    onText(operation, convert(text, 'text'));

const ofSeveral =
  (operation: 'min' | 'max' | 'coalesce'): Meaning =>
  (values) => {
    const common = commonType(values);
    const type = common === 'text' && operation !== 'coalesce' ? 'number' : common;
    return values.map((value) => convert(value, type)).reduce((a, b) => applied(operation, [a, b], type));
  };

function sought({ formula, written }: Value): string {
  if ((formula.kind === 'text' || formula.kind === 'number') && formula.value !== '') return String(formula.value);
  throw new FormulaFault('The part to look for is needed here, in quotation marks.', written);
}

/** The levels of a column, where it has a list of them. Free text has none. */
export const levelsOf = ({ source }: Value): string[] => (source?.kind === 'category' ? source.levels : []);

/** The ways in which the subject's cells may write a text's accents: as its levels do, or in free text either way. */
export function formsIn(subject: Value, text: string): string[] {
  const levels = levelsOf(subject);
  const areComposed = levels.length > 0 && levels.every((level) => level === level.normalize());
  return areComposed ? [text.normalize()] : [...new Set([text, ...accentForms(text)])];
}

const looksFor =
  (operation: TextOperation): Meaning =>
  ([text, part], folded) => {
    const subject = folded(convert(text, 'text'));
    return anyOf(formsIn(text, sought(part)).map((form) => onText(operation, subject, folded(textOf(form)))));
  };

const cutsAt =
  (operation: TextOperation): Meaning =>
  ([text, part]) =>
    onText(operation, convert(text, 'text'), textOf(formsIn(text, sought(part))[0]));

function wholeNumber({ formula, written }: Value, least: number, most: number): number {
  if (formula.kind === 'number' && Number.isInteger(formula.value) && formula.value >= least && formula.value <= most)
    return formula.value;
  throw new FormulaFault(`A whole number from ${least} to ${most} is needed here.`, written);
}

const takesLetters =
  (operation: TextOperation): Meaning =>
  ([text, letters]) =>
    onText(operation, convert(text, 'text'), numberOf(wholeNumber(letters, 1, 1000)));

const logarithm = (of: Formula, base: Formula) => applied('divide', [applied('log', [of]), applied('log', [base])]);

/** `if(a, 1, b, 2, 3)` is `if(a, 1, if(b, 2, 3))`. */
function choice(values: Value[]): Formula {
  const last = values.at(-1)!;
  if (values.length % 2 === 0)
    throw new FormulaFault('After this, if needs the value for when no test holds. It may be NA.', last.written);
  const type = commonType(values.filter((value, at) => at % 2 === 1 || value === last));
  const parts = values.map((value, at) => (at % 2 === 1 || value === last ? convert(value, type) : asTest(value)));
  let formula = parts.at(-1)!;
  for (let at = parts.length - 3; at >= 0; at -= 2) formula = applied('if', [parts[at], parts[at + 1], formula], type);
  return formula;
}

function rounded([value, decimals]: Value[]): Formula {
  if (!decimals) return applied('round', [number(value)]);
  const places = wholeNumber(decimals, -15, 15);
  const scale = numberOf(10 ** Math.abs(places));
  const [there, back] = places > 0 ? (['multiply', 'divide'] as const) : (['divide', 'multiply'] as const);
  return applied(back, [applied('round', [applied(there, [number(value), scale])]), scale]);
}

function hourOf([{ formula, source, written }]: Value[]): Formula {
  if (source && formula.type === 'date') return { kind: 'hour', type: 'number', name: source.name };
  throw new FormulaFault('A column of dates with times of day is needed here.', written);
}

export const MEANINGS: Record<FunctionName, Meaning> = {
  if: choice,
  missing: ([{ formula }]) => applied('isMissing', [formula]),
  coalesce: ofSeveral('coalesce'),
  min: ofSeveral('min'),
  max: ofSeveral('max'),
  abs: ofNumber('abs'),
  sign: ofNumber('sign'),
  sqrt: ofNumber('sqrt'),
  exp: ofNumber('exp'),
  log: ([value, base]) => (base ? logarithm(number(value), number(base)) : applied('log', [number(value)])),
  log10: ofNumber('log10'),
  log2: ([value]) => logarithm(number(value), numberOf(2)),
  log1p: ([value]) => applied('log', [applied('add', [numberOf(1), number(value)])]),
  round: rounded,
  floor: ofNumber('floor'),
  ceil: ofNumber('ceil'),
  sin: ofNumber('sin'),
  cos: ofNumber('cos'),
  tan: ofNumber('tan'),
  year: ofDate('year'),
  quarter: (values, folded) => applied('ceil', [applied('divide', [ofDate('month')(values, folded), numberOf(3)])]),
  month: ofDate('month'),
  day: ofDate('day'),
  weekday: ofDate('weekday'),
  hour: hourOf,
  days: ([from, to]) => applied('subtract', [convert(to, 'date'), convert(from, 'date')]),
  date: (values) => applied('date', values.map(number), 'date'),
  contains: looksFor('contains'),
  starts: looksFor('starts'),
  ends: looksFor('ends'),
  before: cutsAt('before'),
  after: cutsAt('after'),
  left: takesLetters('left'),
  right: takesLetters('right'),
  length: ofText('length'),
  number: (values, folded) =>
    values[0].formula.type === 'text' ? ofText('number')(values, folded) : number(values[0]),
};
