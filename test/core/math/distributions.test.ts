import { expect, test } from 'vitest';
import { chiSquaredPValue } from '../../../src/core/math/distributions';
import { expectNear } from '../../support/trained';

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
