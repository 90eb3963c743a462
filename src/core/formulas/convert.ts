// How a value of one type stands for another, as "2024-01-31" does for a date and a column of yes and no for a test.
import { daysOf } from '../math/calendar';
import type { Source } from '../results/recipe';
import { answerLevels, answerOf } from '../table/answers';
import { DAY_OF_1970 } from '../table/times';
import { applied, missingOf, numberOf, onText, partsInOrder, textOf, type Formula, type ValueType } from './formula';
import type { Written } from './grammar';
import { FormulaFault } from './parse';
import { writtenName } from './words';

/** A checked part of a formula. It has a source if it is just one of the file's columns. */
export interface Value {
  formula: Formula;
  written: Written;
  source?: Source;
}

export const isConstant = ({ formula }: Value) => ['number', 'text', 'missing'].includes(formula.kind);

const PLURALS = { number: 'numbers', date: 'dates', text: 'text' };

function wrongType({ formula, written }: Value, wanted: ValueType, advice: string): FormulaFault {
  const subject = formula.kind === 'column' ? `${formula.name} holds` : 'This gives';
  const needed = wanted === 'text' ? 'text' : `a ${wanted}`;
  return new FormulaFault(`${subject} ${PLURALS[formula.type]}, and ${needed} is needed here.${advice}`, written);
}

/** 1 for yes and 0 for no, or null unless the column has those levels. */
function asAnswer({ formula, source }: Value): Formula | null {
  if (source?.kind !== 'category') return null;
  const positions = source.tickBox ? [0, 1] : answerLevels(source.levels);
  if (positions.includes(-1)) return null;
  const [no, yes] = positions.map((position) => onText('among', formula, textOf(source.levels[position])));
  return applied('if', [yes, numberOf(1), applied('if', [no, numberOf(0), missingOf('number')])]);
}

function asNumber(value: Value): Formula {
  const { formula, written } = value;
  if (formula.kind === 'text') {
    const number = /^\s*[+-]?\d{1,99}(\.\d+)?\s*$/.test(formula.value)
      ? Number(formula.value)
      : answerOf(formula.value);
    if (number !== undefined) return numberOf(Number(number));
    const advice = `If it names a column, write ${writtenName(formula.value)} without the quotation marks.`;
    throw new FormulaFault(`This is text, and a number is needed here. ${advice}`, written);
  }
  if (formula.type === 'date') throw wrongType(value, 'number', ' Take a part with year(…), or count days(from, to).');
  const answer = asAnswer(value);
  if (answer) return answer;
  throw wrongType(value, 'number', ' Compare it with a text in quotation marks, or read its digits with number(…).');
}

/** Numbers such as 20240131, or a spreadsheet's days from 1927 to 2119. Null for any other column. */
function numbersAsDate({ formula, source }: Value): Formula | null {
  if (source?.kind !== 'number') return null;
  if (source.minimum >= 10_000 && source.maximum <= 80_000)
    return applied('subtract', [applied('floor', [formula]), numberOf(DAY_OF_1970)], 'date');
  if (source.minimum < 1600_01_01 || source.maximum > 2199_12_31) return null;
  const without = (digits: number) => applied('floor', [applied('divide', [formula, numberOf(10 ** digits)])]);
  const lastTwo = (of: Formula) => applied('remainder', [of, numberOf(100)]);
  return applied('date', [without(4), lastTwo(without(2)), lastTwo(formula)], 'date');
}

const WRITTEN_DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/;

function asDate(value: Value): Formula {
  const { formula, written } = value;
  if (partsInOrder(formula).every((part) => !('name' in part))) {
    const [, year, month, day] = (formula.kind === 'text' && WRITTEN_DATE.exec(formula.value)) || [];
    const days = daysOf(Number(year), Number(month), Number(day));
    if (!Number.isNaN(days)) return numberOf(days, 'date');
    throw new FormulaFault('A date is needed here. Write one as "2024-01-31", in quotation marks.', written);
  }
  const date = numbersAsDate(value);
  if (date) return date;
  throw wrongType(value, 'date', '');
}

export function convert(value: Value, type: ValueType): Formula {
  const { formula } = value;
  if (formula.kind === 'missing' || (formula.kind === 'text' && formula.value.trim() === '')) return missingOf(type);
  if (formula.type === type) return formula;
  if (type === 'number') return asNumber(value);
  if (type === 'date') return asDate(value);
  if (formula.kind === 'number') return textOf(String(formula.value));
  throw wrongType(value, 'text', '');
}

/** A constant other than 0 or 1 is a slip, as in `x == 1 or 2`. */
export function asTest(value: Value): Formula {
  const { formula, written } = value;
  if (formula.kind === 'text' || (formula.kind === 'number' && formula.value !== 0 && formula.value !== 1))
    throw new FormulaFault('A test is needed here. To allow several values, write x in (a, b).', written);
  return convert(value, 'number');
}

/** The type in which values are compared or chosen among. Constants give way to the others. */
export function commonType(values: Value[]): ValueType {
  const isDate = ({ formula }: Value) =>
    formula.type === 'date' || (formula.kind === 'text' && WRITTEN_DATE.test(formula.value));
  const varying = values.filter((value) => !isConstant(value));
  if (varying.some(isDate) || (values.some(isDate) && varying.some(numbersAsDate))) return 'date';
  if (varying.length > 0) return varying.some(({ formula }) => formula.type === 'number') ? 'number' : 'text';
  return values.some(({ formula }) => formula.kind === 'text' && formula.value.trim() !== '') ? 'text' : 'number';
}
