// Capped lines, ramps, chosen levels and rules, with their strengths.
import { describe, expect, test } from 'vitest';
import { inconsistencyOf } from '../../../src/core/design/consistency';
import { featuresFor } from '../../../src/core/design/features';
import { explainTerm } from '../../../src/core/explain/explain';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { modelSchema } from '../../../src/core/results/model';
import { runName } from '../../../src/core/runs/name';
import { PIECES } from '../../support/pieces';
import { scoredBy } from '../../support/scoring';
import { field, normalOf, tableFrom } from '../../support/simulated';
import { expectNear, fitOn, fixture } from '../../support/trained';

const TRAIN = fixture('design/train.csv');
const expected = JSON.parse(fixture('design/pieces.json'));
const RIDGE = { penalty: 'l2', lambda: 0.01 };
const rules = (...all) => ({ kind: 'rules', rules: all });
const step = (column, above) => ({ column, above });
const namesWith = (features, ...derived) => field(fitOn(TRAIN, { ...RIDGE, features, derived }).model, 'name').slice(1);

describe('against R', () => {
  test.each(['none', 'l2', 'elasticnet'])('the fit and its predictions, with the penalty %s', (penalty) => {
    const { model } = fitOn(TRAIN, { ...PIECES, penalty, lambda: 0.01 });
    expectNear(field(model, 'estimate'), expected[penalty].estimates, 1e-6, 1);
    expectNear(scoredBy(model, fixture('design/new.csv')).scores, expected[penalty].scores, 1e-6, 1);
  });

  test('marginal effects, whose slopes lie between the steps', () => {
    const effects = fitOn(TRAIN, { ...PIECES, penalty: 'none' }).ask('marginalEffects');
    expectNear(Object.fromEntries(effects.map(({ name, effect }) => [name, effect])), expected.effects, 1e-5);
  });

  test('knots between quantiles', () => {
    const { model } = fitOn(TRAIN, { features: ['spend'], derived: [{ kind: 'ramps', column: 'spend', count: 4 }] });
    expect(model.recipe.features).toEqual([{ kind: 'ramps', column: 'spend', knots: expected.knots }]);
  });
});

describe('a searched model', () => {
  const { model, options } = fitOn(TRAIN, { ...PIECES, ...RIDGE, folds: 5 });

  test('names its terms plainly', () => {
    expect(field(model, 'name').slice(1)).toEqual([
      'age (25 to 70)',
      'age rising 30 to 45',
      'age rising 45 to 60',
      'log(spend)',
      'visits',
      'plan=pro',
      'plan=basic',
      'score',
      'visits > 2',
      'visits ≤ 2 and age falling 60 to 30',
      'zone in {east, west} and channel ≠ (missing) and score not missing and spend rising 100 to 400',
      'score missing and channel = web',
      'missing(score)',
    ]);
  });

  test('has a feature for each of its options', () => {
    expect(featuresFor(model.recipe, options.derived)).toEqual([0, 1, 2, 3, 4, 5, 9, 6, 7, 8]);
  });

  test.each([
    [1, 'For each increase of 10 in age (from 25 up to 70, and flat beyond), the odds that y = 1 are 1.1% lower'],
    [2, 'For age = 45 rather than 30, along one straight piece of a curve, the odds that y = 1 are 39% lower'],
    [4, 'For each doubling of spend (from spend = 0.5, and flat below),'],
    [6, 'For plan = pro rather than plus, the odds that y = 1 are 24% higher'],
    [10, 'Where visits is 2 or less and age is 30 or less, the odds that y = 1 are 32% higher, on top of what'],
    [10, 'This fades evenly to nothing as age rises to 60.'],
    [11, 'Where zone is east or west and channel is not (missing) and score is not missing and spend is 400 or more,'],
  ])('explains term %i in plain words', (term, words) => {
    expect(explainTerm(model, model.terms[term])[0]).toContain(words);
  });

  test('scores every row, and pools a new level', () => {
    const rows = ['-9,-5,1,gold,south,,post', '25,0.5,1,plus,north,,shop', ',,,,,,web'];
    const { scores } = scoredBy(model, [PIECES.features, ...rows, ''].join('\n'));
    expect([scores[0], scores.length, Number.isFinite(scores[2])]).toEqual([scores[1], 3, true]);
  });

  test('has no p-values, even without a penalty', () => {
    const { model, report } = fitOn(TRAIN, { ...PIECES, penalty: 'none' });
    expect([model.covariance, report.noInference]).toEqual([null, expect.stringContaining('A search chose')]);
  });

  test('is stored whole, as version 2', () => {
    const stored = modelSchema.parse(JSON.parse(JSON.stringify(model)));
    expect([stored.version, stored.recipe, inconsistencyOf(stored)]).toEqual([2, model.recipe, null]);
  });

  test.each([
    [0, { from: 80 }],
    [1, { knots: [3, 2] }],
    [2, { from: 0 }],
    [4, { column: 'age' }],
    [6, rules([step('plan', 1)], [step('age', 1)])],
  ])('is refused with a damaged feature: %#', (position, damage) => {
    const damaged = structuredClone(model);
    Object.assign(damaged.recipe.features[position], damage);
    expect(inconsistencyOf(damaged)).toMatch(/feature of \w+ is not valid$/);
  });
});

describe("a column's plain term", () => {
  const cross = { kind: 'cross', columns: ['age', 'visits'] };
  const both = rules([step('age', 50), step('visits', 2)]);

  test('stays beside rules made by hand, and goes for searched ones', () => {
    expect(namesWith(['age', 'visits'], both)).toEqual(['age', 'visits', 'age > 50 and visits > 2']);
    expect(namesWith(['age', 'visits'], { ...both, searched: true })).toEqual(['age > 50 and visits > 2']);
  });

  test.each([
    [{ kind: 'line', to: 60 }, ['age (up to 60)']],
    [{ kind: 'line' }, ['age']],
    [{ kind: 'ramps', knots: [20, 60] }, ['age rising 20 to 60']],
    [{ kind: 'log', from: 18 }, ['log(age)']],
    [{ kind: 'log' }, ['age', 'log(age)']],
  ])('beside a cross and %j', (feature, names) => {
    expect(namesWith(['age', 'visits'], { ...feature, column: 'age' }, cross).slice(0, -2)).toEqual(names);
  });
});

test('a level that the rows lack has no effect, with or without a penalty', () => {
  const derived = [{ kind: 'levels', column: 'plan', levels: ['gone', 'pro'] }];
  const [ridge, none] = [RIDGE, {}].map((more) => fitOn(TRAIN, { features: ['plan'], derived, folds: 5, ...more }));
  expect(ridge.model.terms[1]).toMatchObject({ name: 'plan=gone', estimate: 0 });
  expect(field(none.model, 'name')).toEqual(['(Intercept)', 'plan=pro']);
  expect([ridge.report.noValidation, none.report.noValidation]).toEqual([null, null]);
});

test('searched terms raise no findings that the same columns raise by themselves', () => {
  const normal = normalOf(random(3));
  const text = tableFrom(2000, (row) => {
    const x = normal();
    const rare = row < 2 ? 'c' : 'ab'[row % 2];
    return { x, twin: x + normal() / 20, rare, y: +(x * x + normal() > 1) };
  });
  const lines = ['x', 'twin'].map((column) => ({ kind: 'line', column }));
  const derived = [...lines, { kind: 'levels', column: 'rare', levels: ['a'] }].map((it) => ({
    ...it,
    searched: true,
  }));
  const [plain, searched] = [{}, { derived }].map((more) => fitOn(text, { penalty: 'none', ...more }).report.findings);
  expect(plain.map(({ code }) => code)).toEqual(expect.arrayContaining(['collinear', 'non-linear', 'rare-level']));
  expect(searched).toEqual([]);
});

test.each([
  ['three classes', { target: 'tier' }],
  ['ordered classes', { target: 'tier', ordinal: ['a', 'b', 'c'] }],
  ['groups', { group: 'n' }],
])('a step is fitted as a stored 0/1 term is, with %s', (_, more) => {
  const twins = [{ kind: 'bins', column: 'spend', edges: [100] }, rules([step('spend', 100)])];
  const [stored, computed] = twins.map((feature) => {
    const derived = [{ kind: 'line', column: 'spend' }, feature];
    return fitOn(TRAIN, { features: ['spend'], derived, penalty: 'none', ...more }).model;
  });
  for (const name of ['estimate', 'standardError']) expectNear(field(computed, name), field(stored, name), 1e-6, 1e-6);
});

test("a lasso's path starts with no slope, however weak a feature's strength", () => {
  const derived = [{ kind: 'line', column: 'spend', strength: 0.01 }];
  const { nonZero } = fitOn(TRAIN, { features: ['age', 'spend'], derived, penalty: 'l1' }).report.path;
  expect([nonZero[0], nonZero[1] > 0]).toEqual([0, true]);
});

test('names stay distinct', () => {
  const among = (last) => [{ column: 'zone', levels: ['east', 'a', 'b', last] }];
  const close = [[step('age', 40.0000001)], [step('age', 40.0000002)]];
  expect(namesWith(['age', 'zone'], { ...rules(among('c'), among('west'), ...close), searched: true })).toEqual([
    'zone in {east, a and 2 more}',
    'zone in {east, a and 2 more} (2)',
    'age > 40.0000001',
    'age > 40.0000002',
  ]);
});

test('a condition or a feature of the wrong kind of column is refused', () => {
  expect(() => namesWith(['plan'], rules([step('plan', 1)]))).toThrow('"plan > 1" needs a number column');
  expect(() => namesWith(['age'], { kind: 'levels', column: 'age', levels: ['1'] })).toThrow('needs a category');
});

test.each([
  [{ kind: 'line', column: 'a', from: 2, to: 2 }, 'the upper cap must be above the lower'],
  [{ kind: 'ramps', column: 'a', knots: [1] }, 'from 2 to 101 knots'],
  [{ kind: 'ramps', column: 'a', knots: [1, 1] }, 'each knot must be above'],
  [{ kind: 'levels', column: 'a', levels: ['x', 'x'] }, 'a level twice'],
  [{ kind: 'log', column: 'a', strength: 0 }, '"derived.0.strength": it must be a number above 0'],
  [rules([]), 'from 1 to 4 conditions'],
  [rules([{ column: 'a', from: 1, to: 1 }]), 'Invalid option "derived.0.rules.0.0"'],
  [rules([{ column: 'a', below: 1 }]), 'an object with column and above, or'],
])('bad settings are refused before any file is read: %#', (feature, message) => {
  expect(() => parseOptions({ derived: [feature] })).toThrow(message);
});

test('a second step joins the first, and a column that is read otherwise loses what cannot read it', () => {
  const derive = (options, feature) => applyChange(options, { kind: 'derive', feature });
  const steps = [rules([step('a', 1)]), rules([step('a', 2)])];
  expect(steps.reduce(derive, parseOptions({})).derived).toEqual(steps);
  const left = (column, type) => applyChange(parseOptions(PIECES), { kind: 'readAs', column, type }).derived.length;
  expect([left('age', 'category'), left('channel', 'number'), left('channel', 'category')]).toEqual([7, 8, 10]);
});

test.each([
  [PIECES.derived, 'With 10 searched features'],
  [[rules([step('calls', 3), { column: 'minutes', atMost: 160 }])], 'With calls > 3 and minutes ≤ 160'],
  [[{ kind: 'line', column: 'a', to: 5 }], 'With line(a, to 5)'],
  [[{ kind: 'ramps', column: 'a', strength: 2 }], 'With ramps(a, 12) at strength 2'],
])('a run is named after its features: %#', (derived, name) => {
  const [before, after] = [[], derived].map((own) => ({ options: parseOptions({ derived: own }), hash: '' }));
  expect(runName(before, after)).toBe(name);
});
