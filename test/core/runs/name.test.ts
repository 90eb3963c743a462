import { expect, test } from 'vitest';
import { parseOptions } from '../../../src/core/options/parse';
import { runName } from '../../../src/core/runs/name';

const run = (options, hash = 'a') => ({ options: parseOptions({ target: 'y', ...options }), hash });

test.each([
  [{}, { exclude: ['tax'] }, 'Without tax'],
  [{ exclude: ['tax'] }, {}, 'With tax'],
  [{}, { exclude: ['a', 'b', 'c', 'd'] }, 'Without a, b and 2 more'],
  [{}, { penalty: 'l1', lambda: 0.012345 }, 'Penalty L1, λ 0.0123'],
  [{ lambda: 0.5 }, { lambda: '1se' }, 'λ 1se'],
  [{}, { categorical: ['zip'] }, 'zip as category'],
  [{}, { derived: [{ kind: 'spline', column: 'age' }] }, 'With spline(age, 4)'],
  [{}, { references: [{ column: 'plan', level: 'pro' }] }, 'Reference plan = pro'],
  [{ kernel: {} }, {}, 'No kernel'],
  [{}, { missing: 'fill', folds: 0 }, 'Missing cells filled, no validation'],
  [{ positive: 'x' }, { target: 'z' }, 'Target z'],
  [{}, { threshold: 0.2, thresholdEvent: 'yes' }, 'Same settings'],
  [{}, { solver: 'gd', learningRate: 2 }, 'Solver gradient descent, learning rate 2'],
  [{ solver: 'gd', learningRate: 2 }, { solver: 'newton', learningRate: 2 }, 'Solver Newton'],
  [{ learningRate: 2 }, { solver: 'sag', learningRate: 2 }, 'Solver SAGA, learning rate 2'],
  [{}, { kernel: { centres: 20 }, separator: '\t' }, 'Separator tab, kernel centres 20'],
  [{}, { exclude: ['$& 5%'] }, 'Without $& 5%'],
  [{ include: ['a'] }, { exclude: ['a'] }, 'Without a'],
  [{}, { ordinal: ['low', 'middle', 'high'] }, 'Ordered low < middle < high'],
  [{}, { ordinal: ['a', 'b', 'c', 'd', 'e'] }, 'Ordered a < … < e'],
  [{}, { ordinal: true }, 'Ordered classes'],
  [{ ordinal: ['low', 'middle', 'high'] }, {}, 'Unordered classes'],
  [{}, { group: 'site', time: false }, 'Grouped by site, no forward score'],
  [{}, { time: 'day', dateOrder: 'day-first' }, 'In time by day, day first'],
  [{}, { trials: 'made' }, 'Events out of made'],
  [{}, { failures: 'sound' }, 'Non-events in sound'],
  [{}, { weights: 'w', weightKind: 'sampling', prevalence: 0.05 }, 'Weighted by w, sampling weights, prevalence 0.05'],
  [{}, { excludeRows: [{ column: 'age', value: 999 }] }, 'Without rows where age = 999'],
])('%j to %j is "%s"', (before, after, name) => {
  expect(runName(run(before), run(after))).toBe(name);
});

test('the first run, and a run on other data', () => {
  expect(runName(undefined, run({}))).toBe('First run');
  expect(runName(run({}), run({}, 'b'))).toBe('Edited data');
});
