import { expect, test } from 'vitest';
import { chiSquaredPValue, normalPValue } from '../../../src/core/math/distributions';
import { expectNear } from '../../support/trained';

// From R's 2 * pnorm(-z).
test.each([
  [0, 1],
  [1e-8, 0.99999999202115442],
  [0.3, 0.76417715562209465],
  [1, 0.31731050786291409],
  [1.959963984540054, 0.050000000000000024],
  [2.49, 0.012774309529886346],
  [2.5, 0.01241933065155227],
  [2.51, 0.012073116160825325],
  [3.7, 0.00021559946695477657],
  [8, 1.244192114854357e-15],
  [20, 5.5072482372124675e-89],
  [37.5, 9.2107060191639104e-308],
])('both tails of the normal beyond %d', (z, expected) => {
  for (const sign of [1, -1]) expect(Math.abs(normalPValue(sign * z) / expected - 1)).toBeLessThan(1e-13);
});

test('the normal has no tail at infinity, and an unknown one at an unknown place', () => {
  expect([Infinity, NaN].map(normalPValue)).toEqual([0, NaN]);
});

// From R's pchisq(statistic, degrees, lower.tail = FALSE).
test.each([
  [1e-9, 1, 0.999974768675],
  [3.84, 1, 0.0500435212487],
  [1200, 1, 6.09956881481e-263],
  [5, 2, 0.0820849986239],
  [0.3, 3, 0.960028480307],
  [40, 7, 1.25879038737e-6],
  [1400, 10, 9.9203914798e-295],
  [90, 101, 0.775360840078],
  [2100, 2000, 0.0586711113773],
  [3500, 1999, 2.6283774432e-85],
])('the tail of χ² beyond %d, on %d degrees of freedom', (statistic, degrees, expected) => {
  expectNear(chiSquaredPValue(statistic, degrees), expected, 1e-10);
});

test('the tail of χ² on a million degrees of freedom has six digits', () => {
  expectNear(chiSquaredPValue(1_003_000, 1_000_000), 0.0170167729333, 1e-6);
});

test('the tail of χ² is all or nothing at its ends', () => {
  expect([0, Infinity].map((statistic) => chiSquaredPValue(statistic, 4))).toEqual([1, 0]);
});
