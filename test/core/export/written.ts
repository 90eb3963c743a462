// Cells as people write them: files that train a model and are then scored by its export, and single numbers.
import Papa from 'papaparse';
import { expect } from 'vitest';
import { numberReader } from '../../../src/core/export/sql/numbers';
import { familyFor } from '../../../src/core/family/response';
import { random } from '../../../src/core/math/random';
import { parseNumber } from '../../../src/core/table/cells';
import { scoredBy } from '../../support/scoring';
import { fitOn } from '../../support/trained';

const next = random(11);
const pick = (values) => values[Math.floor(next() * values.length)];
const whole = (below) => Math.floor(next() * below);
const local = (locale, value, digits = 0) =>
  value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Each column has the type that PostgreSQL would be told, and a maker of its cells. */
export const FILES = {
  'amounts and percentages': {
    options: { missing: 'fill', categorical: ['fee'], derived: [{ kind: 'log', column: 'income' }] },
    columns: {
      income: ['text', () => (next() < 0.1 ? 'NA' : `$${local('en-US', 1000 * (20 + whole(200)))}`)],
      rate: ['text', () => `${(20 * next()).toFixed(1)}%`],
      balance: ['text', () => pick([`(${local('en-US', 9000 * next(), 2)})`, local('en-US', 9000 * next(), 2), '$ -'])],
      price: ['money', () => `$${local('en-US', 9000 * next(), 2)}`],
      rupees: ['text', () => `₹${local('en-IN', whole(9e6))}`],
      fee: ['text', () => pick(['$500', '$1,000', '$2,500'])],
    },
  },
  'decimal commas': {
    delimiter: ';',
    columns: {
      weight: ['text', () => local('de-DE', 9 * next(), 3)],
      price: ['text', () => `${local('de-DE', whole(90_000))} €`],
      distance: ['text', () => local('fr-FR', 9000 * next(), 1)],
      visits: ['text', () => pick([local('de-DE', whole(9000)), local('de-DE', 9000 * next(), 1)])],
    },
  },
  booleans: {
    options: { missing: 'fill', categorical: ['coded'] },
    columns: {
      short: ['boolean', () => pick(['t', 'f'])],
      word: ['boolean', () => pick(['yes', 'no', 'yes', 'no', ''])],
      python: ['boolean', () => pick(['True', 'False'])],
      letter: ['boolean', () => pick(['Y', 'N'])],
      digit: ['boolean', () => pick(['0', '1'])],
      coded: ['boolean', () => pick(['0', '1'])],
    },
  },
  'codes, units, scales and boxes': {
    options: { missing: 'fill', categorical: ['grade'], missingCodes: [{ column: 'grade', codes: ['9'] }] },
    columns: {
      age: ['text', () => (next() < 0.1 ? pick(['-99', '-99.0', '.a']) : String(20 + whole(50)))],
      grade: ['integer', () => pick(['1', '2', '9'])],
      stay: ['text', () => pick(['1 day', `${2 + whole(30)} days`, `${whole(9)}.5days`])],
      share: ['text', () => (next() < 0.3 ? `${whole(100)}%` : String(whole(100) / 100))],
      smokes: ['text', () => pick(['Yes', 'No', 'Y', 'N', 'true', '0', '.'])],
      branch: ['text', () => pick(['01', '1', '02', '2', '10'])],
      radio: ['text', () => pick(['Radio', ''])],
      press: ['integer', () => pick(['1', ''])],
    },
  },
  'values at the edges of bins': {
    options: { derived: [{ kind: 'bins', column: 'x', count: 4 }] },
    columns: {
      x: ['double precision', () => String(pick([1, 2, 4, 5, 7, 8]) / 3)],
      n: ['integer', () => String(whole(50))],
    },
  },
  'quoted cells and a minus at the end': {
    options: { missing: 'fill', categorical: ['grade'] },
    columns: {
      excel: ['text', () => (next() < 0.1 ? '=""' : `="${(40 * next() - 9).toFixed(1)}"`)],
      zip: ['text', () => pick(['="01875"', '="90210"', '=""'])],
      town: ['text', () => pick([`="l'Isle"`, '="Oslo"', 'Oslo'])],
      grade: ['text', () => pick(['="1"', '="2"', '3'])],
      weka: ['text', () => pick(["'no recurrence'", "'left'", '?'])],
      balance: ['text', () => local('en-US', 9000 * next(), 2) + pick(['-', ''])],
    },
  },
};

/** The model of a file, the file's own cells, and the probabilities that scoring the file gives. */
export function fileCase(name) {
  const { options, delimiter = ',', columns } = FILES[name];
  const names = Object.keys(columns);
  const rows = Array.from({ length: 120 }, () => names.map((column) => columns[column][1]()));
  const csv = Papa.unparse([[...names, 'y'], ...rows.map((cells) => [...cells, whole(2)])], { delimiter });
  const { model } = fitOn(csv, options);
  expect(model.recipe.inputs.map((input) => input.name)).toEqual(names);
  const { scores } = scoredBy(model, csv);
  const expected = rows.map((_, row) => {
    const probabilities = [0, 0];
    familyFor(model.target).probabilities({ scores, rows: rows.length }, row, probabilities);
    return { probabilities };
  });
  return { model, names, rows, expected, ordinary: rows.length, csv, types: names.map((column) => columns[column][0]) };
}

/** Exports must read these. Those before 5,123 are bare, which the SQL of the widest model reads too. */
const USUAL =
  `0|-7|+5|.5|5.|1e3|1.5E-7|2e-200|0.123|0,123|1,5|-1,5e2|5,123|5.123|-5.123| 5.123|76,000|1,234,567|1.234.567|1,234.56|1.234,56|12,34,567|1 234|1\u00a0234,5|1'234.5|1’234|$76,000|-$5|$-5|−5|US$ 5|R$1.234,50|5 €|€5|CHF 1'200|5 kr.|kr. 5|Rs. 5|Rs.1,25,000|Rp 1.250.000|12 zł|100円|11.3%|-4,5 %|(5)|($1,200.50)|$(5)|(5)%|$ -|- €`.split(
    '|',
  );

const PIECES =
  `1|23|456|7890|0|000|1|23|456|,|.|,|.|,456|.456| 456|,78| |'|-|+|−|(|)|$|€|%|US|EUR|kr|e|E|e-|e400|x|５|٥|٫|\u200e|\u2011|Rs|\t|NaN|Infinity|0x|_|d`.split(
    '|',
  );

/** Also the usual forms with a slip in each, and pieces of numbers thrown together. */
export const NUMBER_TEXTS = [
  ...USUAL,
  ...Array.from({ length: 3000 }, () => pick(USUAL).split('')).map((letters) =>
    letters.toSpliced(whole(letters.length + 1), whole(2), pick(PIECES)).join(''),
  ),
  ...Array.from({ length: 3000 }, () => Array.from({ length: 1 + whole(5) }, () => pick(PIECES)).join('')),
];

/** The SQL with which exports read a number from the column x. */
export function numberSql(dialect, decimal, everyForm = true) {
  const reader = numberReader(
    { dialect, column: 'x', name: (label) => `my_${label}` },
    { decimal, everyDigit: true, everyForm },
  );
  const names = dialect.naming('my_');
  return names.expression([reader], ['0e0'], names.input(0));
}

/** Each of NUMBER_TEXTS was read as we read it. An unusual one may have been left unread. */
export function expectNumbersAgree(values, decimal, everyForm = true) {
  const required = everyForm ? USUAL.length : USUAL.indexOf('5,123');
  expect(values).toHaveLength(NUMBER_TEXTS.length);
  const wrong = NUMBER_TEXTS.flatMap((text, i) => {
    const ours = parseNumber(text, decimal);
    const agrees = values[i] === null ? i >= required : Math.abs(values[i] - ours) <= 1e-15 * Math.abs(ours);
    return agrees ? [] : [`${JSON.stringify(text)} is ${values[i]}, not ${ours}`];
  });
  expect(wrong).toEqual([]);
}
