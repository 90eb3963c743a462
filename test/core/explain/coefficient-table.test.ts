import { describe, expect, test } from 'vitest';
import { coefficientTable } from '../../../src/core/explain/coefficient-table';
import { effectChart } from '../../../src/core/explain/effect-chart';
import { indexModel } from '../../../src/core/explain/model-index';
import { listedTable } from '../../../src/core/explain/table-text';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { parseModel } from '../../../src/engine/model-file';
import { customers } from '../../editor/customers';
import { csvOf } from '../../support/csv';
import { expectNear, fixture } from '../../support/trained';
import { CURVED, NUMBERS, OTHERS, PLAIN, R, saved, SPLINE } from './models';

const groupOf = (index, name, view?) => coefficientTable(index)(view).groups.find((group) => group.name === name)!;
const labelsOf = ({ rows }) => rows.map(({ label }) => label);
const figuresOf = ({ rows }) => rows.slice(1).map(({ effect }) => [effect.estimate, effect.standardError]);
const ones = { units: { rule: 'one', chosen: [] } };

describe("odds ratios in subgroups, and the test of the interaction, are R's", () => {
  test.each([
    ['doseBySex', CURVED, 'dose × sex'],
    ['clustered', { ...CURVED, group: 'clinic' }, 'dose × sex'],
  ])('%s', (name, options, cross) => {
    const group = groupOf(saved(options), cross);
    expect(labelsOf(group)).toEqual(['dose by sex', 'sex = f', 'sex = m']);
    expectNear(figuresOf(group), R.subgroups[name], 1e-7);
    expectNear(group.rows[0].test, R.tests[name], 1e-6);
    const [estimate, error] = R.subgroups[name][1];
    expectNear(group.rows[2].effect!.interval, [estimate - 1.959964 * error, estimate + 1.959964 * error], 1e-6);
  });

  test('two categories, either way round', () => {
    const index = saved(OTHERS);
    const group = groupOf(index, 'arm × sex');
    expect(group.rows.slice(1).map(({ comparison }) => comparison)).toEqual(['b vs a', 'b vs a', 'c vs a', 'c vs a']);
    expectNear(figuresOf(group), R.subgroups.armBySex, 1e-7);
    expectNear(group.rows[0].test, R.tests.armBySex, 1e-7);
    expectNear(figuresOf(groupOf(index, 'arm × sex', { swapped: [group.id] })), R.subgroups.sexByArm, 1e-7);
  });

  test('two numbers', () => {
    const group = groupOf(saved(NUMBERS), 'dose × age');
    expect(labelsOf(group).slice(1)).toEqual(['age = 25', 'age = 50', 'age = 75']);
    expectNear(figuresOf(group), R.subgroups.doseByAge, 1e-7);
  });
});

test('two levels that no row has together get no odds ratio', () => {
  const g = (row) => 'abc'[row % 3];
  const h = (row) => (g(row) === 'c' || row % 2 ? 'u' : 'v');
  const text = csvOf({ g, h, y: (row) => +(row % 7 < 3) }, 300);
  const { rows } = groupOf(saved({ derived: [{ kind: 'cross', columns: ['g', 'h'] }] }, text), 'g × h');
  expect(rows.slice(1).map(({ comparison, label }) => `${comparison}, ${label}`)).toEqual([
    'b vs a, h = u',
    'b vs a, h = v',
    'c vs a, h = u',
  ]);
});

describe('beside a near copy of a column', () => {
  /** `end` differs from `start` by a tiny `gap`, which moves the log-odds by `slope` for each 1. */
  function withCopy(slope) {
    const next = random(3);
    const rows = Array.from({ length: 800 }, () => ({ start: 1e6 * next(), gap: next() - 0.5, x: 2 * next() - 1 }));
    const columns = {
      start: (row) => rows[row].start,
      end: (row) => rows[row].start + 10 * rows[row].gap,
      x: (row) => rows[row].x,
      g: (row) => 'abc'[row % 3],
      y: (row) => +(next() < sigmoid(rows[row].x + 10 * slope * rows[row].gap + (row % 3) / 2 - 0.5)),
    };
    return coefficientTable(saved({}, csvOf(columns, 800)))().groups;
  }

  test('effects that are all noise come after the real ones', () => {
    expect(
      withCopy(0)
        .slice(0, 2)
        .map(({ name }) => name),
    ).toEqual(['x', 'g']);
  });

  test('a real effect leads, for a unit whose odds ratio can be read', () => {
    const [{ name, rows }] = withCopy(0.3);
    expect([['start', 'end'].includes(name), rows[0].comparison]).toEqual([true, 'per 10']);
  });
});

test("without intervals, columns are in the order of R's spread of each one's part, with the intercept last", () => {
  const { groups } = coefficientTable(indexModel({ ...saved(SPLINE).model, intervals: null }))();
  const expected = Object.entries(R.importance).sort(([, a], [, b]) => b - a);
  expect(groups.map(({ name }) => name)).toEqual([
    ...expected.map(([name]) => name.replace(/ns.*/, 'age')),
    '(Intercept)',
  ]);
  // A curve's is taken at twenty quantiles.
  expected.forEach(([name, spread], at) =>
    expectNear(groups[at].importance, spread, name.startsWith('ns') ? 0.05 : 1e-7),
  );
});

test("a curve is one row with its picture and R's test, and opens to its knots in order", () => {
  const index = saved(CURVED);
  const group = groupOf(index, 'age');
  expect([group.rows.length, group.folded]).toEqual([1, 4]);
  const [{ curve, test, explanation }] = group.rows;
  expectNear(test, R.tests.spline, 1e-6);
  const logit = ([p]) => Math.log(p / (1 - p));
  const [line] = curve!.lines;
  expectNear(line.at(-1)!.estimate - line[0].estimate, logit(R.spline[4]) - logit(R.spline[0]), 1e-6);
  expect(explanation[0]).toMatch(
    /^age acts along a curve\. Against age = \d+, the odds that y = 1 are .* at (20|80)\.$/,
  );
  const knots = labelsOf(groupOf(index, 'age', { open: [group.id] })).slice(1);
  expect(knots.map((label) => parseInt(label.slice(15)))).toSatisfy(
    (at) => at.length === 4 && at.every((x, i) => !i || x > at[i - 1]),
  );
});

test("a category's levels stand under it, with R's test of them all", () => {
  const group = groupOf(saved(CURVED), 'arm');
  expect(labelsOf(group)).toEqual(['arm', 'b', 'c']);
  expect(group.rows[1].comparison).toBe('vs a');
  expectNear(group.rows[0].test, R.tests.arm, 1e-7);
});

test('a number is given for a round unit, or for the one that is chosen, and its hover says the same', () => {
  const index = saved(NUMBERS);
  const rowOf = (view?) => groupOf(index, 'income', view).rows[0];
  const [[estimate, standardError]] = R.income;
  expectNear(rowOf(), { comparison: 'per 10,000', effect: { estimate, standardError } }, 1e-7);
  const chosen = rowOf({ units: { rule: 'one', chosen: [{ column: 'income', size: 2500 }] } });
  expectNear(chosen, { comparison: 'per 2,500', effect: { estimate: estimate / 4 } }, 1e-7);
  expect(chosen.explanation[0]).toContain('For each increase of 2,500 in income');
  expect(rowOf(ones).effect!.estimate).toBe(rowOf().term!.estimate);
  expectNear(rowOf({ units: { rule: 'deviation', chosen: [] } }).unit!.size, rowOf().term!.deviation, 5e-3);
});

test('softmax has a row for each class, and cuts have no odds ratio', () => {
  const dose = groupOf(saved({ ...PLAIN, target: 'grade' }), 'dose');
  expect(dose.rows.map((row) => row.class)).toEqual([null, 'g2', 'g3', 'g4']);
  expect(dose.rows[0].test!.degreesOfFreedom).toBe(3);
  const cuts = groupOf(saved({ ...PLAIN, target: 'grade', ordinal: ['g1', 'g2', 'g3', 'g4'] }), 'Cuts');
  expect(cuts.rows.slice(1).map(({ name, effect }) => [name, effect])).toEqual([
    ['g1|g2', null],
    ['g2|g3', null],
    ['g3|g4', null],
  ]);
});

test('many terms on several columns fold into one row, also with no covariance', () => {
  const derived = [{ kind: 'products', columns: ['age', 'dose'], degree: 6 }];
  const group = groupOf(saved({ ...PLAIN, derived, penalty: 'l2', lambda: 0.01 }), 'products(age, dose)');
  expect([group.rows.length, group.folded, group.rows[0].pValue]).toEqual([1, 25, null]);
});

test.each(['derived', 'kernel', 'lasso', 'plain', 'softmax'])(
  'the first release’s %s model lists each term once',
  (name) => {
    const model = parseModel(fixture(`models/version-1/${name}.logit.json`));
    const { groups } = coefficientTable(indexModel(model))({ open: 'all' });
    const terms = groups.flatMap(({ rows }) => rows.flatMap(({ term }) => term ?? []));
    expect(terms.map((term) => model.terms.indexOf(term)).sort((a, b) => a - b)).toEqual([...model.terms.keys()]);
  },
);

describe('a column of 250 levels', () => {
  const plans = Array.from({ length: 250 }, (_, at) => `p${at}`);
  const index = saved({ target: 'churn', penalty: 'l2', lambda: 0.1 }, customers({ rows: 5000, plans }));
  const describeTable = coefficientTable(index);

  test('shows its strongest until it is opened', () => {
    const group = groupOf(index, 'plan');
    expect([group.rows.length, group.folded]).toEqual([9, 241]);
    expect(labelsOf(group)).toContain('p1');
  });

  test('is named again on each page, and the pages hold every term once', () => {
    const pages = [0, 100, 200].map((offset) => describeTable({ open: 'all', offset, size: 100 }));
    expect(pages.map(({ groups }) => groups.some(({ rows }) => rows[0].label === 'plan'))).toEqual([true, true, true]);
    const names = pages.flatMap(({ groups }) =>
      groups.flatMap(({ rows }) => rows.flatMap(({ term }) => term?.name ?? [])),
    );
    expect(names.sort()).toEqual(index.model.terms.map(({ name }) => name).sort());
    expect(describeTable({ offset: 200, size: 100 }).offset).toBe(0);
  });

  test('is printed as far as the 200 largest terms', () => {
    const { table, notes } = listedTable(index.model, 'See the rest.');
    expect(table.groups.flatMap(({ rows }) => rows.filter(({ term }) => term))).toHaveLength(201);
    expect(notes[0]).toBe('These are the largest of 253 terms. See the rest.');
  });
});

test.each([[['0-39', '40-79', '80-119', '120+']], [['absent', 'mild', 'moderate', 'severe', 'fatal']]])(
  'the levels %j are listed and charted in that order',
  (levels) => {
    const index = saved({}, csvOf({ g: (row) => levels[row % levels.length], y: (row) => +(row % 7 < 3) }, 400));
    expect(labelsOf(groupOf(index, 'g')).slice(1)).toEqual(levels.slice(1));
    expect(effectChart(index, 'g')!.levels).toEqual(levels);
  },
);
