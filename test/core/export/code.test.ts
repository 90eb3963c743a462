import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { STANDARD } from '../../../src/core/export/sql/dialects';
import { predictRow } from '../../../src/core/prediction/row';
import { Refusal } from '../../../src/core/results/finding';
import { parseNumber } from '../../../src/core/table/cells';
import { DATA, trained } from '../analyses/data';
import { csvOf } from '../../support/csv';
import { scoredBy } from '../../support/scoring';
import { respelledCase, RESPELLINGS } from '../../support/respellings';
import { expectNear, fixture, trainOn } from '../../support/trained';
import { formulaCase } from '../formulas/random';
import { expectSqlAgrees, exported } from './agree';
import { exportCase, MODELS } from './cases';
import { inSqlite, inTypeScript, load } from './run';
import { expectNumbersAgree, fileCase, FILES, NUMBER_TEXTS, numberSql } from './written';

const cases = new Map(Object.keys(MODELS).map((name) => [name, exportCase(name)]));

const files = new Map(Object.keys(FILES).map((name) => [name, fileCase(name)]));

describe.each([...cases])('%s', (_, example) => {
  const { model, names, rows, expected } = example;

  test('TypeScript predicts what we do', () => {
    const { predict, CLASSES } = load(model);
    expect([...CLASSES]).toEqual(model.target.classes);
    expected.forEach(({ label, probability, probabilities }, i) => {
      const prediction = predict(Object.fromEntries(names.map((name, j) => [name, rows[i][j]])));
      const wanted = label === null ? null : { label, probability, probabilities };
      expectNear(prediction, wanted, 5e-10, 1, JSON.stringify(rows[i].slice(0, 8)));
    });
  });

  test('SQL predicts what we do', () => expectSqlAgrees(inSqlite(example, ''), example));

  test('so it does on a CSV imported as text', () => expectSqlAgrees(inSqlite(example, 'TEXT'), example));
});

describe.each([...files])('a file of %s is scored', (_, example) => {
  test('by TypeScript', () => expectSqlAgrees(inTypeScript(example), example));
  test('by SQL', () => expectSqlAgrees(inSqlite(example, 'TEXT'), example));
});

test.each(Object.keys(RESPELLINGS))('exports read %s as we do, or give no probability', (name) => {
  const { model, respelled, fileOf } = respelledCase(name);
  // Where an unseen level has no effect, a spelling that is not known gives a wrong number and not a null.
  if (model.recipe.inputs[0].kind === 'category') model.recipe.inputs[0].unseen = 'no-effect';
  const ours = [...scoredBy(model, fileOf(respelled)).scores].map((score) => 1 / (1 + Math.exp(-score)));
  const example = { model, names: ['x'], rows: respelled.map((cell) => [cell]) };
  const typed = inTypeScript(example).flat();
  for (const results of [typed, inSqlite(example, 'TEXT').flat()]) {
    results.forEach((theirs, i) => theirs === null || expect(theirs, respelled[i]).toBeCloseTo(ours[i], 10));
  }
  if (!RESPELLINGS[name].needsColumn) expect(typed.map((theirs) => theirs === null)).toEqual(ours.map(Number.isNaN));
});

test("exported ordered classes have the probabilities of R's clm", () => {
  const { model, names } = cases.get('ordered classes');
  const { probabilities } = JSON.parse(fixture('collection/expected.json')).ordinal;
  expectNear([...load(model).predict({ age: 61, dose: -0.4, arm: 'b' }).probabilities], probabilities, 1e-7, 1);
  expectNear(inSqlite({ model, names, rows: [[61, -0.4, 'b']] }, ''), [probabilities], 1e-7, 1);
});

test("exported events among trials have the probability of R's glm", () => {
  const { model, names } = cases.get('events among trials');
  const [intercept, heat, west] = JSON.parse(fixture('collection/expected.json')).trials.estimate;
  const example = { model, names, rows: [[50, 'west']] };
  const expected = [[1 / (1 + Math.exp(-intercept - 50 * heat - west))]];
  expectNear(inTypeScript(example), expected, 1e-7, 1);
  expectNear(inSqlite(example, ''), expected, 1e-7, 1);
});

test('booleans stand for the levels that they were made from', () => {
  const example = files.get('booleans');
  const stored = (as) => ({
    ...example,
    rows: example.rows.map((cells) => cells.map((cell) => (cell ? as(/^[ty1]/i.test(cell)) : null))),
  });
  expectSqlAgrees(inTypeScript(stored(Boolean)), example);
  expectSqlAgrees(inTypeScript(stored(Number)), example);
  expectSqlAgrees(inSqlite(stored(Number), 'INTEGER'), example);
});

test('SQLite keeps every digit of a value at the edge of a bin', () => {
  const example = files.get('values at the edges of bins');
  expectSqlAgrees(inSqlite(example, 'REAL'), example);
});

describe.each(['.', ','])('with the decimal mark "%s"', (decimal) => {
  const readInSqlite = (cells, type, everyForm?) =>
    inSqlite({ names: ['x'], rows: cells.map((cell) => [cell]) }, type, numberSql(STANDARD, decimal, everyForm)).flat();

  test('TypeScript reads every number as we do', () => {
    const exports = load(cases.get('plain').model, 'export { parseNumber };');
    const finite = (value) => (Number.isFinite(value) ? value : null);
    const read = (parse) => NUMBER_TEXTS.map((text) => [text, finite(parse(text.trim(), decimal))]);
    expect(read(exports.parseNumber)).toEqual(read(parseNumber));
  });

  test('SQL reads a number as we do, or not at all', () =>
    expectNumbersAgree(readInSqlite(NUMBER_TEXTS, 'TEXT'), decimal));

  test('so does the SQL of a very wide model', () =>
    expectNumbersAgree(readInSqlite(NUMBER_TEXTS, 'TEXT', false), decimal, false));

  test('the point of a stored number is never a thousands mark', () => {
    expect(readInSqlite([5.123, -12.345], 'REAL')).toEqual([5.123, -12.345]);
  });
});

test.each([
  ['200 columns', true],
  ['1,100 columns', false],
])('whether the SQL of %s reads a percentage is %s, and it says so', (name, reads) => {
  const example = cases.get(name);
  const [[bare], [percentage]] = inSqlite(
    { ...example, rows: ['0.5', '50%'].map((cell) => example.rows[0].with(0, cell)) },
    'TEXT',
  );
  expect([typeof bare, percentage]).toEqual(['number', reads ? bare : null]);
  expect(exported('sql', example.model).includes('reads no thousands marks')).toBe(!reads);
});

test('the SQL of over 200 columns of numbers scores its own rows, whose amounts and percentages it reads', () => {
  const columns = {
    income: (row) => `$${20 + row}.50`,
    rate: (row) => `${(row * 7) % 20}.5%`,
    staff: (row) => `"${1 + (row % 9)},250"`,
    fee: (row) => `$${5 * (row % 3)}`,
    ...Object.fromEntries(
      Array.from({ length: 200 }, (_, j) => [`x${j}`, (row) => Math.sin(row * (j + 1)).toFixed(4)]),
    ),
  };
  const text = csvOf({ ...columns, y: (row) => row % 2 }, 30);
  const { model } = trainOn(text, { target: 'y', penalty: 'l2', lambda: 1, folds: 0, categorical: ['fee'] });
  const rows = [0, 1, 2].map((row) => Object.values(columns).map((cell) => cell(row).replaceAll('"', '')));
  expect(model.data.formattedColumns).toEqual(['income', 'rate', 'staff', 'fee']);
  const expected = rows.map((cells) => [predictRow(model, cells).probability]);
  expect(expected.flat()).not.toContain(null);
  expectNear(inSqlite({ model, names: Object.keys(columns), rows }, 'TEXT'), expected, 5e-10, 1);
});

test('the SQL of 250 columns of amounts scores its own rows', () => {
  const amount = (row, j) => `$${1 + ((row * j) % 9)},${100 + ((row * 7 + j) % 90)}`;
  const names = Array.from({ length: 250 }, (_, j) => `x${j}`);
  const columns = Object.fromEntries(names.map((name, j) => [name, (row) => `"${amount(row, j)}"`]));
  const { model } = trainOn(csvOf({ ...columns, y: (row) => row % 2 }, 30), { penalty: 'l2', lambda: 1, folds: 0 });
  const cells = names.map((_, j) => amount(3, j));
  const [[probability]] = inSqlite({ model, names, rows: [cells] }, 'TEXT');
  expect(probability).toBeCloseTo(predictRow(model, cells).probability!, 9);
  expect(probability).not.toBeNull();
});

test('a model that records no decimal mark reads only the cells that need none', () => {
  const { model } = trained({ target: 'y', features: ['dose'] });
  delete model.recipe.inputs[0].decimal;
  const example = { model, names: ['dose'], rows: [['5.123'], ['$5.25'], ['5,123'], ['5.123 €']] };
  const expected = [...['5.123', '5.25'].map((text) => [predictRow(model, [text]).probability]), [null], [null]];
  expectNear(inTypeScript(example), expected, 5e-10, 1);
  expectNear(inSqlite(example, 'TEXT'), expected, 5e-10, 1);
});

test.each(readdirSync('test/fixtures/models/version-1').filter((name) => name.endsWith('.logit.json')))(
  'the stored %s still exports',
  (name) => {
    const model = JSON.parse(fixture(`models/version-1/${name}`));
    const { inputs } = model.recipe;
    const example = { model, names: inputs.map((input) => input.name), rows: [inputs.map((input) => input.typical)] };
    const expected = predictRow(model, example.rows[0].map(String));
    expectNear(inTypeScript(example), [[expected.probability]], 5e-10, 1);
    expectSqlAgrees(inSqlite(example, ''), { ...example, expected: [expected], ordinary: 1 });
  },
);

test('the TypeScript passes the strictest type check', () => {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  [...cases.values(), ...files.values(), ...[1, 2, 3, 4, 5, 6].map(formulaCase)].forEach(({ model }, i) =>
    writeFileSync(join(folder, `m${i}.ts`), exported('typescript', model)),
  );
  const strictest = { strict: true, noUncheckedIndexedAccess: true, noUnusedLocals: true, noUnusedParameters: true };
  const compilerOptions = { ...strictest, noEmit: true, target: 'ES2020', lib: ['ES2020'], types: [] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const run = spawnSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), '-p', folder], {
    encoding: 'utf8',
  });
  expect([run.status, run.stdout + run.stderr]).toEqual([0, '']);
});

test('TypeScript names a column that the row lacks, even one that every object inherits', () => {
  const { model, names, rows } = cases.get('hostile names');
  const row = Object.fromEntries(names.map((name, j) => [name, rows[0][j]]));
  delete row.constructor;
  expect(() => load(model).predict(row)).toThrow('lacks the column constructor');
});

test.each(['ｅｔｃ', 'St.\u00a0Ives', 'E\u0301VRY', '\tetc.\n'])(
  'TypeScript takes %j for the level that we do',
  (town) => {
    const { model, names, rows } = cases.get('filled cells');
    const cells = rows[0].with(names.indexOf('town'), town).map((cell) => String(cell ?? ''));
    const { probability } = load(model).predict(Object.fromEntries(names.map((name, j) => [name, cells[j]])));
    expectNear(probability, predictRow(model, cells).probability, 5e-10, 1);
  },
);

const renamed = (from, to) => trained({ target: 'y', features: ['age', to] }, DATA.replace(from, to)).model;
const manyClasses = () => {
  const columns = Array.from({ length: 60 }, (_, j) => [`x${j}`, (row) => Math.sin(row * row * (j + 1))]);
  const text = csvOf({ ...Object.fromEntries(columns), y: (row) => `class ${row % 90}` }, 900);
  return trained({ target: 'y', penalty: 'l2', lambda: 1 }, text).model;
};

test.each([
  ['spark-sql', /name \$\{x\}/, () => renamed('dose', '${x}')],
  ['sql', /columns age and AGE apart/, () => renamed('dose', 'AGE')],
  ['sql', /90 classes/, manyClasses],
])('%s refuses what it cannot express: %s', (id, reason, make) => {
  const model = make();
  expect(() => exported(id, model)).toThrow(Refusal);
  expect(() => exported(id, model)).toThrow(reason);
});
