import { describe, expect, test } from 'vitest';
import { parseOptions } from '../../../src/core/options/parse';
import { Refusal } from '../../../src/core/results/finding';
import { guessTargets, likelyTarget } from '../../../src/core/selection/guess-target';
import { select, selectInputs } from '../../../src/core/selection/select';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';

const base = { x: (i) => (i * 7) % 11, y: (i) => i % 2 };

function selected(columns, options = {}, rows = 40) {
  const all = { target: 'y', ...options };
  return select(tableOf(csvOf({ ...base, ...columns }, rows), all), parseOptions(all));
}

const leftOut = (selection) => selection.leftOut.map(({ column, reason }) => `${column.name}: ${reason}`);
const cycle = (labels) => (i) => labels[i % labels.length];

describe('classes', () => {
  test.each([
    ['1 1 0', '0 1'],
    ['1 1 -1', '-1 1'],
    ['2 2 1', '1 2'],
    ['YES YES no', 'no YES'],
    ['Y Y n', 'n Y'],
    ['TRUE TRUE FALSE', 'FALSE TRUE'],
    ['Present Present Absent', 'Absent Present'],
    ['是 是 否', '否 是'],
    ['old old new', 'old new'],
    ['cat dog', 'cat dog'],
    ['b a C', 'C a b'],
    ['10 9 2', '2 9 10'],
  ])('%s gives %s', (labels, classes) => {
    const { target } = selected({ y: cycle(labels.split(' ')) });
    expect(target.classes).toEqual(classes.split(' '));
    expect(Array.from(target.labels, (label) => target.classes[label]).slice(0, 2)).toEqual(
      labels.split(' ').slice(0, 2),
    );
  });

  test.each([{}, { weights: 'n' }, { exclude: ['gaps'] }, { missing: 'fill' }])(
    'the rarer class of the whole file is the event with %j',
    (options) => {
      const gaps = (i) => (i % 4 > 0 && i < 32 ? '' : i);
      const columns = { y: cycle(['a', 'b', 'b', 'b']), n: cycle([9, 1, 1, 1]), gaps };
      expect(selected(columns, { include: ['gaps'], ...options }).target.classes).toEqual(['b', 'a']);
    },
  );

  test.each([{}, { weights: 'Freq' }])('in a table of counts, the counts say which is rarer with %j', (options) => {
    const { target } = selected({ y: cycle(['Arts', 'Science']), Freq: cycle([3, 8, 4, 5]) }, options);
    expect(target.classes).toEqual(['Science', 'Arts']);
  });

  test.each([
    [['No', 'Yes'], 'no', ['Yes', 'No']],
    [[0, 1], '0.0', ['1', '0']],
  ])('positive picks the event of %j in any spelling', (labels, positive, classes) => {
    expect(selected({ y: cycle(labels) }, { positive }).target.classes).toEqual(classes);
  });

  test('positive among three labels is that label against the rest', () => {
    const { target } = selected({ y: cycle(['a', 'b', 'c', 'c']) }, { positive: 'b' });
    expect(target).toMatchObject({
      classes: ['not b', 'b'],
      counts: [30, 10],
      pooled: [{ label: 'a' }, { label: 'c' }],
    });
    expect([...target.labels.subarray(0, 4)]).toEqual([0, 1, 0, 0]);
  });

  test('every unused row is counted once', () => {
    const columns = { y: (i) => ['', 'yse'][i] ?? ['no', 'yes'][i % 2], n: (i) => (i < 4 ? 0 : i === 4 ? '' : 2) };
    const selection = selected(
      { ...columns, z: (i) => (i < 7 ? '' : i % 5) },
      { weights: 'n', excludeClasses: ['yse'] },
    );
    expect(selection.unused).toEqual({
      filtered: 0,
      blankTarget: 1,
      excludedClass: 1,
      excludedRow: 0,
      zeroWeight: 2,
      incomplete: 3,
    });
    expect(selection.incomplete.map(({ column, rows }) => `${column.name} ${rows}`)).toEqual(['z 3', 'n 1']);
    expect(selection.sample.total).toBe(66);
    expect(selection.target.classes).toEqual(['no', 'yes']);
  });
});

describe('columns', () => {
  const scattered = (i) => (i * 7919) % 10_007;

  test.each([
    'id',
    'customerID',
    'Passenger_Id',
    'USERID',
    'Unnamed: 0',
    'row.names',
    'index',
    'Account No.',
    '客户编号',
  ])('%s is an identifier', (name) =>
    expect(leftOut(selected({ [name]: scattered }))).toEqual([`${name}: identifier`]),
  );

  test.each(['paid', 'uric acid', 'PAID', 'price index', 'number of visits', 'created_ms', 'X'])(
    '%s is a measurement',
    (name) => expect(leftOut(selected({ [name]: scattered }))).toEqual([]),
  );

  test.each([
    ['row numbers', (i) => i + 1, 21, ['x: identifier']],
    ['twenty row numbers', (i) => i + 1, 20, []],
    ['years', (i) => i + 1980, 40, []],
    ['ages', (i) => i + 18, 40, []],
    ['row numbers from 1001', (i) => i + 1001, 40, ['x: identifier']],
    ['row numbers from 101', (i) => i + 101, 40, ['x: identifier']],
  ])('a first column of %s', (_, x, rows, expected) => {
    expect(leftOut(selected({ x, z: base.x }, {}, rows))).toEqual(expected);
  });

  test('the row numbers of a file that R saved twice are both left out, but not a measurement named X', () => {
    const reasons = (X) => {
      const text = csvOf({ first: (i) => i + 1, X, ...base }, 40).replace('first', '""');
      return leftOut(select(tableOf(text), parseOptions({ target: 'y' })));
    };
    expect(reasons((i) => i + 1)).toEqual(['column1: identifier', 'X: identifier']);
    expect(reasons((i) => (i * 17) % 31)).toEqual(['column1: identifier']);
  });

  test('eight digits are dates only under a name that says so, and if they all could be', () => {
    const day = (i) => 20240101 + (i % 28);
    expect(leftOut(selected({ order_date: day, revenue: day, day_sales: (i) => 20240101 + 7 * i }))).toEqual([
      'order_date: date',
    ]);
  });

  test.each(['Bestelldatum', 'Дата заказа', '注文日付'])("a spreadsheet's day numbers are dates under %s", (name) => {
    expect(leftOut(selected({ [name]: (i) => 45300 + (i % 28) }))).toEqual([`${name}: date`]);
  });

  test('row numbers stay row numbers around a ragged row', () => {
    const text = csvOf({ n: (i) => i + 1, ...base }, 40).replace('\n9,', '\n9,1,1,');
    expect(leftOut(select(tableOf(text), parseOptions({ target: 'y' })))).toEqual(['n: identifier']);
  });

  test('a file with no header has no identifiers by name', () => {
    const text = csvOf({ x: scattered, y: base.y }, 40).replace('x,y\n', '');
    expect(leftOut(select(tableOf(text), parseOptions({ target: 'column2' })))).toEqual([]);
  });

  const awkward = {
    blank: () => '',
    same: () => 0.07,
    sparse: (i) => (i < 19 ? i : ''),
    day: (i) => `2024-03-${10 + (i % 9)}`,
    remark: (i) => `remark ${i}`,
    store_id: (i) => i % 4,
  };

  test('each unusable kind is left out with its reason', () => {
    expect(leftOut(selected(awkward))).toEqual([
      'blank: empty',
      'same: constant',
      'sparse: mostly-missing',
      'day: date',
      'remark: free-text',
    ]);
  });

  test('naming a column uses it, unless it cannot vary', () => {
    const selection = selected(awkward, { features: ['same', 'day', 'sparse', 'x'], exclude: ['x'] });
    expect(selection.inputs.map(({ name }) => name)).toEqual(['sparse', 'day']);
    expect(selected(awkward, { include: ['remark'] }).inputs.map(({ name }) => name)).toEqual([
      'x',
      'remark',
      'store_id',
    ]);
  });

  test('a column that is constant on the rows used is left out, and costs no rows', () => {
    const selection = selected({ gaps: (i) => (i < 4 ? '' : i % 3), flat: (i) => (i < 4 ? 1 : i === 9 ? '' : 0) });
    expect(leftOut(selection)).toEqual(['flat: constant']);
    expect(selection.sample.rows).toHaveLength(36);
  });

  test('one level and missing cells vary once they are filled', () => {
    const columns = { tick: cycle(['on', 'on', 'NA']) };
    expect(leftOut(selected(columns))).toEqual(['tick: constant']);
    expect(leftOut(selected(columns, { missing: 'fill' }))).toEqual([]);
  });

  test('ranges are those of the rows used', () => {
    const selection = selected({ x: (i) => (i === 0 ? 500 : i % 6), z: (i) => (i === 0 ? '' : i % 3) });
    expect(selection.ranges.get('x')).toEqual([0, 5]);
  });

  test('inputs can be chosen without a target', () => {
    expect(selectInputs(tableOf(csvOf(base, 40)), parseOptions({})).inputs).toHaveLength(2);
  });
});

test.each([
  [{}, { target: undefined }, /Name the target/],
  [{ Churned: base.y }, { target: 'chruned' }, /no column "chruned".*Did you mean "Churned"/],
  [{}, { features: ['weight'] }, /no column "weight" to use as a feature. The columns are x and y/],
  [{}, { categorical: ['nope'] }, /no column "nope" to read as a category/],
  [{}, { positive: 'maybe' }, /y has no class "maybe".*0 and 1/],
  [{ y: cycle(['Yes', '']) }, {}, /y has only one class, Yes.*150 rows were dropped for a blank target/],
  [{ days: (i) => (i % 2 ? '' : i) }, { include: ['days'] }, /only one class, 0.*missing cells in days/],
  [{ y: (i) => i * 1.5 }, {}, /y is continuous/],
  [{ y: (i) => `class ${i % 120}` }, {}, /120 classes, and the limit is 100/],
  [{ x: () => 1 }, {}, /no usable columns.*x is constant/],
  [
    { a: (i) => (i % 2 ? '' : i), b: (i) => (i % 2 ? i : '') },
    { include: ['a', 'b'] },
    /no usable rows.*a \(150\) and b \(150\)/,
  ],
  [{ n: (i) => i - 1 }, { weights: 'n' }, /n is -1 on line 2/],
  [{ n: cycle(['a', 'b']) }, { weights: 'n' }, /n holds text/],
  [{ n: () => 0 }, { weights: 'n' }, /no usable rows.*a 0 in n/],
  [{}, { weights: 'y' }, /both the target and the weights/],
  [{ g: cycle(['a', 'b', 'c']) }, { references: [{ column: 'g', level: 'd' }] }, /g has no level "d"/],
  [{}, { references: [{ column: 'x', level: '1' }] }, /x is a number column/],
  [{}, { derived: [{ kind: 'log', column: 'y' }] }, /derived feature needs y/],
])('refusal %#: %j %j', (columns, options, message) => {
  expect(() => selected(columns, options, 300)).toThrow(Refusal);
  expect(() => selected(columns, options, 300)).toThrow(message);
});

test.each([
  ['by its name', { Survived: base.y, sex: cycle(['f', 'm']), paid: cycle([0, 0, 1]) }, 'Survived'],
  ['as a known pair', { a: base.y, b: cycle(['u', 'v']), size: base.x }, 'a'],
  ['in a piece that holds one class', { size: base.x, sex: cycle(['f', 'm']), label: () => 'spam' }, 'label'],
  ['as the later of two alike', { size: base.x, member: base.y, q: cycle([0, 0, 1]) }, 'q'],
])('the target is guessed %s', (_, columns, name) => {
  const guesses = guessTargets(tableOf(csvOf({ id: (i) => i, ...columns, price: (i) => i * 1.1 }, 40)));
  expect(guesses[0]).toBe(name);
  expect(guesses).not.toContain('id');
  expect(guesses).not.toContain('price');
});

test.each([
  [{ Survived: base.y, paid: cycle([0, 0, 1]) }, 'Survived'],
  [{ size: base.x, q: cycle(['u', 'v']) }, 'q'],
  [{ a: base.y, size: base.x, b: cycle([0, 0, 1]) }, null],
  [{ size: (i) => i * 1.3 }, null],
])('likely target %#', (columns, name) => {
  expect(likelyTarget(tableOf(csvOf({ price: (i) => i * 1.1, ...columns }, 40)))).toBe(name);
});
