import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';

const spline = { kind: 'spline', column: 'age', degreesOfFreedom: 4 };
const cross = { kind: 'cross', columns: ['plan', 'dose'] };
const BEFORE = parseOptions({
  target: 'y',
  positive: 'yes',
  threshold: 0.2,
  weights: 'n',
  include: ['id'],
  exclude: ['town'],
  references: [{ column: 'plan', level: 'Pro' }],
  derived: [spline, cross],
});

test.each([
  [
    { kind: 'target', column: 'n' },
    { target: 'n', positive: undefined, weights: undefined, threshold: 0.5 },
  ],
  [
    { kind: 'set', options: { positive: 'no' } },
    { positive: 'no', threshold: 0.5 },
  ],
  [
    { kind: 'set', options: { positive: null } },
    { positive: undefined, threshold: 0.5 },
  ],
  [{ kind: 'set', options: { positive: 'yes', penalty: 'l1' } }, { penalty: 'l1' }],
  [
    { kind: 'leaveOutClass', label: 'yes' },
    { excludeClasses: ['yes'], thresholdEvent: 'yes' },
  ],
  [{ kind: 'leaveOutClass', label: 'typo' }, { excludeClasses: ['typo'] }],
  [
    { kind: 'leaveOut', columns: ['id', 'dose'] },
    { include: [], exclude: ['town', 'id', 'dose'] },
  ],
  [
    { kind: 'use', columns: ['town'] },
    { include: ['id', 'town'], exclude: [] },
  ],
  [
    { kind: 'readAs', column: 'plan', type: 'number' },
    { numeric: ['plan'], references: [] },
  ],
  [
    { kind: 'readAs', column: 'age', type: 'category' },
    { categorical: ['age'], derived: [cross] },
  ],
  [
    { kind: 'target', column: 'plan' },
    { target: 'plan', positive: undefined, threshold: 0.5, derived: [spline] },
  ],
  [
    { kind: 'forget', named: 'column', names: ['plan', 'n', 'town'] },
    { weights: undefined, exclude: [], references: [], derived: [spline] },
  ],
  [{ kind: 'forget', named: 'column', names: ['plan'], option: 'references' }, { references: [] }],
  [
    { kind: 'forget', named: 'class', names: ['yes', 'town'] },
    { positive: undefined, threshold: 0.5 },
  ],
  [{ kind: 'reference', column: 'plan', level: 'Basic' }, { references: [{ column: 'plan', level: 'Basic' }] }],
  [{ kind: 'derive', feature: spline }, { derived: [cross, spline] }],
])('%j changes only what depends on it', (change, differences) => {
  expect(applyChange(BEFORE, change)).toEqual({ ...BEFORE, ...differences });
});

test('a change to an invalid value is refused by name', () => {
  expect(() => applyChange(BEFORE, { kind: 'set', options: { folds: 1 } })).toThrow(/"folds"/);
});

test.each([
  [{ positive: 'a', penalty: 'firth', prevalence: 0.1 }, { ordinal: ['a', 'b', 'c'] }, {}],
  [{ penalty: 'l1', trials: 'n' }, { ordinal: true }, { penalty: 'l1' }],
  [{ ordinal: true, excludeClasses: ['3'] }, { trials: 'n' }, {}],
  [{ trials: 'n', prevalence: 0.1 }, { failures: 'n' }, { prevalence: 0.1 }],
  [{ classWeights: 'balanced' }, { prevalence: 0.1 }, {}],
])('of %j, what cannot hold beside %j gives way', (before, options, kept) => {
  const after = applyChange(parseOptions({ target: 'y', ...before }), { kind: 'set', options });
  expect(after).toEqual(parseOptions({ target: 'y', ...kept, ...options }));
});
