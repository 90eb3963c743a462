import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { predictRow } from '../../../src/core/prediction/row';
import { field, findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

const r = JSON.parse(fixture('collection/expected.json'));
const visits = fixture('collection/visits.csv');
const GRADES = ['none', 'mild', 'moderate', 'severe'];
const PLAIN = { target: 'grade', ordinal: GRADES, features: ['age', 'dose', 'arm'], group: false };
const fitted = (options = {}) => trainOn(visits, { ...PLAIN, ...options });
const ask = (trained, request) => analyse(team, trained, trained.model.options, request);

test("ordered classes give clm's cuts, slopes, standard errors and likelihood", () => {
  const { model } = fitted();
  expect(field(model, 'name')).toEqual([
    'none|mild',
    'mild|moderate',
    'moderate|severe',
    'age',
    'dose',
    'arm=b',
    'arm=c',
  ]);
  for (const name of ['estimate', 'standardError']) expectNear(field(model, name), r.ordinal[name], 1e-6);
  expectNear([model.fit.logLikelihood, model.fit.aic], [r.ordinal.logLikelihood, r.ordinal.aic], 1e-10);
  expect(model.validation.logLoss).toBeLessThan(model.validation.baselineLogLoss);
  expectNear(field(fitted({ group: 'patient_id' }).model, 'standardError'), r.ordinal.clustered, 1e-6);
});

test("so do their tests of columns, profile intervals, marginal effects and one row's prediction", () => {
  const trained = fitted({ intervals: 'profile' });
  expectNear(
    ask(trained, { kind: 'columnTests' }).map(({ chiSquared }) => chiSquared),
    r.ordinal.columnTests,
    1e-6,
  );
  expectNear(field(trained.model, 'interval').slice(3), r.ordinal.profile, 1e-4, 0.1);

  const dose = ask(trained, { kind: 'marginalEffects' }).filter(({ name }) => name === 'dose');
  expectNear(
    dose.map(({ effect }) => effect),
    r.ordinal.doseEffect,
    1e-5,
  );
  expectNear(
    dose.map(({ standardError }) => standardError),
    r.ordinal.doseError,
    1e-4,
  );

  const { probabilities, label, interval } = predictRow(trained.model, ['61', '-0.4', 'b']);
  expectNear(probabilities, r.ordinal.probabilities, 1e-7);
  expectNear(
    interval,
    [r.ordinal.lower, r.ordinal.upper].map((ends) => ends[GRADES.indexOf(label)]),
    1e-5,
  );
});

test.each(['auto', 'newton-cg', 'lbfgs', 'gd', 'sag', 'sgd'])(
  '%s reaches the same fit, plain and under ridge',
  (solver) => {
    const tolerance = solver === 'sgd' ? 0.01 : 1e-6;
    const [plain, ridge] = [{}, { penalty: 'l2', lambda: 0.05 }].map(
      (options) => fitted({ solver, folds: 0, ...(solver === 'sgd' && { tolerance: 2e-4 }), ...options }).model,
    );
    expect([plain.converged, ridge.converged]).toEqual([true, true]);
    expectNear(field(plain, 'estimate'), r.ordinal.estimate, tolerance, 1);
    expectNear(field(ridge, 'estimate'), r.ordinal.ridge, tolerance, 1);
  },
);

test('the lasso path starts with no slopes, counts each once, and scores the folds by its own loss', () => {
  const trained = fitted({ penalty: 'l1' });
  const { path, trace } = trained.report;
  expect([path.nonZero[0], path.nonZero.at(-1), path.terms.length]).toEqual([0, 4, 4]);
  expect(trained.model.validation.logLoss).toBeCloseTo(path.heldOutLoss[path.best], 10);
  expect(trace.points.at(-1).loss).toBeCloseTo(trace.optimum.loss, 6);
  expect(ask(trained, { kind: 'baselines' })).toHaveLength(4);
  expect(ask(trained, { kind: 'rows', order: 'worst', offset: 0, count: 1 }).rows[0]).toSatisfy(
    ({ actual, predicted }) => actual !== predicted,
  );
});

test('a finding offers the order of a known scale, and its fix gives this model', () => {
  const unordered = fitted({ ordinal: undefined });
  const [{ fixes }] = findingsOf(unordered, 'ordered');
  expect(applyChange(unordered.model.options, fixes[0].change).ordinal).toEqual(GRADES);
});

test.each([
  [{ ordinal: ['none', 'mild', 'severe'] }, /is "moderate" on line \d+, which is not in the order/],
  [{ ordinal: [] }, /order of the classes is empty/],
  [{ ordinal: [...GRADES, 'Mild'] }, /names mild twice/],
  [{ penalty: 'firth' }, /Firth's method takes two classes/],
  [{ positive: 'severe' }, /both an order of classes and an event class/],
  [{ prevalence: 0.1 }, /needs two classes/],
])('%o is refused', (options, message) => expect(() => fitted(options)).toThrow(message));

const graded = (rows, record) => {
  const next = random(6);
  const logistic = () => -Math.log(1 / next() - 1);
  return trainOn(
    tableFrom(rows, (row) => record(row, normalOf(next)(), logistic())),
    { ordinal: true },
  );
};
const gradeOf = (score) => [-1, 0.5, 2].filter((cut) => score > cut).length;

test('unequal odds are a finding that offers softmax, and equal odds are none', () => {
  const unequal = graded(1500, (_, x, noise) => ({ x, y: gradeOf(x + noise * (x > 0 ? 3 : 0.7)) }));
  expect(findingsOf(unequal, 'unequal-odds')).toMatchObject([
    { columns: ['x'], fixes: [{ change: { options: { ordinal: null } } }] },
  ]);
  expect(graded(20_000, (_, x, noise) => ({ x, y: gradeOf(x + noise) })).report.findings).toEqual([]);
});

test.each([
  [
    'a level of only the top class',
    'l2',
    (row, x, noise) => ({ x, g: row < 5 ? 'rare' : 'ab'[row % 2], y: row < 5 ? 3 : gradeOf(x + noise) }),
  ],
  [
    'a level of only a middle class',
    'ml',
    (row, x, noise) => ({ x, g: row < 5 ? 'rare' : 'ab'[row % 2], y: row < 5 ? 1 : gradeOf(x + noise) }),
  ],
  ['a number that orders every class', 'l2', (_, x) => ({ x, y: gradeOf(2 * x) })],
])('with %s the method is %s', (_, method, record) => {
  const trained = graded(300, record);
  expect(trained.model).toMatchObject({ method, converged: true });
  expect(findingsOf(trained, 'separation')).toHaveLength(method === 'ml' ? 0 : 1);
});
