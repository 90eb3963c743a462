import { expect, test } from 'vitest';
import { parseOptions } from '../../src/core/options/parse';
import { columnUses, groupOf } from '../../webview/setup/column-use';

const reports = [
  { name: 'id', role: 'left-out', reason: 'identifier' },
  { name: '__proto__', role: 'feature', reason: null },
  { name: 'y', role: 'target', reason: null },
];
const fitted = parseOptions({ target: 'y' });
const roles = (options) => reports.map(({ name }) => columnUses(parseOptions(options), fitted, reports)(name).role);

test('a column that was left out for a reason keeps it', () => {
  expect(columnUses(fitted, fitted, reports)('id')).toEqual({ role: 'left-out', reason: 'identifier' });
});

test.each([
  [{ target: 'y', exclude: ['__proto__'] }, ['left-out', 'left-out', 'target']],
  [{ target: 'y', include: ['id'] }, ['feature', 'feature', 'target']],
  [{ target: 'y', features: ['id'] }, ['feature', 'left-out', 'target']],
  [{ target: '__proto__', weights: 'id' }, ['weights', 'target', 'feature']],
])('the options %j speak before the last report', (options, expected) => {
  expect(roles(options)).toEqual(expected);
});

test.each([
  [{}, 'id'],
  [{ include: ['id'] }, undefined],
  [{ group: false }, false],
  [{ group: 'ward' }, 'ward'],
])('after a fit that guessed the group, the options %j make it %j', (options, expected) => {
  const guessed = [{ name: 'id', role: 'group', reason: null }];
  expect(groupOf(parseOptions({ target: 'y', ...options }), fitted, guessed)).toBe(expected);
});
