// Runs the SQL export in PostgreSQL and DuckDB themselves. docs/export.md says what to install.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { STANDARD } from '../../src/core/export/sql/dialects';
import { predictRow } from '../../src/core/prediction/row';
import { expectSqlAgrees, exported } from '../core/export/agree';
import { exportCase, MODELS, ordinaryRows } from '../core/export/cases';
import { expectNumbersAgree, fileCase, FILES, NUMBER_TEXTS, numberSql } from '../core/export/written';
import { formulaCase } from '../core/formulas/random';
import { csvOf } from '../support/csv';
import { fitOn } from '../support/trained';
import { startDuckDb, startPostgres } from './engines';

const allModels = Object.keys(MODELS).map((name) => [name, exportCase(name)]);
const files = Object.keys(FILES).map((name) => [name, fileCase(name)]);

const formulas = Array.from({ length: 12 * Number(process.env.FUZZ ?? 1) }, (_, seed) => [
  seed + 1,
  formulaCase(seed + 1),
]);

function typeOf(cells) {
  const present = cells.filter((cell) => cell !== null);
  if (present.every(Number.isInteger)) return 'bigint';
  return present.every((cell) => typeof cell === 'number') ? 'double precision' : 'text';
}

const LONG = 'é'.repeat(32);

describe.each([
  ['PostgreSQL', startPostgres, false],
  ['DuckDB', startDuckDb, true],
])('%s', (name, start, detectsTypes) => {
  // A row of PostgreSQL holds 8 kB, which is too little for 1,100 numbers.
  const models = allModels.filter(([title]) => name !== 'PostgreSQL' || title !== '1,100 columns');
  let engine;
  beforeAll(() => void (engine = start()));
  afterAll(() => engine?.stop());

  const score = (example, types) => engine.score(exported('sql', example.model), { ...example, types }).rows;
  const asText = (example) => example.names.map(() => 'text');
  const readNumbers = (decimal, cells, type, everyForm?) =>
    engine
      .score(numberSql(STANDARD, decimal, everyForm), {
        names: ['x'],
        rows: cells.map((cell) => [cell]),
        types: [type],
      })
      .rows.flat();

  test.each([...models, ...files])('%s, as text', (_, example) =>
    expectSqlAgrees(score(example, asText(example)), example),
  );

  test.each(models)('%s, as typed columns', (_, whole) => {
    const example = ordinaryRows(whole);
    const types = example.names.map((_, j) => typeOf(example.rows.map((cells) => cells[j])));
    expectSqlAgrees(score(example, detectsTypes ? undefined : types), example);
  });

  test.each(files)('%s, as imported', (_, example) => {
    const rows = example.rows.map((cells) => cells.map((cell) => cell || null));
    expectSqlAgrees(score({ ...example, rows }, detectsTypes ? undefined : example.types), example);
  });

  test.each(formulas)('random formulas %i, with dates as text and as timestamps', (seed, example) => {
    const rows = example.rows.map((cells) => cells.map((cell) => (cell === '' || cell === 'NA' ? null : cell)));
    const typed = { a: 'integer', b: 'double precision', seen: 'timestamp', code: 'integer' };
    const types = example.names.map((name) => (seed % 2 === 0 && typed[name]) || 'text');
    // DuckDB takes no timestamp without its seconds.
    for (const cells of rows) cells[example.names.indexOf('seen')] &&= `${cells[example.names.indexOf('seen')]}:00`;
    expectSqlAgrees(score({ ...example, rows }, types), example);
  });

  test.each(['.', ','])('numbers are read as we read them, with the decimal mark "%s"', (decimal) => {
    expectNumbersAgree(readNumbers(decimal, NUMBER_TEXTS, 'text'), decimal);
    expectNumbersAgree(readNumbers(decimal, NUMBER_TEXTS, 'text', false), decimal, false);
  });

  test.each(['double precision', 'decimal(10, 3)'])('the point of a %s is never a thousands mark', (type) => {
    expect(readNumbers(',', [5.123, -12.345, 1], type)).toEqual([5.123, -12.345, 1]);
  });

  test.each(['drop', 'fill'])('NaN is missing and Infinity has no probability, with missing: %s', (missing) => {
    const { model } = fitOn(csvOf({ x: (row) => row / 7, y: (row) => +(row % 3 === 0) }, 60), { missing });
    const filled = missing === 'fill' ? expect.closeTo(predictRow(model, ['']).probability, 9) : null;
    const rows = [[NaN], [Infinity], [-Infinity]];
    expect(score({ model, names: ['x'], rows }, ['double precision'])).toEqual([[filled], [null], [null]]);
  });

  test('classes whose names share their first 63 bytes keep results of their own', () => {
    const { model } = fitOn(csvOf({ x: (row) => row / 7, y: (row) => `${LONG}${row % 3}` }, 60), {});
    const { headings, rows } = engine.score(exported('sql', model), { names: ['x'], rows: [[5]], types: ['integer'] });
    expect(headings.map((heading) => heading.slice(0, 15))).toEqual([1, 2, 3].map((k) => `probability_${k}_é`));
    expect(rows[0]).toEqual(predictRow(model, ['5']).probabilities.map((value) => expect.closeTo(value, 9)));
  });

  test('one column is never read for two whose names share their first 63 bytes', () => {
    const names = [`${LONG}a`, `${LONG}b`];
    const { model } = fitOn(
      csvOf({ [names[0]]: (row) => row / 7, [names[1]]: (row) => row % 7, y: (row) => +(row % 3 === 0) }, 60),
      {},
    );
    const scoreAs = (columns) => score({ model, names: columns, rows: [[1, 2]] }, ['integer', 'integer']);
    if (name === 'PostgreSQL') expect(() => scoreAs([names[0], 'renamed'])).toThrow('is ambiguous');
    else expect(scoreAs(names)).toEqual([[expect.closeTo(predictRow(model, ['1', '2']).probability, 9)]]);
  });
});
