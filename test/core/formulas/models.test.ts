// Computed columns and the row filter in a run, in its findings and fixes, and in the model that it saves.
import { describe, expect, test } from 'vitest';
import { explainColumn } from '../../../src/core/explain/explain';
import { columnsRead } from '../../../src/core/formulas/stored';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { predictRow } from '../../../src/core/prediction/row';
import { writeSummary } from '../../../src/core/report/write';
import { runName } from '../../../src/core/runs/name';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { cli, cliJson, scratch } from '../../support/cli';
import { csvOf } from '../../support/csv';
import { judgedBy, scoredBy } from '../../support/scoring';
import { expectNear, fitOn, refusalOf } from '../../support/trained';

const next = random(5);
const whole = (below) => Math.floor(next() * below);
const ROWS = Array.from({ length: 300 }, (_, row) => ({
  age: row === 4 ? '' : 10 + whole(60),
  debt: whole(900),
  income: row === 7 ? 0 : row === 9 ? '' : 20 + whole(80),
  grade: whole(1000) / 100,
  town: row < 6 ? `Hamlet ${row >> 1}` : ['Ayr', 'Bath', 'Cork'][whole(3)],
  seen: `2024-0${1 + whole(9)}-1${whole(9)}`,
  n: 5 + whole(5),
  y: whole(2),
}));
const csv = (names, rows = ROWS) =>
  csvOf(Object.fromEntries(names.split(' ').map((name) => [name, (row) => rows[row][name]])), rows.length);
const TEXT = csv('age debt income grade y');

const RATIO = { name: 'ratio', formula: 'debt / income' };
const HIGH = { name: 'high', formula: 'grade >= 7' };
const names = ({ recipe }) => recipe.inputs.map(({ name }) => name);
const estimates = ({ terms }) => terms.map(({ estimate }) => estimate);
const found = ({ findings }, code) => findings.filter((finding) => finding.code === code);

test.each([
  ['softmax', { target: 'band' }],
  ['ordinal', { target: 'band', ordinal: ['low', 'mid', 'top'] }],
  ['trials', { target: 'y', trials: 'tries' }],
  ['weights and groups', { target: 'high', weights: 'tries', group: 'decade' }],
  ['a spline', { derived: [{ kind: 'spline', column: 'ratio' }] }],
])('with %s, the model and its test are those of a file that was prepared by hand', (_, options) => {
  const computed = [
    RATIO,
    HIGH,
    { name: 'band', formula: 'if(high, "top", grade >= 3, "mid", "low")' },
    { name: 'tries', formula: 'n + 1' },
    { name: 'decade', formula: 'floor(age / 10)' },
  ];
  const prepared = ROWS.filter(({ age }) => age >= 18).map((row) => ({
    ...row,
    ratio: row.income ? row.debt / row.income : '',
    high: +(row.grade >= 7),
    band: row.grade >= 7 ? 'top' : row.grade >= 3 ? 'mid' : 'low',
    tries: row.n + 1,
    decade: Math.floor(row.age / 10),
  }));
  const byHand = csv('age y ratio high band tries decade', prepared);
  const common = { features: ['age', 'ratio'], ...options };
  const wanted = fitOn(byHand, common).model;
  const model = parseModel(
    formatModel(fitOn(csv('age debt income grade n y'), { ...common, computed, where: 'age >= 18' }).model),
  );
  expectNear(model.terms, wanted.terms, 1e-9, 1);
  expectNear(
    judgedBy(model, csv('age debt income grade n y', prepared)).evaluation.scores,
    judgedBy(wanted, byHand).evaluation.scores,
    1e-9,
    1,
  );
});

describe('a saved model', () => {
  const { model, report } = fitOn(TEXT, {
    target: 'high',
    computed: [RATIO, HIGH],
    where: 'age >= 18',
    exclude: ['debt', 'y'],
  });

  test('needs only the sources, and scores the rows that the filter left out', () => {
    expect(columnsRead(model.recipe).map(({ name }) => name)).toEqual(['age', 'income', 'debt']);
    const [intercept, age, income, ratio] = estimates(model);
    const score = intercept + 12 * age + 50 * income + 2 * ratio;
    expectNear(scoredBy(model, 'Debt,age,income,ratio\n100,12,50,77').scores, [score], 1e-12);
    expectNear(predictRow(model, ['12', '50', '100']).probability, 1 / (1 + Math.exp(-score)), 1e-12);
    expect(() => scoredBy(model, 'age,income,ratio\n1,2,3')).toThrow('needs the column debt,');
  });

  test('says why a row has no probability', () => {
    expect(predictRow(model, ['30', '0', '100']).notes).toContain('ratio is missing (from debt "100" and income "0").');
    expect(predictRow(model, ['30', '50', 'lots']).notes[0]).toBe('debt is "lots", which is not a number.');
  });

  test("is tested by the target's sources, or by a column of its name", () => {
    const withTarget = ROWS.map((row) => ({ ...row, high: +(row.grade >= 7) }));
    const { rowsScored, evaluation } = judgedBy(model, TEXT);
    expect(rowsScored).toBe(297);
    expect(judgedBy(model, csv('age debt income high', withTarget)).evaluation.scores).toEqual(evaluation.scores);
    expect(() => judgedBy(model, csv('age debt income'))).toThrow('computed from: grade >= 7');
  });

  test('tells of its formulas in a hover and in Markdown', () => {
    expect(explainColumn(model, 'debt')[0]).toBe('debt acts through ratio = debt / income.');
    expect(explainColumn(model, 'grade')[0]).toContain('The target is computed from grade: high = grade >= 7.');
    expect(writeSummary({ model, report })).toMatch(/where age \\>= 18.*computed: ratio = debt \/ income/s);
  });

  test('is of the version that an earlier release refuses', () =>
    expect(JSON.parse(formatModel(model)).version).toBe(2));

  test.each([
    ['process.exit(1)', 'There is no function'],
    ['ratio + 1', 'from itself'],
    ['secret * 2', 'There is no column secret'],
    ['if(debt > 0, "a", "b")', 'does not give what its input needs'],
    [`${'('.repeat(300)}debt${')'.repeat(300)}`, 'operations deep'],
    ['debt + '.repeat(1e5), 'characters'],
  ])('is refused with a formula that is none, case %#', (formula, says) => {
    const stored = JSON.parse(formatModel(model));
    stored.recipe.formulas.computed[0].formula = formula;
    expect(() => parseModel(JSON.stringify(stored))).toThrow(new RegExp(`damaged.*${says}`));
  });

  test('holds no name of a person', () => {
    const people = ROWS.map((row, at) => ({ ...row, name: `${['Mr', 'Ms'][at % 2]} Person${at}` }));
    const { model } = fitOn(csv('name debt y', people), {
      computed: [{ name: 'title', formula: 'before(name, " ")' }],
    });
    expect(names(model)).toEqual(['debt', 'title']);
    expect(formatModel(model)).not.toContain('Person');
  });
});

describe('leaks', () => {
  const computed = [
    { name: 'scaled', formula: 'grade * 10' },
    { name: 'high', formula: 'scaled >= 70' },
    { name: 'root', formula: 'sqrt(grade)' },
  ];

  test('what the target is made from is left out, and so is what else is made from that', () => {
    const { model, report } = fitOn(TEXT, { target: 'high', computed });
    expect(names(model)).toEqual(['age', 'debt', 'income', 'y']);
    expect(found(report, 'leak').flatMap(({ columns }) => columns)).toEqual(['grade', 'scaled', 'root']);
  });

  test('a column that is made from the target is left out, or is a warning if it is asked for', () => {
    const computed = [{ name: 'mixed', formula: 'debt + y' }];
    expect(names(fitOn(TEXT, { computed }).model)).not.toContain('mixed');
    expect(found(fitOn(TEXT, { computed, features: ['mixed'] }).report, 'leak')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('mixed is computed from y, which is the target') },
    ]);
  });
});

describe('findings', () => {
  test('are marked on the source cells', () => {
    const { report } = fitOn(TEXT, { computed: [RATIO], features: ['ratio'] });
    expect(found(report, 'formula')[0].places).toMatchObject([{ line: 8, field: 1 }]);
    expect(found(report, 'dropped-rows')[0].places).toMatchObject([
      { line: 8, field: 1 },
      { line: 10, field: 2 },
    ]);
  });

  test('count the rows that the filter left out, and mark none of them', () => {
    const { report } = fitOn(TEXT, { computed: [RATIO], features: ['ratio'], where: 'income > 0' });
    expect(found(report, 'formula')).toEqual([]);
    expect(found(report, 'dropped-rows')).toMatchObject([{ message: expect.stringMatching(/^2 rows.*For 1 of them/) }]);
  });

  test('doubt a text that no row has, and an order of day and month that no date shows', () => {
    const rows = ROWS.map((row) => ({ ...row, on: `0${1 + (row.debt % 9)}/0${1 + (row.n % 9)}/2024` }));
    const options = { computed: [{ name: 'm', formula: 'month(on)' }], where: 'town != "Bth"' };
    const [slip, order] = found(fitOn(csv('town on y', rows), options).report, 'formula');
    expect(slip.message).toContain('Did you mean "Bath"?');
    const { model } = fitOn(
      csv('town on y', rows),
      applyChange(parseOptions({ ...options, target: 'y' }), order.fixes[0].change),
    );
    expect(model.recipe.inputs.at(-1)).toMatchObject({ name: 'm', maximum: 9 });
    expect(predictRow(model, ['Ayr', '03/04/2024']).contributions).toContainEqual(
      expect.objectContaining({ name: 'm', value: '4' }),
    );
  });
});

describe('refusals', () => {
  test.each([
    [{ computed: [{ name: 'age', formula: 'age / 10' }] }, 'The file already has a column age'],
    [{ computed: [RATIO, RATIO] }, 'Two computed columns are named ratio'],
    [{ computed: [{ name: 'r', formula: 'debt / incme' }] }, 'r has a fault at character 8 (incme)'],
    [{ where: 'age >' }, 'The row filter has a fault at its end'],
    [{ where: 'age > 500' }, '300 rows were dropped for failing the row filter'],
  ])('%j is refused, with a fix', (given, says) => {
    const { message, fixes } = refusalOf(TEXT, given);
    expect(message).toContain(says);
    expect(fitOn(TEXT, applyChange(parseOptions({ target: 'y', ...given }), fixes.at(-1).change)).model.converged).toBe(
      true,
    );
  });

  test('a filter may leave a target of many numbers with a few', () => {
    expect(
      fitOn(TEXT, { target: 'age', where: 'age in (20, 21)', features: ['debt'] }).model.target.classes,
    ).toHaveLength(2);
  });
});

describe('offers', () => {
  const after = (text, options, { change }) =>
    fitOn(text, applyChange(parseOptions({ target: 'y', ...options }), change));

  test('a measurement is cut near its median', () => {
    const [fix] = refusalOf(TEXT, { target: 'grade' }).fixes;
    expect(fix.title).toBe('Predict whether grade is at least 5');
    const { model } = after(TEXT, { target: 'grade' }, fix);
    expect(names(model)).not.toContain('grade');
    expect(model.target.counts[1]).toBe(
      ROWS.filter(({ grade, age, income }) => grade >= 5 && age && income !== '').length,
    );
  });

  test('a date has its parts', () => {
    const text = csv('debt seen y');
    const [{ fixes }] = found(fitOn(text).report, 'date');
    const { model, report } = after(text, {}, fixes[2]);
    expect(model.recipe.inputs[1]).toMatchObject({ name: 'seen weekday', levels: Array.from('1234567') });
    expect(found(report, 'date')[0].fixes.map(({ title }) => title)).not.toContain(fixes[2].title);
  });

  test('rare levels are pooled, and so is a new one', () => {
    const text = csv('debt town y');
    const { model, report } = after(text, {}, found(fitOn(text, { penalty: 'none' }).report, 'rare-level')[0].fixes[1]);
    expect(model.recipe.inputs[1]).toMatchObject({ name: 'town pooled', levels: ['Ayr', 'Bath', 'Cork', 'Other'] });
    expect(found(report, 'rare-level')).toEqual([]);
    const [rare, unseen] = scoredBy(model, 'debt,town\n5,Hamlet 1\n5,Derry').scores;
    expect([Number.isFinite(rare), unseen]).toEqual([true, rare]);
  });
});

describe('changes', () => {
  const options = parseOptions({
    target: 'y',
    computed: [RATIO, { name: 'twice', formula: '2 * (ratio) + `ratio`' }],
    where: 'ratio < 9',
    derived: [{ kind: 'log', column: 'ratio' }],
  });
  const named = (change) => runName({ options, hash: '' }, { options: applyChange(options, change), hash: '' });

  test('a new name reaches every option and formula', () => {
    expect(applyChange(options, { kind: 'compute', ...RATIO, name: 'debt share', replaces: 'ratio' })).toMatchObject({
      computed: [{ name: 'debt share' }, { formula: '2 * (`debt share`) + `debt share`' }],
      where: '`debt share` < 9',
      derived: [{ column: 'debt share' }],
    });
  });

  test('a column that is removed takes its settings with it', () => {
    const removed = applyChange({ ...options, target: 'ratio' }, { kind: 'removeComputed', name: 'ratio' });
    expect([removed.target, removed.derived, removed.computed.length]).toEqual(['ratio', [], 1]);
    const gone = applyChange(parseOptions({ target: 'high', computed: [HIGH] }), {
      kind: 'removeComputed',
      name: 'high',
    });
    expect(refusalOf(TEXT, gone).message).toContain('There is no column "high" to be the target');
  });

  test('name their runs', () => {
    expect(named({ kind: 'compute', ...HIGH })).toBe('With high = grade >= 7');
    expect(named({ kind: 'compute', name: 'ratio', formula: 'debt / age' })).toBe('With ratio = debt / age');
    expect(named({ kind: 'set', options: { where: 'age > 5' } })).toBe('Where age > 5');
    expect(named({ kind: 'set', options: { where: null } })).toBe('No row filter');
  });
});

const place = scratch();

test('the command line has flags for them', () => {
  const data = place('data.csv', TEXT);
  const flags = ['--computed', 'debt share=debt / income', '--computed', 'high = grade >= 7', '--where', 'age >= 18'];
  const { terms, rowsUsed } = cliJson(['train', data, '--target', 'High', '--features', 'debt share', ...flags]);
  const { model } = fitOn(TEXT, { target: 'high', computed: [RATIO, HIGH], where: 'age >= 18', features: ['ratio'] });
  expectNear([rowsUsed, ...estimates({ terms })], [model.data.rowsUsed, ...estimates(model)], 1e-9);
  expect(cli(['train', data, '--target', 'y', '--computed', 'grade >= 7'])).toMatchObject({
    stderr: expect.stringContaining('needs a name and a formula'),
  });
});
