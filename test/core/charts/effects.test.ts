import { expect, test } from 'vitest';
import { forestRange } from '../../../src/core/charts/forest-range';

const row = (estimate, interval = null) => ({ effect: { estimate, interval }, reach: null });

test('one vast interval does not crush the others', () => {
  const [low, high] = forestRange([row(1, [0.5, 1.5]), row(-0.2, [-900, 900]), { effect: null, reach: null }]);
  expect(low).toBeGreaterThan(-2.5);
  expect(high).toBeGreaterThan(1.5);
  expect(high).toBeLessThan(2.5);
});

test('an effect that is all noise, or beyond a million, does not set the axis', () => {
  const real = row(1, [0.5, 1.5]);
  expect(forestRange([real, row(200, [-210, 610]), row(-4, [-14, 6]), row(900, [800, 1000])])).toEqual(
    forestRange([real]),
  );
});

test('ordinary intervals are whole, however small the estimates are', () => {
  const [low, high] = forestRange([row(0.05, [-1.3, 1.4])]);
  expect([low < -1.3, high > 1.4]).toEqual([true, true]);
});

test('the range holds the reach of a curve, but not so far that it crushes the others', () => {
  const [low, high] = forestRange([row(0.1), { effect: null, reach: [-1, 20] }]);
  expect([low < -1, high > 2, high < 3]).toEqual([true, true, true]);
});

test.each([[[]], [[0]], [[1e13, -1e13]], [[3, 4]]])(
  'the range for %j holds no effect and has finite odds',
  (estimates) => {
    const [low, high] = forestRange(estimates.map((estimate) => row(estimate))).map(Math.exp);
    expect(low > 0 && low < 1 && high > 1 && high < Infinity).toBe(true);
  },
);
