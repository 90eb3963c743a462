// Bins with edges of one's own, and all products of some columns. features.test.ts compares their fits with R's.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inconsistencyOf } from '../../../src/core/design/consistency';
import { explainTerm } from '../../../src/core/explain/explain';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { runName } from '../../../src/core/runs/name';
import { isNested } from '../../../src/core/runs/nesting';
import { field, findingsOf } from '../../support/simulated';
import { expectNear, fitOn, fixture } from '../../support/trained';

const TRAIN = fixture('design/train.csv');
const XOR = readFileSync('media/samples/xor.csv');
const bins = (edges, more = {}) => ({ kind: 'bins', column: 'age', edges, ...more });
const products = (columns, degree) => ({ kind: 'products', columns, degree });
const binned = (feature, more = {}) => fitOn(TRAIN, { features: ['age'], derived: [feature], ...more });
const ofXor = (degree) => fitOn(XOR, { target: 'label', derived: [products(['x1', 'x2'], degree)] }).model;
const hover = (model, term) => explainTerm(model, model.terms[term]).join(' ');
const namesOf = (model) => field(model, 'name').slice(1);

describe('own edges', () => {
  test('name the side that holds each edge', () => {
    const [below, above] = [{}, { right: false }].map((side) => binned(bins([30, 65], side)).model);
    expect(namesOf(below)).toEqual(['age in (30, 65]', 'age > 65']);
    expect(namesOf(above)).toEqual(['age in [30, 65)', 'age ≥ 65']);
    expect([above.version, isNested(below, above)]).toEqual([2, false]);
  });

  test('in the bin above have their own words, and marginal effects', () => {
    const { model, ask } = binned(bins([30, 65], { right: false }));
    expect(hover(model, 1)).toContain('For age from 30 and below 65, rather than below 30,');
    const rows = TRAIN.trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').map(Number));
    const rate = (from, to) => {
      const inside = rows.filter(([age]) => age >= from && age < to);
      return inside.filter((row) => row[8] === 1).length / inside.length;
    };
    const wanted = [rate(30, 65), rate(65, 99)].map((own) => ({ effect: own - rate(0, 30) }));
    expectNear(ask('marginalEffects'), wanted, 1e-7);
  });

  test('that leave a bin empty are set aside, with a finding whose fix settles it', () => {
    const run = binned(bins([5, 30, 30.5, 65, 200]), { folds: 5 });
    expect(namesOf(run.model)).toEqual(['age in (30, 65]', 'age > 65']);
    const [{ message, fixes }] = findingsOf(run, 'empty-bin');
    expect(message).toMatch(/^The edges 5, 30.5 and 200 are not used.* from 18 to 80/);
    expect(findingsOf(fitOn(TRAIN, applyChange(run.options, fixes[0].change)), 'empty-bin')).toEqual([]);
  });

  test('that all lie beyond the values leave no term, and a finding', () => {
    const run = binned(bins([100, 200]), { features: ['age', 'visits'] });
    expect(namesOf(run.model)).toEqual(['visits']);
    expect(findingsOf(run, 'empty-bin')).toHaveLength(1);
  });
});

describe('products', () => {
  test('of two columns are 27 terms at degree 6, in the order of their degree', () => {
    const model = ofXor(6);
    expect(namesOf(model)).toHaveLength(27);
    const cubic = ['x1^3', 'x1^2 × x2', 'x1 × x2^2', 'x2^3'];
    expect(namesOf(model).slice(0, 9)).toEqual(['x1', 'x2', 'x1^2', 'x1 × x2', 'x2^2', ...cubic]);
    expect([model.version, inconsistencyOf(model)]).toEqual([2, null]);
    model.recipe.features.at(-1).powers[0] = [2];
    expect(inconsistencyOf(model)).toBe('its products feature of x1 is not valid');
  });

  test('centre a column that lies away from 0, and never square a 0/1 column', () => {
    const { model } = fitOn(TRAIN, {
      target: 'plan',
      features: ['age', 'y'],
      derived: [products(['age', 'y'], 2)],
    });
    const centred = `(age - ${model.recipe.features.at(-1).centres[0]})`;
    expect([...new Set(namesOf(model))].slice(0, 4)).toEqual(['age', 'y', `${centred}^2`, `${centred} × y`]);
    expect(model.terms).toHaveLength(10);
  });

  test('say in a hover that a term is read with the others', () => {
    expect(hover(ofXor(3), 1)).toContain('near x1 = 0 and x2 = 0 (the slope differs elsewhere).');
    expect(hover(ofXor(3), 4)).toContain('one of the products of x1 and x2 up to degree 3');
  });

  test('of a lower degree are nested in those of a higher', () => {
    expect([isNested(ofXor(2), ofXor(3)), isNested(ofXor(3), ofXor(2))]).toEqual([true, false]);
  });

  test('refuse a category', () => {
    expect(() => fitOn(TRAIN, { derived: [products(['age', 'plan'], 2)] })).toThrow('plan is a category');
  });
});

const columns = (count) => Array.from({ length: count }, (_, at) => `x${at}`);

test.each([
  [bins([]), 'from 1 to 49 edges'],
  [bins([3, 3]), '"derived.0.edges": each edge must be above the one before it.'],
  [bins(['3']), '"derived.0.edges.0": it must be a number.'],
  [products(['a'], 2), 'at least two columns'],
  [products(['a', 'a'], 2), 'a column twice'],
  [products(columns(7), 6), '7 columns up to degree 6 are 1,715 terms, and the limit is 1,000'],
  [products(columns(5000), 6), 'the limit is 1,000'],
  [products('ab', 2), 'it must be a list'],
])('bad settings are refused before any file is read: %#', (feature, message) => {
  expect(() => parseOptions({ derived: [feature] })).toThrow(message);
});

test.each([
  [bins([30, 65]), 'With bins(age at 30, 65)'],
  [bins([30], { right: false }), 'With bins(age at 30, from each edge)'],
  [products(['a', 'b'], 6), 'With products(a, b, 6)'],
])('a run is named after %j', (feature, name) => {
  const [before, after] = [[], [feature]].map((derived) => ({ options: parseOptions({ derived }), hash: '' }));
  expect(runName(before, after)).toBe(name);
});
