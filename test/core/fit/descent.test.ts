// Gradient descent by the book, step by step, against NumPy.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { runName } from '../../../src/core/runs/name';
import { csvOf } from '../../support/csv';
import { field, findingsOf } from '../../support/simulated';
import { expectNear, fitOn, fixture, trainOn } from '../../support/trained';

const expected = JSON.parse(fixture('descent/expected.json'));
const sample = (name) => readFileSync(`media/samples/${name}.csv`);
const UNSCALED = { target: 'admitted', solver: 'gd', scaling: 'none' };
const exams = (options) => fitOn(sample('exams'), { ...UNSCALED, ...options });

test.each(Object.entries(expected.cases))('%s takes the same steps', (_, wanted) => {
  const { model, ask, fit } = fitOn(sample(wanted.sample), wanted.options);
  const { steps, standardised } = ask('solverSteps');
  expect(steps).toHaveLength(wanted.options.maxIterations + 1);
  for (const step of wanted.steps) expectNear(steps[step.iteration], step, 1e-9, 1e-5);
  if (!standardised && fit.outcome !== 'diverged' && !wanted.options.ordinal)
    expectNear(field(model, 'estimate'), wanted.steps.at(-1).coefficients, 1e-9, 1e-5);
});

test('a term that is all but another is followed as it stands', () => {
  const columns = { a: (i) => Math.sin(i), b: (i) => Math.sin(i) + 1e-6 * Math.cos(3 * i), y: (i) => +(i % 3 === 0) };
  const options = { ...UNSCALED, target: 'y', start: [0.1, 2, -1], learningRate: 0.5, maxIterations: 1 };
  const { model, fit } = fitOn(csvOf(columns, 60), options);
  expect(fit.regressors.rebasing).toHaveLength(1);
  const theta = [...options.start];
  for (let i = 0; i < 60; i++) {
    const x = [1, columns.a(i), columns.b(i)];
    const miss = 1 / (1 + Math.exp(-(0.1 + 2 * x[1] - x[2]))) - columns.y(i);
    x.forEach((value, j) => (theta[j] -= (0.5 * miss * value) / 60));
  }
  expectNear(field(model, 'estimate'), theta, 1e-9);
});

test("without scaling, a ridge is on the file's units, in the fit and in its loss curve", () => {
  const options = {
    ...expected.cases['27 products with a ridge'].options,
    learningRate: undefined,
    maxIterations: undefined,
  };
  const { model, report } = trainOn(sample('chips'), options);
  expectNear(field(model, 'estimate'), expected.chips, 1e-5, 1);
  expectNear(report.trace.points.at(-1).loss, report.trace.optimum.loss, 1e-8);
});

test('a column of tiny values is not taken to have converged', () => {
  const text = csvOf({ x: (i) => ((i % 10) - 4.5) * 1e-11, y: (i) => +((i % 10) + (i % 3) * 2 > 6) }, 60);
  const { model } = fitOn(text, { ...UNSCALED, target: 'y', learningRate: 1, maxIterations: 500 });
  expect(model.converged).toBe(false);
});

test('a start of the wrong length is refused with the names of the coefficients', () => {
  expect(() => exams({ start: [1, 2] })).toThrow('has 2 numbers, but the model has 3 coefficients: (Intercept), exam1');
  expect(() => exams({ start: [1e308] })).toThrow('no loss');
  expect(exams({ start: [1, 2], solver: 'auto' }).model.converged).toBe(true);
});

test('a fold that lacks a level takes the start of the terms that it has', () => {
  const text = csvOf({ site: (i) => (i === 0 ? 'b' : 'ac'[i % 2]), y: (i) => +(i % 3 === 0) }, 40);
  const options = { ...UNSCALED, target: 'y', penalty: 'l2', lambda: 0.1, start: [0, 5, 1], maxIterations: 3 };
  expect(trainOn(text, options).model.validation.folds).toBe(5);
});

test('a descent that crawls offers to standardise, which settles it', () => {
  const run = exams({ learningRate: 0.001, maxIterations: 400 });
  const fix = findingsOf(run, 'no-convergence')[0].fixes.find(({ title }) => title === 'Standardise the terms');
  const { model } = fitOn(sample('exams'), applyChange(run.options, fix.change));
  expectNear(field(model, 'estimate'), expected.exams, 1e-6);
});

test('each scaling is shown at the highest rate at which its loss always falls', () => {
  expectNear(exams({ solver: 'auto' }).ask('scaling'), expected.scaling, 1e-9);
});

test('a run is named after its scaling and its start', () => {
  const [plain, own] = [{ solver: 'gd' }, { solver: 'gd', scaling: 'none', start: [-24, 0.2, 0.2] }].map((options) => ({
    options: parseOptions(options),
    hash: '',
  }));
  expect(runName(plain, own)).toBe('Unscaled terms, start at -24, 0.2, 0.2');
  expect(runName(own, plain)).toBe('Standardised terms, start at 0');
});
