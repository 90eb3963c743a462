// From what is written to a formula: each name is looked up, each operator gets its meaning, and the types must fit.
import type { Operation } from '../design/operations';
import { counted } from '../format';
import { findLabel, nearestName } from '../selection/names';
import { formsIn, levelsOf, MEANINGS, type Folding } from './calls';
import { asTest, commonType, convert, isConstant, type Value } from './convert';
import { anyOf, applied, missingOf, numberOf, onText, textOf, type Formula } from './formula';
import type { Written } from './grammar';
import { FormulaFault, type WrittenName } from './parse';
import { FUNCTION_NAMES, functionNamed, FUNCTIONS } from './words';

export interface Scope {
  /** Throws a `FormulaFault` for a name that is neither a column nor a constant. */
  lookUp(name: WrittenName): Omit<Value, 'written'>;
  mergeSpellings: boolean;
}

/** Each holds unless a column has its name. */
export const CONSTANTS = new Map([
  ['true', numberOf(1)],
  ['false', numberOf(0)],
  ['pi', numberOf(Math.PI)],
  ['na', missingOf('number')],
  ['null', missingOf('number')],
]);

const ARITHMETIC = new Map<string, Operation>([
  ['*', 'multiply'],
  ['/', 'divide'],
  ['%', 'remainder'],
  ['^', 'power'],
  ['negate', 'negate'],
]);

const ORDERS = new Map<string, Operation>([
  ['<', 'less'],
  ['<=', 'atMost'],
  ['>', 'greater'],
  ['>=', 'atLeast'],
]);

const OVER_ROWS = /^(mean|average|avg|median|sd|std|stdev|var|sum|count|scale|rank|quantile|lag|cumsum)$/i;

/** A date and some days give a date, and one date less another gives days. */
function sum(operation: 'add' | 'subtract', values: Value[]): Formula {
  const [first, second] = values;
  const isDate = ({ formula }: Value) => formula.type === 'date';
  if (operation === 'subtract' && (isDate(second) || (isDate(first) && second.formula.kind === 'text')))
    return applied(operation, [convert(first, 'date'), convert(second, 'date')]);
  const date = values.find(isDate);
  const parts = values.map((value) => (value === date ? value.formula : convert(value, 'number')));
  return applied(operation, parts, date ? 'date' : 'number');
}

function ordered(operation: Operation, values: Value[]): Formula {
  const type = commonType(values) === 'date' ? 'date' : 'number';
  return applied(
    operation,
    values.map((value) => convert(value, type)),
  );
}

/** Whether the subject is one of the items. A text that is a level of its column in any spelling is that level. */
function equalsAny(subject: Value, items: Value[], folded: Folding, mergeSpellings: boolean): Formula {
  const type = commonType([subject, ...items]);
  const own = convert(subject, type);
  const converted = items.map((item) => convert(item, type));
  const others = converted.filter(({ kind }) => kind !== 'missing');
  const tests = others.length < items.length ? [applied('isMissing', [own])] : [];
  if (type !== 'text') return anyOf([...tests, ...others.map((item) => applied('equal', [own, item]))]);

  const levels = levelsOf(subject);
  const [known, unknown]: Formula[][] = [[], []];
  converted.forEach((item, at) => {
    if (item.kind === 'missing') return;
    if (item.kind !== 'text') return void tests.push(onText('same', folded(own), folded(item)));
    const isLoose = mergeSpellings || items[at].formula.kind === 'number';
    const level = levels[isLoose ? findLabel({ levels, numeric: false }, item.value) : levels.indexOf(item.value)];
    if (level === undefined)
      unknown.push(
        ...(mergeSpellings ? formsIn(subject, item.value.trim()) : [item.value.trim()]).map(textOf).map(folded),
      );
    else known.push(textOf(level));
  });
  if (known.length > 0) tests.push(onText('among', own, ...known));
  if (unknown.length > 0) tests.push(onText('among', folded(own), ...unknown));
  return anyOf(tests);
}

function meaningOf({ name, parts, from, to }: Extract<Written, { kind: 'call' }>) {
  const known = functionNamed(name);
  if (known === undefined) {
    const near = nearestName(name, FUNCTION_NAMES);
    const advice = OVER_ROWS.test(name) ? ' A formula sees one row at a time.' : near ? ` Did you mean ${near}?` : '';
    throw new FormulaFault(`There is no function ${name}.${advice}`, { from, to: from + name.length });
  }
  const { takes, count } = FUNCTIONS[known];
  if (parts.length >= count[0] && parts.length <= count[1]) return MEANINGS[known];
  const message = `Write it as ${known}(${takes}). Here it has ${counted(parts.length, 'value')}.`;
  throw new FormulaFault(message, { from, to });
}

export function checkFormula(whole: Written, scope: Scope): Formula {
  const { mergeSpellings } = scope;
  const folded: Folding = (text) =>
    !mergeSpellings ? text : text.kind === 'text' ? textOf(text.value.toLowerCase()) : onText('lower', text);

  function checkCall(written: Extract<Written, { kind: 'call' }>): Formula {
    const { name, parts } = written;
    const values = () => parts.map(check);
    if (name === '+' || name === '-') return sum(name === '+' ? 'add' : 'subtract', values());
    if (name === 'and' || name === 'or' || name === 'not') return applied(name, values().map(asTest));
    if (ORDERS.has(name)) return ordered(ORDERS.get(name)!, values());
    if (ARITHMETIC.has(name)) {
      const numbers = values().map((value) => convert(value, 'number'));
      return applied(ARITHMETIC.get(name)!, numbers);
    }
    if (name !== '==' && name !== '!=' && name !== 'in') return meaningOf(written)(values(), folded);
    const sides = values();
    const [subject, ...items] = name !== 'in' && isConstant(sides[0]) ? sides.toReversed() : sides;
    const test = equalsAny(subject, items, folded, mergeSpellings);
    return name === '!=' ? applied('not', [test]) : test;
  }

  function valueOf(written: Written): Omit<Value, 'written'> {
    if (written.kind === 'name') return scope.lookUp(written);
    if (written.kind === 'call') return { formula: checkCall(written) };
    return { formula: written.kind === 'number' ? numberOf(written.value) : textOf(written.value) };
  }

  const checked = new Map<Written, Value>();
  function check(written: Written): Value {
    if (!checked.has(written)) checked.set(written, { ...valueOf(written), written });
    return checked.get(written)!;
  }
  return check(whole).formula;
}
