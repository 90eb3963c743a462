import { expect, test } from 'vitest';
import { effectOf, forestRange } from '../../webview/charts/effects';

test('a column has the same effect per standard deviation in any units', () => {
  const metres = { feature: 0, estimate: 2, interval: [1, 3], deviation: 0.25 };
  const smaller = { feature: 0, estimate: 2 / 1024, interval: [1 / 1024, 3 / 1024], deviation: 256 };
  expect(effectOf(smaller, true)).toEqual(effectOf(metres, true));
  expect(effectOf(metres, false)).toEqual({ estimate: 2, interval: [1, 3] });
});

test('the intercept is not plotted', () => {
  expect(effectOf({ feature: null, estimate: -9, interval: null, deviation: 0 }, true)).toBeNull();
});

test('one vast interval does not crush the others', () => {
  const [low, high] = forestRange([
    { estimate: 1, interval: [0.5, 1.5] },
    { estimate: -0.2, interval: [-900, 900] },
    null,
  ]);
  expect(low).toBeGreaterThan(-2.5);
  expect(high).toBeGreaterThan(1.5);
  expect(high).toBeLessThan(2.5);
});

test.each([[[]], [[0]], [[1e13, -1e13]], [[3, 4]]])(
  'the range for %j holds no effect and has finite odds',
  (estimates) => {
    const [low, high] = forestRange(estimates.map((estimate) => ({ estimate, interval: null }))).map(Math.exp);
    expect(low > 0 && low < 1 && high > 1 && high < Infinity).toBe(true);
  },
);
