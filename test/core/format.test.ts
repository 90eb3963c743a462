import { expect, onTestFinished, test, vi } from 'vitest';
import {
  count,
  counted,
  eventText,
  list,
  percent,
  pValue,
  ratioWithInterval,
  significant,
} from '../../src/core/format';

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

test.each([
  [2.4712, [1.8134, 3.3677], '2.47', '1.81 to 3.37'],
  [1.0000121, [1.0000083, 1.0000159], '1.000012', '1.000008 to 1.000016'],
  [0.99971, [0.99952, 0.99991], '0.9997', '0.9995 to 0.9999'],
  [1.52, [1.0004, 2.31], '1.5200', '1.0004 to 2.3100'],
  [2.001, [2.0004, 2.0016], '2.001', '2.000 to 2.002'],
  [1.0002, null, '1.0002', ''],
  [1, null, '1.00', ''],
  [Infinity, [0, Infinity], '∞', '0 to ∞'],
])('the ratio %d and its interval %j are told apart, and from 1', (value, ends, ratio, interval) => {
  expect(ratioWithInterval(value, ends)).toEqual({ ratio, interval });
});

test.each([0, 999, 999.5, -1234, 1234567, 2 ** 53, 1e21])('%d is grouped as Intl groups it', (value) => {
  expect(count(value)).toBe(Math.round(value).toLocaleString('en-US'));
});

test('a noun agrees with the count as it is shown', () => expect(counted(0.9999, 'row')).toBe('1 row'));

test('loading the module and printing numbers make no Intl object', async () => {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('Intl', {});
  vi.resetModules();
  const fresh = await import('../../src/core/format');
  expect([fresh.count(7043), fresh.significant(12345.6), fresh.list(['a'])]).toEqual(['7,043', '12,346', 'a']);
});

test.each([
  ['sold', ['0', '1'], 'sold = 1'],
  ['grade >= 7', ['0', '1'], 'grade >= 7'],
  ['grade >= 7', ['1', '0'], '(grade >= 7) = 0'],
])('the event of %s among %j reads "%s"', (column, classes, text) => {
  expect(eventText({ column, classes, family: 'binary' })).toBe(text);
});
