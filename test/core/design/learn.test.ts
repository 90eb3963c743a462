import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learnDesign } from '../../../src/core/design/learn';
import { quantiles } from '../../../src/core/design/quantiles';
import { pickRows } from '../../../src/core/kernels/sample';
import { parseOptions } from '../../../src/core/options/parse';
import { select } from '../../../src/core/selection/select';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { expectNear } from '../../support/trained';

/** Learns on the first `rows` of the rows used, or on all of them. */
function learned(text, given = {}, rows = Infinity) {
  const options = parseOptions({ target: 'y', ...given });
  const selection = select(tableOf(text, options), options);
  const sample = pickRows(selection.sample, Int32Array.from(selection.sample.rows.keys()).slice(0, rows));
  return { selection, ...learnDesign(team, selection, sample, options) };
}

const y = (i) => i % 2;
const small = csvOf({ x: (i) => (i * 7) % 41, g: (i) => 'bca'[i % 3], h: (i) => 'uv'[(i >> 2) % 2], y }, 41);
const fixture = (name) => readFileSync(`test/fixtures/design/${name}`, 'utf8');

test.each([
  [{ references: [{ column: 'g', level: 'c' }] }, 'x; g=a; g=b; h=v'],
  [{ derived: [{ kind: 'log', column: 'x' }] }, 'log(x + 1); g=b; g=c; h=v'],
  [{ features: ['x'], derived: [{ kind: 'polynomial', column: 'x', degree: 3 }] }, 'x; (x - 20)^2; (x - 20)^3'],
  [{ features: ['x'], derived: [{ kind: 'bins', column: 'x', count: 4 }] }, 'x in (10, 20]; x in (20, 30]; x > 30'],
  [
    { features: ['x'], derived: [{ kind: 'spline', column: 'x', degreesOfFreedom: 2 }] },
    'spline(x) at 0; spline(x) at 40',
  ],
  [{ derived: [{ kind: 'cross', columns: ['x', 'h'] }] }, 'x; g=b; g=c; h=v; (x - 20) × h=v'],
  [{ derived: [{ kind: 'cross', columns: ['g', 'h'] }] }, 'x; g=b; g=c; h=v; g=b × h=v; g=c × h=v'],
  [{ kernel: { centres: 2 } }, 'kernel 1; kernel 2'],
])('%j has the terms %s', (options, names) => {
  expect(learned(small, options).terms.map(({ name }) => name)).toEqual(['(Intercept)', ...names.split('; ')]);
});

test('plain columns are not copied', () => {
  const { selection, matrix } = learned(small);
  expect(matrix.numbers[0].values).toBe(selection.inputs[0].values);
  expect(matrix.categories[0].codes).toBe(selection.inputs[1].codes);
});

test('nothing is learned from held-out rows, which are still given values', () => {
  const text = csvOf(
    { x: (i) => (i === 0 ? '' : i < 22 ? i : 1000 * i), g: (i) => (i < 22 ? 'bc'[i % 2] : ['a', ''][i % 2]), y },
    40,
  );
  const derived = [
    { kind: 'bins', column: 'x', count: 2 },
    { kind: 'spline', column: 'x', degreesOfFreedom: 2 },
  ];
  const { recipe, matrix, unseen } = learned(text, { missing: 'fill', derived }, 22);
  expect(recipe.inputs).toMatchObject([{ fill: 11 }, { levels: ['b', 'c'] }]);
  expect(recipe.features).toMatchObject([
    { edges: [11] },
    { knots: [1, 11, 21] },
    { column: 'g' },
    { kind: 'missing' },
  ]);
  expect(unseen).toMatchObject([{ feature: 2, unseenCodes: [-1, 0] }]);
  expect(matrix.numbers.every(({ values }) => values.every(Number.isFinite))).toBe(true);
});

test('a column of nearly all zeros has a scale, and bins', () => {
  const text = csvOf({ x: (i) => (i === 4321 ? 1e-13 : 0), y }, 5000);
  expect(learned(text).matrix.numbers[0]).toMatchObject({ centre: 0, scale: 1e-13, reach: 1 });
  expect(learned(text, { derived: [{ kind: 'bins', column: 'x' }] }).recipe.features[0].edges).toEqual([0]);
});

test('kernel terms reproduce the kernel, and no centre is a row', () => {
  const { recipe, matrix, selection } = learned(readFileSync('media/samples/xor.csv'), { target: 'label', kernel: {} });
  const { axes, gamma, centres } = recipe.features[0];
  const place = (row) => axes.map(({ centre, scale }, k) => (selection.inputs[k].values[row] - centre) / scale);
  const apart = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;
  for (let row = 0; row < 800; row++) {
    const dot = matrix.numbers.reduce((sum, { values }) => sum + values[row] * values[0], 0);
    expect(dot).toBeCloseTo(Math.exp(-gamma * apart(place(row), place(0))), 2);
    expect(Math.min(...centres.map((centre) => apart(centre, place(row))))).toBeGreaterThan(1e-10);
  }
  expect(matrix.numbers.every(({ scale }) => scale === 1)).toBe(true);
});

test('a category of many levels stays beside the kernel', () => {
  const text = csvOf({ x: (i) => i % 17, shop: (i) => `s${i % 30}`, y }, 300);
  expect(learned(text, { kernel: {} }).recipe.features).toMatchObject([
    { column: 'shop' },
    { axes: [{ column: 'x' }] },
  ]);
});

test.each([
  [small, { kind: 'log', column: 'g' }, /g is a category/],
  [small, { kind: 'cross', columns: ['x', 'x'] }, /two different columns/],
  [
    csvOf({ x: (i) => i % 17, g: (i) => `s${i % 6000}`, y }, 50_000),
    { kind: 'cross', columns: ['x', 'g'] },
    /5,999 terms on 50,000 rows\), and the limit is 2.0 GiB/,
  ],
])('derived feature %# is refused', (text, derived, message) => {
  expect(() => learned(text, { derived: [derived] })).toThrow(message);
});

test("weighted quantiles are R's of the expanded file", () => {
  const { selection } = learned(fixture('train.csv'), { features: ['score'], weights: 'n', missing: 'fill' });
  const fractions = Array.from({ length: 11 }, (_, i) => i / 10);
  const found = quantiles(team, selection.inputs[0].values, selection.sample, fractions).map(({ exact }) => exact);
  expectNear(found, JSON.parse(fixture('expected.json')).quantiles, 1e-12, 1);
});

test('a median is exact however the values and weights lie', () => {
  const pattern = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 1, maxLength: 300 });
  const property = fc.property(
    pattern,
    fc.constantFrom(1, 2, 7, 20_000, 20_001),
    fc.nat(60_000),
    (cycle, length, heavy) => {
      const values = Float64Array.from(
        { length },
        (_, i) => cycle[i % cycle.length] + (cycle.length % 2) * (i / length),
      );
      const weights = values.map((_, i) => (i === 0 ? 1 + heavy : 1));
      const sorted = Float64Array.from([...values, ...Array(heavy).fill(values[0])]).sort();
      const sample = {
        rows: Int32Array.from(values.keys()),
        weights: heavy % 4 ? weights : null,
        total: sorted.length,
      };
      const all = sample.weights ? sorted : values.toSorted();
      const median = (all[(all.length - 1) >> 1] + all[all.length >> 1]) / 2;
      expect(quantiles(team, values, sample, [0.5])[0].exact).toBeCloseTo(median, 12);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
