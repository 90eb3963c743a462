// Derived features from a file to its predictions: against R, and against the same file rearranged.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inconsistencyOf } from '../../../src/core/design/consistency';
import { sigmoid } from '../../../src/core/math/logistic';
import { random, shuffle } from '../../../src/core/math/random';
import { predictRow } from '../../../src/core/prediction/row';
import { modelSchema } from '../../../src/core/results/model';
import { scoredBy } from '../../support/scoring';
import { expectNear, fitOn } from '../../support/trained';

const fixture = (name) => readFileSync(`test/fixtures/design/${name}`, 'utf8');
const cellsOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const textOf = (rows) => rows.map((cells) => `${cells.join()}\n`).join('');
const expected = JSON.parse(fixture('expected.json'));
const [header, ...rows] = cellsOf(fixture('train.csv'));
const newRows = cellsOf(fixture('new.csv')).slice(1);
const predictNew = (model, row) =>
  predictRow(
    model,
    model.recipe.inputs.map(({ name }) => newRows[row][header.indexOf(name)]),
  );

test.each(Object.entries(expected.cases))("%s gives R's fit, probabilities and intervals", (_, wanted) => {
  const { model } = fitOn(fixture('train.csv'), { target: 'y', ...wanted.options });
  expect(model.terms).toHaveLength(wanted.terms);
  expectNear(model.fit.logLikelihood, wanted.logLikelihood, 1e-10, 1);
  const { scores } = scoredBy(model, fixture('new.csv'));
  expectNear(
    Array.from(scores, (score) => (Number.isNaN(score) ? null : sigmoid(score))),
    wanted.probabilities,
    1e-7,
    1,
  );
  wanted.probabilities.forEach((probability, row) => {
    const interval = probability === null ? null : wanted.intervals[row];
    expectNear(predictNew(model, row), { probability, interval }, 1e-6, 1);
  });
});

test("contributions are R's centred terms, largest first", () => {
  const { options, contributions } = expected.cases.plain;
  const wanted = Object.entries(contributions).map(([name, logOdds]) => ({ name, logOdds }));
  wanted.sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
  expectNear(
    predictNew(fitOn(fixture('train.csv'), { target: 'y', ...options }).model, 4).contributions,
    wanted,
    1e-7,
    1,
  );
});

test("softmax gives multinom's probabilities, with the likeliest class's interval", () => {
  const { model } = fitOn(fixture('train.csv'), { target: 'tier', features: ['visits', 'plan'] });
  expectNear(predictNew(model, 0), expected.softmax, 1e-6, 1);
});

describe('XOR', () => {
  const auc = (options) =>
    fitOn(readFileSync('media/samples/xor.csv'), { target: 'label', folds: 5, ...options }).model.validation.auc;
  test('is chance as it is', () => expect(Math.abs(auc({}) - 0.5)).toBeLessThan(0.07));
  test('is solved by a cross', () =>
    expect(auc({ derived: [{ kind: 'cross', columns: ['x1', 'x2'] }] })).toBeGreaterThan(0.95));
  test('is solved by the kernel', () => expect(auc({ kernel: {} })).toBeGreaterThan(0.95));
});

const features = ['age', 'spend', 'visits', 'plan', 'zone', 'score'];
const derived = [
  { kind: 'spline', column: 'age' },
  { kind: 'bins', column: 'spend' },
  { kind: 'polynomial', column: 'score' },
  { kind: 'cross', columns: ['visits', 'plan'] },
  { kind: 'cross', columns: ['zone', 'plan'] },
];

describe.each([
  ['plain', { target: 'y' }],
  ['derived', { target: 'y', derived }],
  ['softmax', { target: 'tier', derived }],
  ['lasso', { target: 'y', penalty: 'l1', lambda: 0.02, derived: derived.slice(0, 2) }],
  ['kernel', { target: 'y', kernel: { centres: 20 }, lambda: 0.001 }],
])('a %s model', (_, given) => {
  const options = { features, missing: 'fill', ...given };
  const scoresOf = (training, more = {}, scored = training) =>
    Array.from(scoredBy(fitOn(textOf(training), { ...options, ...more }).model, textOf(scored)).scores);
  const original = [header, ...rows];
  const holds = (arbitrary, scores) => {
    const wanted = scoresOf(original);
    fc.assert(
      fc.property(arbitrary, (value) => expectNear(scores(value), wanted, 1e-5, 1)),
      { seed: 1, numRuns: 5 },
    );
  };

  test("predicts the fit's own scores, and exactly the same after JSON", () => {
    const { model, predictions } = fitOn(textOf(original), options);
    const saved = modelSchema.parse(JSON.parse(JSON.stringify(model)));
    expect(inconsistencyOf(saved)).toBeNull();
    const { scores } = scoredBy(model, textOf(original));
    expectNear(Array.from(scores), Array.from(predictions.scores), 1e-10, 1);
    expect(scoredBy(saved, textOf(original)).scores).toEqual(scores);
    expect(predictNew(saved, 0)).toEqual(predictNew(model, 0));
  });

  test('ignores the order of rows and columns', () => {
    holds(fc.nat(), (seed) => {
      const order = shuffle([...header.keys()], random(seed));
      const mixed = [header, ...shuffle([...rows], random(seed))].map((cells) => order.map((field) => cells[field]));
      return scoresOf(mixed, {}, original);
    });
  });

  test('ignores the unit and origin of a column', () => {
    const names = fc.constantFrom('age', 'spend', 'visits', 'score');
    holds(fc.tuple(names, fc.constantFrom(1e-13, 0.37, 1e9), fc.constantFrom(0, -3, 1e7)), ([name, scale, shift]) => {
      const field = header.indexOf(name);
      const moved = rows.map((cells) => cells.with(field, cells[field] && (Number(cells[field]) + shift) * scale));
      return scoresOf([header, ...moved]);
    });
  });

  test('takes a weight of k as k copies', () => {
    const copies = rows.flatMap((cells) => Array(Number(cells[header.indexOf('n')])).fill(cells));
    expectNear(scoresOf(original, { weights: 'n' }), scoresOf([header, ...copies], {}, original), 1e-5, 1);
  });
});
