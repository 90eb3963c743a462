import { expect, test } from 'vitest';
import { logTicks, tickText } from '../../../src/core/charts/ticks';

test.each([
  [0.45, 2.3, 3, [0.5, 1, 2]],
  [0.05, 40, 3, [0.1, 1, 10]],
  [1e-13, 1, 5, [1e-12, 1e-9, 1e-6, 1e-3, 1]],
  [0.88, 1.15, 3, [0.9, 1, 1.1]],
  [0.9985, 1.0012, 3, [0.999, 1, 1.001]],
])('a logarithmic axis from %d to %d has at most %d round ticks', (min, max, most, ticks) => {
  expect(logTicks(min, max, most)).toEqual(ticks);
});

test('a tick is short', () => {
  expect([0.1 + 0.2, 25000, 1e-7, 1e12, 0].map((value) => tickText(value))).toEqual([
    '0.3',
    '25,000',
    '1e-7',
    '1e12',
    '0',
  ]);
  expect([1000, 1e6].map((value) => tickText(value, 1e4))).toEqual(['1,000', '1e6']);
});
