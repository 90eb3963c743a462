// Expected losses come from the process that made the rows, and from rows that no fit saw.
import { describe, expect, test } from 'vitest';
import { stepsOfRun } from '../../../src/core/explain/steps';
import { sigmoid } from '../../../src/core/math/logistic';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { bent, bentLogOdds, improveOn, simulate } from '../../support/improved';
import { judgedBy } from '../../support/scoring';
import { field, findingsOf } from '../../support/simulated';
import { expectNear, trainOn } from '../../support/trained';

const entropy = (p) => -p * Math.log(p) - (1 - p) * Math.log(1 - p);
const stored = (options) => JSON.parse(JSON.stringify(options));

describe('a table with a curve and a corner', () => {
  const text = bent(3000, 1);
  const run = improveOn(text);
  let lowest = 0;
  const fresh = simulate(20_000, 2, (cells, { draw }) => {
    lowest += entropy(Math.min(1 - 1e-12, sigmoid(bentLogOdds(cells)))) / 20_000;
    return { y: draw(bentLogOdds(cells)) };
  });

  test('comes near the lowest loss that there is, and claims what new rows bear out', () => {
    const { logLoss } = judgedBy(run.model, fresh).evaluation.scores;
    expect(run.improvement.plain.logLoss).toBeGreaterThan(1.3 * lowest);
    expect(logLoss).toBeLessThan(1.04 * lowest);
    expect(run.model.validation.optimistic).toBe(false);
    expect(run.model.validation.logLoss).toBeCloseTo(run.improvement.best.logLoss, 9);
    expect(run.model.validation.logLoss / logLoss).toBeGreaterThan(0.96);
    expect(run.model.validation.logLoss / logLoss).toBeLessThan(1.08);
  });

  test('names the curve and the corner first, and its gains add up', () => {
    const steps = stepsOfRun(run);
    expect(steps[0]).toMatchObject({ title: 'a curve for a', columns: ['a'] });
    expect(steps.find(({ kind }) => kind === 'rules').columns).toEqual(['a', 'b']);
    const total = steps.reduce((all, { gain }) => all + (gain ?? 0), 0);
    expectNear(total, run.improvement.plain.logLoss - run.improvement.best.logLoss, 0.05);
  });

  test('is the ordinary run of its options', () => {
    const again = trainOn(text, stored(run.options));
    expect(field(again.model, 'name')).toEqual(field(run.model, 'name'));
    expectNear(field(again.model, 'estimate'), field(run.model, 'estimate'), 1e-5, 1);
    expectNear(again.model.validation.logLoss, run.model.validation.logLoss, 1e-9);
    expect(again.report.trace.points.length).toBeGreaterThan(1);
  });

  test('is the same for the same seed, and from its own result', () => {
    expect(improveOn(text, stored(run.options)).options).toEqual(run.options);
    expect(improveOn(text, { seed: 2 }).options.derived).not.toEqual(run.options.derived);
  });

  test('has no p-values, even without its penalty', () => {
    const lines = run.options.derived.filter(({ kind }) => kind === 'line');
    for (const { model, report } of [run, trainOn(text, { derived: lines, penalty: 'none', folds: 0 })]) {
      expect(new Set(field(model, 'pValue'))).toEqual(new Set([null]));
      expect(report.noInference).toMatch(/search/);
    }
  });

  test('loses in the folds too what a removed step gained', () => {
    const corners = stepsOfRun(run).filter(({ kind }) => kind === 'rules');
    const options = [['a', 'b'], ...corners.map(({ columns }) => columns)].reduce(
      (all, columns) => applyChange(all, { kind: 'removeStep', step: 'rules', columns }),
      run.options,
    );
    const without = trainOn(text, stored(options));
    expect(without.model.recipe.features.some(({ kind }) => kind === 'rules')).toBe(false);
    expect(without.model.validation.logLoss).toBeGreaterThan(1.02 * run.model.validation.logLoss);
  });

  test('is undone whole, and by another target', () => {
    const start = parseOptions({ target: 'y', thresholdEvent: '1' });
    expect(stored(applyChange(run.options, { kind: 'undoSearch' }))).toEqual(stored(start));
    expect(applyChange(run.options, { kind: 'target', column: 'kind' })).toMatchObject({
      derived: [],
      penalty: 'auto',
    });
  });

  test('offers a simplest model without the noise', () => {
    const { simplest, best } = run.improvement;
    expect(simplest.options.exclude).toEqual(expect.arrayContaining(['noise', 'din']));
    expect(simplest.terms).toBeLessThan(best.terms);
    const taken = trainOn(text, stored(simplest.options));
    expectNear(taken.model.validation.logLoss, simplest.logLoss, 1e-9);
    expect(judgedBy(taken.model, fresh).evaluation.scores.logLoss).toBeLessThan(1.06 * lowest);
  });

  test('keeps the best so far when it is stopped', () => {
    const losses = [];
    const stopped = improveOn(
      text,
      {},
      { stopped: () => losses.length > 2 },
      ({ points }) => points && losses.push(points.at(-1).logLoss),
    );
    expect(stopped.improvement).toMatchObject({ stopped: true, helped: true });
    expect(stopped.options.derived.some(({ kind }) => kind === 'rules')).toBe(false);
    expect(losses[2]).toBeLessThan(0.9 * losses[0]);
    expectNear(trainOn(text, stored(stopped.options)).model.validation.logLoss, stopped.model.validation.logLoss, 1e-9);
  });
});

test('finds XOR, in which no column helps by itself', () => {
  const run = improveOn(simulate(1000, 3, ({ a, b }, { draw }) => ({ y: draw(a * b > 0 ? 3 : -3) })));
  expect(run.model.validation.auc).toBeGreaterThan(0.9);
  expect(stepsOfRun(run)[0].columns).toEqual(['a', 'b']);
});

test.each([1, 2, 3])('both models hold an XOR among 28 columns of noise, with seed %i', (seed) => {
  const xor = (rows, own) =>
    simulate(rows, own, ({ a, b }, { draw, next }) => ({
      ...Array.from({ length: 25 }, () => next().toFixed(2)).reduce(
        (cells, cell, j) => ({ ...cells, [`x${j}`]: cell }),
        {},
      ),
      y: draw(a * b > 0 ? 3 : -3),
    }));
  const [text, fresh] = [xor(700, seed), xor(4000, 9)];
  for (const simplest of [false, true]) {
    const { model } = improveOn(text, {}, { simplest });
    const { logLoss } = judgedBy(model, fresh).evaluation.scores;
    expect(logLoss).toBeLessThan(0.4);
    expect(model.validation.logLoss).toBeGreaterThan(0.85 * logLoss);
  }
});

test.each([60, 300, 2000])('finds nothing in %i random labels', (rows) => {
  for (let seed = 1; seed <= 4; seed++) {
    const run = improveOn(simulate(rows, seed, (_, { draw }) => ({ y: draw(-0.5) })));
    expect(run.options.derived).toEqual([]);
    expect(findingsOf(run, 'not-improved')).toHaveLength(1);
  }
});

test('keeps the plain model, with its p-values, where that is the true one', () => {
  const run = improveOn(simulate(5000, 4, ({ a, b }, { draw }) => ({ y: draw(a - b) })));
  expect(run.model.method).toBe('ml');
  expect(run.model.terms[1].pValue).toBeLessThan(1e-9);
});

test.each([
  ['an improved', ({ a, b }) => 2 * Math.abs(a) - 2 + b],
  ['a plain', ({ a }) => a],
])('%s model scores every row', (_, logOdds) => {
  const text = simulate(2000, 5, (cells, { draw }) => {
    const size = Math.round(1000 * Math.exp(cells.b));
    return { b: size, y: draw(logOdds(cells)) };
  });
  const odd = 'a,b,kind,noise,din,y\n,5,p,0,0,1\n0,-7,new,0,0,0\n1e9,,,0,,1\n';
  expect(judgedBy(improveOn(text).model, odd).rowsScored).toBe(3);
});

test("keeps the user's own choices", () => {
  const own = [{ kind: 'spline', column: 'a', degreesOfFreedom: 4 }];
  const run = improveOn(bent(2000, 6), { derived: own, exclude: ['kind'], threshold: 0.3 });
  expect(run.improvement.helped).toBe(true);
  expect(run.options).toMatchObject({ threshold: 0.3, exclude: expect.arrayContaining(['kind']) });
  expect(run.model.recipe.features.filter(({ column }) => column === 'a')).toMatchObject([{ kind: 'spline' }]);
  expect(stored(applyChange(run.options, { kind: 'undoSearch' }))).toMatchObject({ derived: own, exclude: ['kind'] });
});

test('points at a leak that a straight line cannot see, and builds nothing on it', () => {
  const text = simulate(2000, 7, (cells, { draw, next }) => {
    const y = draw(bentLogOdds(cells));
    return { status: y ? 20 : next() < 0.5 ? 10 : 30, y };
  });
  const run = improveOn(text);
  const [leak] = findingsOf(run, 'leak');
  expect(leak.columns).toEqual(['status']);
  expect(run.model.validation.logLoss).toBeGreaterThan(0.35);
  const allowed = applyChange(run.options, leak.fixes[1].change);
  expect(improveOn(text, stored(allowed)).model.validation.logLoss).toBeLessThan(0.1);
});

test('refuses what it cannot judge or name', () => {
  expect(() => improveOn(bent(200, 1), { kernel: {} })).toThrow(/kernel/);
  expect(() => improveOn('x,y\n1,a\n2,a\n3,b\n4,a\n')).toThrow(/needs held-out rows\. Only one row/);
});

test('a kernel beside searched features is refused, with a fix for each', () => {
  const { options } = improveOn(bent(600, 1));
  expect(() => trainOn(bent(600, 1), { ...stored(options), kernel: {} })).toThrow(/features that Improve found/);
});
