import { expect, test } from 'vitest';
import { count, counted, list, percent, pValue, significant } from '../../src/core/format';

test.each([
  [0, '0'],
  [1.5, '1.50'],
  [-0.042149, '-0.0421'],
  [99.96, '100'],
  [12345.6, '12,346'],
  [0.000099999, '0.000100'],
  [3.2e-13, '3.20e-13'],
  [1e12, '1.00e12'],
  [-Infinity, '-∞'],
  [NaN, 'n/a'],
])('%d has three significant digits as %s', (value, text) => expect(significant(value)).toBe(text));

test.each([
  [0, '0%'],
  [1e-9, '<0.1%'],
  [0.2654, '26.5%'],
  [0.99999, '>99.9%'],
  [1, '100%'],
  [25, '2,500%'],
])('%d is %s', (value, text) => expect(percent(value)).toBe(text));

test.each([
  [1e-300, '<0.001'],
  [0.0321, '0.032'],
  [0.04999, '0.049'],
  [0.05, '0.050'],
  [0.5, '0.50'],
])('p = %d is %s', (value, text) => expect(pValue(value)).toBe(text));

test('counts are grouped and agree with their noun', () => {
  expect([count(-0.2), counted(1, 'row'), counted(7043, 'row')]).toEqual(['0', '1 row', '7,043 rows']);
});

test('a list is cut only where that saves more than one name', () => {
  expect([[], ['a'], ['a', 'b', 'c'], ['a', 'b', 'c', 'd']].map((names) => list(names, 2))).toEqual([
    '',
    'a',
    'a, b and c',
    'a, b and 2 more',
  ]);
});
