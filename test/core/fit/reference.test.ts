import { expect, test } from 'vitest';
import { expectNear, fixture, trainOn } from '../../support/trained';

const r = JSON.parse(fixture('fit/expected.json'));
const fitted = (name, options = {}) => trainOn(fixture(`fit/${name}.csv`), { folds: 0, ...options });
const field = ({ terms }, name) => terms.map((term) => term[name]);

test("maximum likelihood gives glm's table and statistics", () => {
  const { model } = fitted('two');
  for (const name of ['estimate', 'standardError', 'pValue']) expectNear(field(model, name), r.glm[name], 1e-6);
  expectNear(
    Object.keys(r.statistics).map((name) => model.fit[name]),
    Object.values(r.statistics),
    1e-10,
  );
});

test('profile intervals and likelihood-ratio p-values equal those found by refitting in R', () => {
  const { model } = fitted('two', { intervals: 'profile' });
  expectNear(field(model, 'interval'), r.profile.interval, 1e-5);
  expectNear(field(model, 'pValue'), r.profile.pValue, 1e-6);
});

test("balanced class weights give glm's weighted estimates, and no inference", () => {
  const { model, report } = fitted('two', { classWeights: 'balanced' });
  expectNear(field(model, 'estimate'), r.balanced, 1e-7);
  expect(new Set(field(model, 'pValue'))).toEqual(new Set([null]));
  expect(report.noInference).toMatch(/Class weights/);
});

test.each(['l1', 'l2', 'elasticnet'])("%s gives glmnet's estimates, with its exact zeros", (penalty) => {
  const { model } = fitted('two', { penalty, lambda: 0.02 });
  expectNear(field(model, 'estimate'), r[penalty], 1e-6);
  expect(model.covariance).toBeNull();
});

test("softmax gives R's estimates and standard errors", () => {
  const { model } = fitted('three');
  for (const name of ['estimate', 'standardError']) expectNear(field(model, name), r.softmax[name], 1e-6);
  expect(new Set(field(model, 'class'))).toEqual(new Set(['v', 'w']));
});

test.each(['l1', 'l2'])("softmax under %s gives glmnet's log-odds", (penalty) => {
  expectNear(field(fitted('three', { penalty, lambda: 0.02 }).model, 'estimate'), r.softmax[penalty], 1e-5);
});

test("on separated data Firth's method takes over, with logistf's figures", () => {
  const { model } = fitted('separated');
  expect(model).toMatchObject({ method: 'firth', converged: true, intervals: 'profile' });
  expectNear(field(model, 'estimate'), r.firth.estimate, 1e-7);
  expectNear(field(model, 'interval').slice(1), r.firth.interval, 1e-5);
  expectNear(field(model, 'pValue').slice(1), r.firth.pValue, 1e-6);
});

test.each(['auto', 'lbfgs', 'gd'])('without a penalty, separated data does not converge under %s', (solver) => {
  const { model } = fitted('separated', { penalty: 'none', solver });
  expect(model.converged).toBe(false);
  expect(field(model, 'estimate').every(Number.isFinite)).toBe(true);
  expect(new Set(field(model, 'pValue'))).toEqual(new Set([null]));
});

test('a far-out value is no separation, and does not stop the fit early', () => {
  const { model } = fitted('far');
  expect(model).toMatchObject({ method: 'ml', converged: true });
  expectNear(field(model, 'estimate'), r.far, 1e-7);
});

test("the L1 path is glmnet's", () => {
  const { path } = fitted('two', { penalty: 'l1' }).report;
  const names = ['a', 'b', 'c', 'd', 'g=q', 'g=r', 'g=s'];
  const slopes = path.lambdas.map((_, i) =>
    names.map((name) => path.terms.find((t) => t.name === name).coefficients[i]),
  );
  expect(slopes.length).toBeGreaterThan(40);
  expectNear(path.lambdas, r.path.lambdas.slice(0, slopes.length), 1e-8);
  expectNear(slopes, r.path.slopes.slice(0, slopes.length), 1e-4, 1);
});
