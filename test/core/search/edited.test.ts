// Improve beside the user's own choices, before and after the search. Expected losses come from rows that no fit saw.
import { expect, test } from 'vitest';
import { stepsOfRun } from '../../../src/core/explain/steps';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { bent, bentLogOdds, improveOn, simulate } from '../../support/improved';
import { judgedBy } from '../../support/scoring';
import { expectNear, trainOn } from '../../support/trained';

const stored = (options) => JSON.parse(JSON.stringify(options));
const claimedOverTrue = ({ model }, fresh) =>
  model.validation.logLoss / judgedBy(model, fresh).evaluation.scores.logLoss;

test('a column that is added after the search is judged as the plain term that it is', () => {
  const text = simulate(1000, 1, ({ a, b }, { draw }) => ({ y: draw(1.5 * a * a + 1.5 * b * b - 3) }));
  const fresh = simulate(5000, 2, ({ a, b }, { draw }) => ({ y: draw(1.5 * a * a + 1.5 * b * b - 3) }));
  const { options } = improveOn(text, { exclude: ['b'] });
  const run = trainOn(text, stored(applyChange(options, { kind: 'use', columns: ['b'] })));
  expect(run.model.validation.optimistic).toBe(false);
  expect(claimedOverTrue(run, fresh)).toBeGreaterThan(0.93);
});

test('features that were found on other rows do not get the scores of a new search', () => {
  const crossed = (rows, seed) => simulate(rows, seed, ({ noise, din }, { draw }) => ({ y: draw(3 * noise * din) }));
  const run = trainOn(crossed(800, 2), stored(improveOn(bent(600, 1)).options));
  expect(claimedOverTrue(run, crossed(5000, 3))).toBeGreaterThan(0.93);
});

test("a search that only set the strengths of the user's features is still repeated in each fold", () => {
  const derived = ['a', 'noise'].map((column) => ({ kind: 'spline', column, degreesOfFreedom: 12 }));
  const text = bent(300, 3);
  const run = improveOn(text, { features: ['a', 'noise'], derived });
  expect(run.improvement.helped).toBe(true);
  expect(run.options.derived.some(({ searched }) => searched)).toBe(false);
  expectNear(trainOn(text, stored(run.options)).model.validation.logLoss, run.model.validation.logLoss, 1e-9);
});

test('undoing brings back what the user had set, also after a second search', () => {
  const own = {
    penalty: 'elasticnet',
    lambda: 0.01,
    l1Ratio: 0.2,
    maxIterations: 500,
    folds: 0,
    derived: [{ kind: 'spline', column: 'b', degreesOfFreedom: 3, strength: 7 }],
  };
  const text = bent(500, 1);
  const run = improveOn(text, stored(improveOn(text, own).options));
  expect(run.options).toMatchObject({ penalty: 'l2', missing: 'fill', folds: 5 });
  expect(stored(applyChange(run.options, { kind: 'undoSearch' }))).toEqual(
    stored(parseOptions({ ...own, target: 'y', thresholdEvent: '1' })),
  );
});

const ofComputed = parseOptions({
  target: 'y',
  computed: [{ name: 'c', formula: 'a + b' }],
  exclude: ['c'],
  search: { steps: [{ kind: 'curve', columns: ['c'], removed: true }], dropped: ['c'] },
});

test('the record of a search follows a computed column to its new name', () => {
  const renamed = applyChange(ofComputed, { kind: 'compute', name: 'd', formula: 'a + b', replaces: 'c' });
  expect(renamed.search.steps[0].columns).toEqual(['d']);
  expect(applyChange(renamed, { kind: 'undoSearch' }).exclude).toEqual([]);
});

test('a computed target undoes the search, as any new target does', () => {
  const changed = applyChange(ofComputed, { kind: 'compute', name: 'high', formula: 'a > 0', as: 'target' });
  expect(changed).toMatchObject({ target: 'high', exclude: [] });
  expect(changed.search).toBeUndefined();
});

test('finds nothing in random labels with balanced classes, and a curve where there is one', () => {
  const balanced = (logOdds) =>
    improveOn(
      simulate(300, 2, (cells, { draw }) => ({ y: draw(logOdds(cells)) })),
      { classWeights: 'balanced' },
    ).improvement.helped;
  expect(balanced(() => -1.5)).toBe(false);
  expect(balanced(({ a }) => 2 * a * a - 4)).toBe(true);
});

test('finds a curve where a fold has one group to learn from, and lists no pooling of two levels', () => {
  const text = simulate(600, 3, (cells, { draw, row }) => ({
    site: `s${row % 2}`,
    kind: cells.kind === 'q' ? 'q' : 'other',
    y: draw(bentLogOdds(cells) + (cells.kind === 'q' ? 1 : 0)),
  }));
  const run = improveOn(text, { group: 'site' });
  expect(run.improvement.best.logLoss).toBeLessThan(0.9 * run.improvement.plain.logLoss);
  expect(run.options.derived.map(({ kind }) => kind)).toContain('levels');
  expect(stepsOfRun(run).map(({ kind }) => kind)).not.toContain('levels');
});
