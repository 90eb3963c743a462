// What the penalty `auto` chooses, and that the folds and the checks follow the same plan.
import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { checkColumns } from '../../../src/core/findings/without-fit';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

/** A table of the columns x0, x1 and so on, and a target y that depends on a row's cells. */
function tableText(rows, columns, cell, label) {
  const next = random(7);
  const cells = Array.from({ length: rows }, () => Array.from({ length: columns }, (_, j) => cell(next, j)));
  const makers = Array.from({ length: columns }, (_, j) => [`x${j}`, (row) => cells[row][j]]);
  return csvOf({ ...Object.fromEntries(makers), y: (row) => label(cells[row], next) }, rows);
}
const number = (next) => Number((2 * next() - 1).toFixed(3));
const sum = (cells) => cells.reduce((a, b) => a + b);
const coin = (score, next) => Number(next() < sigmoid(score));
const finding = ({ findings }, code) => findings.find((one) => one.code === code);

test.each([
  [50, 'firth'],
  [51, 'l2'],
])('%i columns that separate the classes together take %s', (columns, method) => {
  const { model, report } = trainOn(
    tableText(400, columns, number, (cells) => Number(sum(cells) > 0)),
    { intervals: 'wald' },
  );
  expect(model).toMatchObject({ method, converged: true });
  expect(finding(report, 'separation').message).toMatch(/together separate the classes completely/);
});

test('hundreds of columns on few rows take a ridge that beats the intercept', () => {
  const { model, report } = trainOn(tableText(600, 400, number, (cells, next) => coin(sum(cells) / 5, next)));
  expect(model.method).toBe('l2');
  expect(model.validation.logLoss).toBeLessThan(0.95 * model.validation.baselineLogLoss);
  expect(finding(report, 'separation').message).toMatch(/a ridge penalty was used/);
});

test('one small class that can be told from many others is separation', () => {
  const label = (cells, next) => (cells[0] + cells[1] + cells[2] > 2.2 ? 'rare' : `k${Math.floor(30 * next())}`);
  const { model, report } = trainOn(tableText(3000, 12, number, label), { folds: 0 });
  expect(model).toMatchObject({ method: 'l2', converged: true });
  expect(finding(report, 'separation').columns.toSorted()).toEqual(['x0', 'x1', 'x2']);
});

test('the ridge that auto chooses shrinks rare levels more than the one that is asked for', () => {
  const site = (next) => Math.floor(200 * next() ** 3);
  const text = tableText(
    3000,
    1,
    (next) => `s${site(next)}`,
    ([cell], next) => coin(cell.slice(1) % 2 ? 1 : -1, next),
  );
  const [auto, asked] = ['auto', 'l2'].map((penalty) => trainOn(text, { penalty }).model);
  expect(auto.method).toBe('l2');
  expect(auto.validation.logLoss).toBeLessThan(asked.validation.logLoss);
});

test('columns that are mostly 0 give the same fit whether or not they are packed', () => {
  const text = tableText(
    2500,
    60,
    (next) => Number(next() < 0.04),
    (cells, next) => coin(sum(cells.slice(0, 20)) - 1, next),
  );
  const packed = trainOn(text);
  // Columns of 0 and 2 are not packed, and have half the coefficients.
  const plain = trainOn(text.replace(/(?<=^|,)1(?=,)/gm, '2'));
  expect([packed, plain].map(({ fit }) => fit.problem.matrix.slots !== undefined)).toEqual([true, false]);
  for (const name of ['estimate', 'standardError']) {
    const [ours, halves] = [packed, plain].map(({ model }) => model.terms.slice(1).map((term) => term[name]));
    expectNear(
      ours,
      halves.map((value) => 2 * value),
      1e-5,
      0.1,
    );
  }
  expect(packed.model.validation.logLoss).toBeCloseTo(plain.model.validation.logLoss, 4);
});

test.each([
  ['too many terms', {}, 'Use a ridge (L2) penalty'],
  ['too weak a penalty', { penalty: 'l2', lambda: 1e-6 }, 'Choose the strength by cross-validation'],
])('a model that is worse than the intercept for %s says so, and its fix mends that', (_, options, title) => {
  const text = tableText(200, 45, number, (cells, next) => coin(sum(cells.slice(0, 20)) / 2.5, next));
  const { model, report } = trainOn(text, options);
  const { severity, fixes } = finding(report, 'worse-than-intercept');
  expect([severity, fixes[0].title]).toEqual(['warning', title]);
  expect(
    finding(trainOn(text, applyChange(model.options, fixes[0].change)).report, 'worse-than-intercept'),
  ).toBeUndefined();
});

const two = fixture('fit/two.csv');

test("held-out scores are those of the user's own solver, also where a path chose the strength", () => {
  const { model } = trainOn(two, { penalty: 'l2', solver: 'gd', learningRate: 1e6, maxIterations: 30 });
  expect(model.terms.every(({ estimate }) => estimate === 0)).toBe(true);
  expect(model.validation).toMatchObject({ auc: 0.5, logLoss: expect.closeTo(Math.LN2, 12) });
});

test('Compare solvers ignores a learning rate that the chosen solver does not take', () => {
  const trained = trainOn(two, { solver: 'lbfgs', learningRate: 1e6 });
  const [trace] = analyse(team, trained, trained.model.options, { kind: 'traces', solvers: ['gd'] });
  expect(trace.outcome).toBe('converged');
});

test('a run at a given strength has a path on request, the same as cross-validation finds', () => {
  const trained = trainOn(two, { penalty: 'l1', lambda: 0.01 });
  expect(analyse(team, trained, trained.model.options, { kind: 'path' })).toEqual(
    trainOn(two, { penalty: 'l1' }).report.path,
  );
});

test('with weights that add up to 1, checking and training both count rows', () => {
  const text = two
    .trim()
    .split('\n')
    .map((line, i) => `${line},${i ? line.split(',')[0] : 'twin'},${i ? 1 / 400 : 'w'}`)
    .join('\n');
  const options = { target: 'y', weights: 'w', weightKind: 'frequency', folds: 0 };
  const said = (findings) => findings.map(({ message }) => message);
  const checked = checkColumns(team, tableOf(text), parseOptions(options));
  expect(said(checked)).toEqual(said(trainOn(text, options).report.findings));
  expect(said(checked)).toContain('twin = a, so twin was left out as redundant.');
  expect(checked.map(({ code }) => code)).not.toContain('few-events');
});

test('Check Columns never offers to leave out the likely target', () => {
  const text = csvOf(
    { size: (row) => (row * 7) % 31, refund: (row) => (row % 3 ? 0 : 50), churned: (row) => (row % 3 ? 0 : 1) },
    90,
  );
  const titles = checkColumns(team, tableOf(text), parseOptions({})).flatMap(({ fixes }) =>
    fixes.map(({ title }) => title),
  );
  expect(titles).toEqual(['Leave out refund']);
});

test("profile intervals that were not asked for give way to Wald's by the work that they would take", () => {
  const text = tableText(20_000, 20, number, (cells) => Number(cells[0] > 0.5));
  const { model, report } = trainOn(text, { folds: 0 });
  expect(model).toMatchObject({ method: 'firth', converged: true, intervals: 'wald' });
  expect(finding(report, 'skipped').fixes[0].title).toBe('Compute profile intervals');
});
