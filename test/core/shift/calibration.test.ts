import { describe, expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { csvOf } from '../../support/csv';
import { judgedBy } from '../../support/scoring';
import { expectNear, fitOn, fixture } from '../../support/trained';

const expected = JSON.parse(fixture('calibration/expected.json'));
const figures = ({ intercept, slope }) => [intercept, slope].flatMap((one) => [one.estimate, one.standardError]);
const judged = (options) =>
  judgedBy(
    fitOn(fixture('calibration/train.csv'), { features: ['x'], ...options }).model,
    fixture('calibration/test.csv'),
  );

describe('the intercept and the slope equal R’s', () => {
  test.each([
    ['plain', {}],
    ['frequency', { weights: 'count' }],
    ['sampling', { weights: 'count', weightKind: 'sampling' }],
    ['grouped', { group: 'site' }],
  ])('%s', (name, options) => {
    expectNear(judged(options).calibration.flatMap(figures), expected[name], 1e-8);
  });

  // R's own fits of these models stop at about six digits.
  test.each([
    ['softmax', {}],
    ['ordinal', { ordinal: ['a', 'b', 'c'] }],
  ])('%s', (name, options) => {
    const { calibration } = judged({ target: 'grade', ...options });
    expect(calibration.map(({ label }) => label)).toEqual(['a', 'b', 'c']);
    expectNear(calibration.flatMap(figures), expected[name], 1e-5, 1);
  });
});

/** Rows whose true log-odds are `level` + `slope` × x. */
function sample(seed, rows, level, slope) {
  const next = random(seed);
  let x = 0;
  return csvOf({ x: () => (x = 4 * next() - 2), y: () => +(next() < sigmoid(level + slope * x)) }, rows);
}

const { model } = fitOn(sample(1, 20_000, -1, 1));
const said = (text) => judgedBy(model, text).findings.find(({ code }) => code === 'miscalibrated')?.message ?? '';

describe('the finding', () => {
  test('is not given for right probabilities', () => {
    const sizes = [3, 10, 30, 100, 300, 3000];
    const alarms = sizes.flatMap((rows) =>
      Array.from({ length: 40 }, (_, seed) => said(sample(rows + seed, rows, -1, 1))),
    );
    // At a level of 0.005, more than four in 240 has a chance under 1%.
    expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(4);
  });

  test('is not given for a difference that is sure but slight', () => {
    expect(said(sample(2, 50_000, -0.92, 0.93))).toBe('');
  });

  test.each([
    [-2, 1, /are too high: they average 3\d.*% where the true share is 1\d.*% \(calibration intercept -[01]\./],
    [0, 1, /are too low/],
    [-0.85, 0.5, /are too extreme.*slope 0\.[45]/],
    [-1.4, 2, /are too timid/],
    [-1, -1, /are no guide/],
    [-50, 0, /are too high: they average 3\d.*% where the true share is 0.*%\. Retrain/],
  ])('tells how they are off, at a level of %d and a slope of %d', (level, slope, words) => {
    expect(said(sample(2, 2000, level, slope))).toMatch(words);
  });
});

test('an estimate that is not finite is null', () => {
  expect(judgedBy(model, 'x,y\n-1,0\n0,0\n1,1\n').calibration).toMatchObject([{ intercept: {}, slope: null }]);
  expect(judgedBy(model, 'x,y\n1,0\n1,1\n').calibration).toMatchObject([{ intercept: {}, slope: null }]);
  expect(judgedBy(model, 'x,y\n-1,0\n1,0\n').calibration).toMatchObject([{ intercept: null, slope: null }]);
});

test('probabilities that are far off still have an intercept', () => {
  const [{ intercept }] = judgedBy(model, 'x,y\n300,0\n300,1\n').calibration;
  expect(intercept?.estimate).toBeCloseTo(-model.terms[0].estimate - 300 * model.terms[1].estimate, 8);
});
