import { expect, test } from 'vitest';
import { analyse } from '../../src/core/analyses/analyse';
import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { parseOptions } from '../../src/core/options/parse';
import { modelSchema } from '../../src/core/results/model';
import { team } from '../support/team';
import { expectNear, fixture, trainOn } from '../support/trained';

const two = fixture('fit/two.csv');
const csv = (header, rows, row) => [header.join(), ...Array.from({ length: rows }, (_, i) => row(i).join())].join('\n');

function noise(seed, rows, columns) {
  const next = random(seed);
  const names = Array.from({ length: columns }, (_, j) => `x${j}`);
  return csv([...names, 'y'], rows, (i) => [...names.map(() => next().toFixed(4)), i % 2]);
}

test.each([{}, { penalty: 'l1', lambda: 0.01 }, { penalty: 'firth' }])(
  'a held-out score is that of a model trained on the other folds alone, with %o',
  (options) => {
    const { folds, predictions } = trainOn(two, options);
    const [header, ...lines] = two.trim().split('\n');
    const alone = trainOn([header, ...Array.from(folds[0].training.rows, (row) => lines[row])].join('\n'), {
      ...options,
      folds: 0,
    });
    const b = alone.model.terms.map((term) => term.estimate);
    const expected = Array.from(folds[0].heldOut.rows, (row) => {
      const cells = lines[row].split(',');
      const level = ['"q"', '"r"', '"s"'].indexOf(cells[4]);
      return cells
        .slice(0, 4)
        .reduce((z, cell, j) => z + b[j + 1] * Number(cell), b[0] + (level < 0 ? 0 : b[5 + level]));
    });
    expectNear(predictions.scores.subarray(0, expected.length), expected, 1e-5, 1);
  },
);

test('folds are stratified, seeded, and hold each row out once', () => {
  const { folds, selection } = trainOn(two);
  const events = folds.map(({ heldOut }) => heldOut.rows.filter((row) => selection.target.labels[row] === 1).length);
  expect(Math.max(...events) - Math.min(...events)).toBeLessThanOrEqual(1);
  expect(folds.flatMap(({ heldOut }) => [...heldOut.rows]).sort((a, b) => a - b)).toEqual([...selection.sample.rows]);
  for (const { training, heldOut } of folds) expect(new Set([...training.rows, ...heldOut.rows]).size).toBe(400);
  expect(trainOn(two).folds).toEqual(folds);
  expect(trainOn(two, { seed: 2 }).folds).not.toEqual(folds);
});

test("a weighted row's count is dealt across the folds", () => {
  const { folds } = trainOn('g,n,y\na,12,0\na,7,1\nb,3,0\nb,20.5,1\n', { weights: 'n', weightKind: 'frequency' });
  const shares = (row) => folds.map(({ heldOut }) => heldOut.weights[heldOut.rows.indexOf(row)] ?? 0);
  expect(shares(0).toSorted((a, b) => a - b)).toEqual([2, 2, 2, 3, 3]);
  expect(shares(3).reduce((a, b) => a + b)).toBe(20.5);
  for (const { training, heldOut } of folds) expect(training.total + heldOut.total).toBe(42.5);
});

test("a level that a fold never saw gets the column's average effect", () => {
  const text = csv(['g', 'y'], 201, (i) =>
    i === 200 ? ['c', 1] : [i < 100 ? 'a' : 'b', Number(i % 10 < (i < 100 ? 2 : 7))],
  );
  const { folds, predictions } = trainOn(text, { penalty: 'l2', lambda: 0.01 });
  const { training, heldOut } = folds.find((fold) => fold.heldOut.rows.includes(200));
  const score = (row) => predictions.scores[predictions.rows.indexOf(row)];
  const share = training.rows.filter((row) => row >= 100).length / training.total;
  expect(score(200)).toBeCloseTo((1 - share) * score(heldOut.rows[0]) + share * score(heldOut.rows.at(-2)), 10);
});

test('too few events give fewer folds, or a reason, and always the coefficients', () => {
  const withEvents = (events) => trainOn(csv(['x', 'y'], 60, (i) => [(i * 37) % 11, Number(i > 4 && i <= 4 + events)]));
  expect(withEvents(3).model.validation.folds).toBe(3);
  const { model, report } = withEvents(1);
  expect(model).toMatchObject({ validation: null, terms: { length: 2 } });
  expect(report.noValidation).toMatch(/Only one row has y = 1/);
});

test.each([
  ['as it is', 300, 40, {}],
  ['with bins', 300, 15, { derived: Array.from({ length: 15 }, (_, j) => ({ kind: 'bins', column: `x${j}` })) }],
  ['with a nested lasso', 100, 150, { penalty: 'l1', nested: true }],
  ['with a nested ridge', 80, 500, { nested: true }],
])('on pure noise the held-out AUC is about one half, %s', (_, rows, columns, options) => {
  const runs = [1, 2, 3, 4].map((seed) => trainOn(noise(seed, rows, columns), options).model.validation);
  expect(Math.abs(runs.reduce((sum, { auc }) => sum + auc, 0) / runs.length - 0.5)).toBeLessThan(0.07);
  expect(runs.some(({ optimistic }) => optimistic)).toBe(false);
});

test('cross-validation picks the lowest held-out loss, or the strongest penalty within a standard error of it', () => {
  const { model, report } = trainOn(two, { penalty: 'l1' });
  const { lambdas, heldOutLoss, standardError, best, oneStandardError } = report.path;
  expect(model.lambda).toBe(lambdas[heldOutLoss.indexOf(Math.min(...heldOutLoss))]);
  expect(model.validation).toMatchObject({ optimistic: true, logLoss: expect.closeTo(heldOutLoss[best], 12) });
  expect(heldOutLoss[oneStandardError - 1]).toBeGreaterThan(heldOutLoss[best] + standardError[best]);
  expect(trainOn(two, { penalty: 'l1', lambda: '1se' }).model.lambda).toBe(lambdas[oneStandardError]);
});

test('auto falls back on ridge where Firth does not serve, and "none" is refused with both counts', () => {
  const separatedClasses = csv(['x', 'y'], 60, (i) => [i + 0.5, 'abc'[Math.floor(i / 20)]]);
  expect(trainOn(separatedClasses).fit).toMatchObject({
    plan: { method: 'l2', reason: 'separation' },
    outcome: 'converged',
  });
  expect(trainOn(noise(1, 20, 35)).fit).toMatchObject({ plan: { method: 'l2', reason: 'wide' }, outcome: 'converged' });
  expect(() => trainOn(noise(1, 20, 35), { penalty: 'none' })).toThrow(/36 terms and only 20 rows/);
});

test('thousands of levels train under ridge without a Hessian, and rare levels shrink most', () => {
  const next = random(3);
  const text = csv(['site', 'y'], 30_000, () => {
    const site = Math.floor(4000 * next() ** 3);
    return [`s${site}`, Number(next() < sigmoid(site % 2 ? 1 : -1))];
  });
  const { fit, model } = trainOn(text);
  expect(fit).toMatchObject({ plan: { method: 'l2', reason: 'large' }, solver: 'lbfgs', outcome: 'converged' });
  const size = (from, to) => {
    const terms = model.terms.filter(
      ({ level }) => level && Number(level.slice(1)) >= from && Number(level.slice(1)) < to,
    );
    return terms.reduce((sum, { estimate }) => sum + Math.abs(estimate), 0) / terms.length;
  };
  expect(size(1, 20)).toBeGreaterThan(0.8);
  expect(size(3000, 4000)).toBeLessThan(0.5);
});

test("loss curves start from zero and end at the optimum, and every solver's can be laid over them", () => {
  const trained = trainOn(two);
  const solvers = ['newton', 'newton-cg', 'lbfgs', 'gd', 'sgd', 'sag'];
  const traces = analyse(team, trained, trained.model.options, { kind: 'traces', solvers });
  expect(traces.map(({ solver }) => solver)).toEqual(solvers);
  for (const { solver, points, optimum, outcome } of [trained.report.trace, ...traces]) {
    expect(points[0]).toMatchObject({
      iteration: 0,
      loss: expect.closeTo(Math.LN2, 12),
      heldOutLoss: expect.closeTo(Math.LN2, 12),
    });
    expect(points.at(-1).loss).toBeCloseTo(optimum.loss, solver === 'sgd' ? 4 : 8);
    expect(outcome).toBe('converged');
  }
});

test.each(['two', 'three', 'separated'])(
  'the result on %s.csv is plain data, and its model fits the schema',
  (name) => {
    const { result } = trainOn(fixture(`fit/${name}.csv`));
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(modelSchema.parse(result.model)).toEqual(result.model);
  },
);

test('an unknown or invalid option is refused by name', () => {
  expect(() => parseOptions({ lamda: 1 })).toThrow('Unknown option "lamda".');
  expect(() => parseOptions({ folds: 1 })).toThrow(/Invalid option "folds"/);
});

test('a far-out row that flattens the whole fit does not flatten the fold that holds it out', () => {
  const next = random(5);
  const text = csv(['x', 'y'], 40_000, (i) => {
    const x = 4 * next() - 2;
    return i ? [x.toFixed(3), Number(next() < sigmoid(x))] : [1e9, 0];
  });
  const { folds, predictions, selection } = trainOn(text);
  const row = folds.find(({ heldOut }) => heldOut.rows.includes(0)).heldOut.rows.subarray(1, 3);
  const [x, scores] = [
    selection.inputs[0].values,
    Array.from(row, (at) => predictions.scores[predictions.rows.indexOf(at)]),
  ];
  expect((scores[1] - scores[0]) / (x[row[1]] - x[row[0]])).toBeCloseTo(1, 1);
});

test("Firth's method converges where two columns separate many rows completely", () => {
  const next = random(8);
  const text = csv(['a', 'b', 'y'], 40_000, () => {
    const [a, b] = [next(), next()].map((value) => Math.round(1e6 * value));
    return [a, b, Number(a + b > 1e6)];
  });
  const { model } = trainOn(text, { folds: 0 });
  expect(model).toMatchObject({ method: 'firth', converged: true, fit: { auc: 1 } });
  expect(model.terms[1].estimate / model.terms[2].estimate).toBeCloseTo(1, 3);
});

test('L1 on thousands of levels gives exact zeros, and the optimum that Newton finds', () => {
  const next = random(4);
  const text = csv(['site', 'y'], 12_000, () => {
    const site = Math.floor(3000 * next() ** 2);
    return [`s${site}`, Number(next() < sigmoid(site % 2 ? 1 : -1))];
  });
  const [auto, newton] = ['auto', 'newton'].map(
    (solver) => trainOn(text, { penalty: 'l1', lambda: 2e-4, folds: 0, solver }).model,
  );
  const estimates = ({ terms }) => terms.map(({ estimate }) => estimate);
  expect(auto).toMatchObject({ solver: 'gd', converged: true });
  expect(estimates(auto).filter((estimate) => estimate === 0).length).toBeGreaterThan(2000);
  expectNear(estimates(auto), estimates(newton), 1e-4, 1);
});
