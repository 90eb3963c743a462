import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { independenceTests } from '../../../src/core/validation/shared-independence';
import { csvOf } from '../../support/csv';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

const close = fixture('close/data.csv');
const r = JSON.parse(fixture('close/expected.json'));
const slopes = ({ terms }, name) => terms.slice(1).map((term) => term[name]);
const withColumn = (name, cell) =>
  close
    .trim()
    .split('\n')
    .map((line, i) => `${line},${i ? cell(line.split(',')) : name}`)
    .join('\n');

test("two timestamps a minute apart are both kept, with glm's figures", () => {
  const trained = trainOn(close);
  const { model, report } = trained;
  for (const name of ['estimate', 'standardError']) expectNear(slopes(model, name), r[name], 1e-6);
  expectNear([model.fit.logLikelihood], [r.logLikelihood], 1e-9);
  expectNear([report.columns[2].vif], [r.vif], 1e-6);
  expect(report.collinearity.equations).toEqual([]);
  expect(model.validation.auc).toBeGreaterThan(0.7);

  const tests = analyse(team, trained, model.options, { kind: 'columnTests' });
  expectNear(
    tests.map(({ chiSquared }) => chiSquared),
    r.columnTests,
    1e-6,
  );
});

test('their profile intervals and those of any solver are those of the wait between them', () => {
  const wait = withColumn('wait', ([opened, , closed]) => closed - opened);
  const plain = trainOn(wait, { exclude: ['closed'], intervals: 'profile' }).model.terms.at(-1);
  expectNear(trainOn(close, { intervals: 'profile' }).model.terms.at(-1).interval, plain.interval, 1e-5);
  expectNear([trainOn(close, { solver: 'lbfgs' }).model.terms.at(-1).estimate], [plain.estimate], 1e-6);
});

test.each([
  ['extra = −opened + closed', ([opened, , closed]) => closed - opened],
  ['extra = closed + 86400', ([, , closed]) => Number(closed) + 86_400],
  ['extra = 1000 × opened', ([opened]) => 1000 * opened],
])('beside them, %s is found with every part of it', (equation, cell) => {
  const { model, report } = trainOn(withColumn('extra', cell));
  expect(report.collinearity.equations).toEqual([equation]);
  expectNear(slopes(model, 'estimate'), r.estimate, 1e-6);
});

test('two columns that share one far-out row are not thereby equal', () => {
  const next = random(2);
  const rows = Array.from({ length: 300 }, (_, row) => (row ? [next(), next()] : [1e9, 1e9]));
  const y = (row) => Number(next() < sigmoid(4 * (rows[row][0] - rows[row][1])));
  const { model, report } = trainOn(csvOf({ a: (row) => rows[row][0], b: (row) => rows[row][1], y }, 300));
  expect(report.collinearity.equations).toEqual([]);
  expect(slopes(model, 'estimate').map(Math.sign)).toEqual([1, -1]);
});

test('rows that folds share never vouch for the fold in which two columns are equal', () => {
  const next = random(3);
  const rows = Array.from({ length: 3000 }, (_, i) => {
    const a = next();
    return [a, i === 0 ? a + 1 : a, next(), +(next() < a)];
  });
  const text = ['a,twin,other,y', ...rows.map((row) => row.join(','))].join('\n');
  const verdicts = (options) => {
    const { fit, folds } = trainOn(text, { ...options, target: 'y' });
    const tests = independenceTests(team, fit.regressors.matrix, folds);
    return folds.map(({ heldOut }, i) => ({ lacksRow: heldOut.rows[0] === 0, vouched: tests[i]() }));
  };
  expect(verdicts({ exclude: ['twin'] }).map(({ vouched }) => vouched)).toEqual([true, true, true, true, true]);
  for (const seed of [1, 2, 3, 4]) {
    expect(verdicts({ seed }).filter(({ lacksRow }) => lacksRow)).toEqual([{ lacksRow: true, vouched: false }]);
  }
});
