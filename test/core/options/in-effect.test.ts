import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { sameFit, thresholdFor } from '../../../src/core/options/in-effect';
import { parseOptions } from '../../../src/core/options/parse';
import { select } from '../../../src/core/selection/select';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';
import { trainOn } from '../../support/trained';

test.each([
  [{}, { threshold: 0.2, thresholdEvent: 'a' }, true],
  [{}, { learningRate: 3 }, true],
  [{ solver: 'gd' }, { learningRate: 3 }, false],
  [{ penalty: 'l1' }, { l1Ratio: 0.1 }, true],
  [{ penalty: 'elasticnet' }, { l1Ratio: 0.1 }, false],
  [{ penalty: 'none' }, { lambda: 2 }, true],
  [{}, { lambda: 2 }, false],
  [{}, { kernel: {} }, false],
  [{ kernel: { centres: 5, gamma: 1 } }, { kernel: { gamma: 1, centres: 5 } }, true],
])('beside %j, %j gives the same fit: %s', (common, more, same) => {
  expect(sameFit(parseOptions(common), parseOptions({ ...common, ...more }))).toBe(same);
});

const TEXT = csvOf(
  {
    age: (i) => (i * 37) % 53,
    dose: (i) => (i * 11) % 17,
    plan: (i) => ['Basic', 'Plus', 'Pro'][((i * 7) % 11) % 3],
    y: (i) => ['a', 'b', 'c', 'c'][((i * 5) % 13) % 4],
  },
  200,
);

test('what was set for a column lies dormant while it is left out', () => {
  const before = parseOptions({
    target: 'y',
    positive: 'a',
    folds: 0,
    references: [{ column: 'plan', level: 'Pro' }],
    derived: [
      { kind: 'spline', column: 'age' },
      { kind: 'cross', columns: ['age', 'dose'] },
    ],
  });
  const termsOf = (options) => trainOn(TEXT, options).model.terms.map(({ name }) => name);
  const out = applyChange(before, { kind: 'leaveOut', columns: ['age', 'plan'] });
  expect(termsOf(out)).toEqual(['(Intercept)', 'dose']);
  expect(termsOf(applyChange(out, { kind: 'use', columns: ['age', 'plan'] }))).toEqual(termsOf(before));
});

test('the event and its threshold lie dormant while its class is left out', () => {
  const outcome = (options) => {
    const { target } = select(tableOf(TEXT), options);
    return [target.classes[1], thresholdFor(options, target)];
  };
  const before = parseOptions({ target: 'y', positive: 'a', threshold: 0.2 });
  const out = applyChange(before, { kind: 'leaveOutClass', label: 'a' });
  expect(outcome(out)).toEqual(['b', 0.5]);
  expect(outcome(applyChange(out, { kind: 'set', options: { excludeClasses: [] } }))).toEqual(['a', 0.2]);
});

test('a threshold holds for its own event alone', () => {
  const options = parseOptions({ threshold: 0.3, thresholdEvent: 'b' });
  const targets = [
    ['a', 'b'],
    ['b', 'a'],
    ['a', 'b', 'c'],
  ];
  expect(targets.map((classes) => thresholdFor(options, { classes }))).toEqual([0.3, 0.5, 0.5]);
  const moved = applyChange(options, { kind: 'set', options: { threshold: 0.7 } });
  expect(thresholdFor(moved, { classes: ['b', 'a'] })).toBe(0.7);
});
