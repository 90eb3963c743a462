import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitOn } from '../../support/trained';

const fixture = (name) => readFileSync(new URL(`../../fixtures/collinearity/${name}`, import.meta.url), 'utf8');
const data = fixture('data.csv');
const expected = JSON.parse(fixture('expected.json'));
const exclude = ['copies'];

const withColumn = (name, cell) =>
  data
    .trim()
    .split('\n')
    .map((line, i) => `${line},${i ? cell(line.split(',')) : name}`)
    .join('\n');

test.each([
  ['plain columns', data, { exclude }, 'plain'],
  ['frequency weights', data, { weights: 'copies' }, 'weighted'],
  ['a polynomial', data, { exclude, derived: [{ kind: 'polynomial', column: 'length', degree: 3 }] }, 'curved'],
  ['a cross', data, { exclude, derived: [{ kind: 'cross', columns: ['length', 'plan'] }] }, 'plain'],
  ['a redundant column', withColumn('double', ([length]) => 2 * length), { exclude }, 'plain'],
  [
    'one that ridge keeps',
    withColumn('double', ([length]) => 2 * length),
    { exclude, penalty: 'l2', lambda: 1 },
    'plain',
  ],
])("with %s, the VIFs are car's", (_, text, options, key) => {
  const vifs = fitOn(text, options).report.columns.filter(({ vif }) => vif !== null);
  expect(vifs.map(({ name }) => name)).toEqual(Object.keys(expected[key]));
  for (const { name, vif } of vifs) expect(vif / expected[key][name]).toBeCloseTo(1, 8);
});

test('the heat map has correlations, correlation ratios and Cramér’s V', () => {
  const { names, correlations } = fitOn(data, { exclude }).report.collinearity;
  const between = (a, b) => correlations[names.indexOf(a)][names.indexOf(b)];
  expect(between('length', 'width')).toBeCloseTo(expected.lengthWithWidth, 9);
  expect(between('price', 'plan')).toBeCloseTo(expected.planWithPrice, 9);
  expect(between('plan', 'site')).toBeCloseTo(expected.planWithSite, 9);
});

test('partners, groups and flipped signs', () => {
  const { columns, collinearity } = fitOn(data, { exclude }).report;
  const partners = (column) => columns.find(({ name }) => name === column).partners;
  expect([partners('price'), partners('width')[0], partners('year')]).toEqual([['plan'], 'length', []]);
  expect(collinearity.groups.map((group) => group.columns.toSorted().join())).toEqual([
    'length,mass,width',
    'plan,price',
  ]);
  expect(collinearity.groups[0].representative).toBe('length');
  expect(expected.widthAlone * expected.widthTogether).toBeLessThan(0);
  expect(collinearity.flipped.map(({ term }) => term)).toContain('width');
  expect(collinearity.flipped.map(({ term }) => term)).not.toContain('length');
});

test.each([
  ['extra = 1.8 × length + 32', ([length]) => 1.8 * length + 32],
  ['extra = 100 − length − width', ([length, width]) => 100 - length - width],
  ['extra = length − 0.5 × year', ([length, , , year]) => length - year / 2],
  ['extra = 1 − [plan=plus] − [plan=pro]', (cells) => Number(cells[4] === 'basic')],
])('%s', (equation, cell) => {
  expect(fitOn(withColumn('extra', cell), { exclude }).report.collinearity.equations).toEqual([equation]);
});
