import { describe, expect, test } from 'vitest';
import { summarise } from '../../src/core/table/summary';
import { cellsOf, readingOf, tableOf } from '../support/table';

/** The column x, beside one that keeps its blank cells from being blank rows. */
function read(cells, options = {}, separator = ',') {
  const table = tableOf(`x${separator}y\n${cells.map((cell) => `"${cell}"${separator}k\n`).join('')}`, options);
  return { column: table.columns[0], values: cellsOf(table).get('x'), findings: table.findings, table };
}
const upTo = (length) => Array.from({ length }, (_, i) => i + 1);
const repeat = (cells, times) => upTo(times).flatMap(() => cells);

describe('numbers', () => {
  test('missing cells are missing, and nothing is said', () => {
    const { values, column, findings } = read([1, '', ' ', '?', 'NA', '.', '#N/A', 'null', -2.5]);
    expect(values).toEqual([1, ...repeat([null], 7), -2.5]);
    expect(column).toMatchObject({ missing: 7, minimum: -2.5, maximum: 1, integers: false });
    expect(findings).toEqual([]);
  });

  test('stray words in up to 5% are missing, each marked', () => {
    const { values, findings } = read([...upTo(38), 'see note', 'see note']);
    expect(values).toEqual([...upTo(38), null, null]);
    expect(findings).toMatchObject([
      {
        code: 'stray-text',
        columns: ['x'],
        places: [
          { line: 39, field: 0 },
          { line: 40, field: 0 },
        ],
      },
    ]);
  });

  test('more words among many numbers make no category unasked', () => {
    const cells = [...upTo(30), 'low', 'low', 'low'];
    expect(read(cells)).toMatchObject({
      column: { kind: 'text', missing: 0 },
      findings: [{ code: 'stray-text', fixes: { length: 2 } }],
    });
    expect(read(cells, { numeric: ['x'] }).values).toEqual([...upTo(30), null, null, null]);
    expect(read(cells, { categorical: ['x'] }).values).toEqual(cells.map(String));
  });

  test('a repeated token among few values makes a category, and a single one does not', () => {
    expect(read([...repeat([0, 1, 2], 30), '3+', '3+']).column.levels).toEqual(['0', '1', '2', '3+']);
    expect(read([...repeat([0, 1, 2], 30), '3+']).column).toMatchObject({ kind: 'number', missing: 1 });
  });

  test('leading zeros are codes, unless the column has fractions or is asked to be numbers', () => {
    expect(read(['01875', '90210'])).toMatchObject({ values: ['01875', '90210'], findings: [{ code: 'codes' }] });
    expect(read(['01', '.', '02']).values).toEqual(['01', null, '02']);
    expect(read(['01', '02.5']).values).toEqual([1, 2.5]);
    expect(read(['01875', '90210'], { numeric: ['x'] })).toMatchObject({ values: [1875, 90210], findings: [] });
  });

  test('as a category are in numeric order, with one level for each value', () => {
    expect(read([10, 9, '9.0', '', -1.5], { categorical: ['x'] }).column).toMatchObject({
      levels: ['-1.5', '9', '10'],
      counts: [1, 2, 1],
      missing: 1,
      numeric: true,
    });
    expect(read([7, 3, '', 7], { categorical: ['x'] })).toMatchObject({
      values: ['7', '3', null, '7'],
      column: { levels: ['3', '7'] },
    });
  });

  test('as a category keep digits that a double would lose', () => {
    const ids = ['12345678901234567890', '12345678901234567891'];
    expect(read(ids, { categorical: ['x'] }).values).toEqual(ids);
  });
});

describe('the decimal mark', () => {
  test('is taken from any cell that proves it', () => {
    expect(read(['5,123', '0,5'])).toMatchObject({ values: [5.123, 0.5], findings: [] });
    expect(read(['5.123', '0.5'], {}, ';')).toMatchObject({ values: [5.123, 0.5], findings: [] });
    expect(cellsOf(tableOf('a;b\n5,123;1,000.5\n')).get('a')).toEqual([5123]);
  });

  test('otherwise goes by the separator, and the other reading is offered', () => {
    const semicolon = read(['5,123'], {}, ';');
    expect(semicolon).toMatchObject({ values: [5.123], findings: [{ code: 'decimal-mark', columns: ['x'] }] });
    expect(read(['5,123'], semicolon.findings[0].fixes[0].change.options, ';')).toMatchObject({
      values: [5123],
      findings: [],
    });
    expect(read(['5,123'])).toMatchObject({ values: [5123], findings: [{ code: 'decimal-mark' }] });
    expect(read(['5.123'])).toMatchObject({ values: [5.123], findings: [] });
  });

  test('may differ between columns, and is pointed out where it differs within one', () => {
    expect([...cellsOf(tableOf('a;b\n0,5;0.5\n1,250;1.250\n')).values()]).toEqual([
      [0.5, 1.25],
      [0.5, 1.25],
    ]);
    expect(read(['1,5', '2.5'], {}, ';')).toMatchObject({ values: [1.5, 2.5], findings: [{ code: 'decimal-mark' }] });
  });
});

describe('evidence far down the file decides', () => {
  const rows = 2000;
  test('the decimal mark', () => expect(read([...repeat(['1.250'], rows), '0.5'], {}, ';').values[0]).toBe(1.25));
  test('codes', () => expect(read([...repeat([10, 20], rows), '007']).column.levels).toEqual(['007', '10', '20']));
  test('labels after blanks', () => expect(read([...repeat([''], rows), 'a', 'b']).column.counts).toEqual([1, 1]));
  test('numbers after words', () => {
    const { column, findings } = read([...repeat(['pending'], 300), ...upTo(6000)]);
    expect(column).toMatchObject({ kind: 'number', missing: 300, maximum: 6000 });
    expect(findings[0].places).toHaveLength(100);
  });
});

describe('labels', () => {
  test('None and unknown are levels', () =>
    expect(read(['None', 'unknown', 'NA', '?']).values).toEqual(['None', 'unknown', null, null]));

  test('NA is a level among two-letter codes, but not in the target', () => {
    expect(read(['EU', 'NA', 'AS', '']).values).toEqual(['EU', 'NA', 'AS', null]);
    expect(read(['EU', 'NA', 'AS', ''], { target: 'x' }).values).toEqual(['EU', null, 'AS', null]);
    expect(read([...repeat(['EU', 'NA'], 50), 'eu', 'Eu.', 'Total']).column.levels).toEqual(['EU', 'NA', 'Total']);
    expect(read(['EU', 'NA', 'Asia']).values).toEqual(['EU', null, 'Asia']);
  });

  test('NA as a level is reported', () => {
    expect(read(['EU', 'NA', 'AS', 'NA']).findings).toMatchObject([
      { code: 'codes', message: expect.stringContaining('NA is a level of x (2 rows)') },
    ]);
  });

  test('spellings are merged under the commonest, unless that is switched off', () => {
    const cells = ['yes', 'Yes', 'Yes', 'YES.', 'no'];
    expect(read(cells)).toMatchObject({
      column: { levels: ['Yes', 'no'], counts: [4, 1] },
      findings: [{ code: 'merged-spellings' }],
    });
    expect(read(cells, { mergeSpellings: false }).column.levels).toEqual(['YES.', 'Yes', 'no', 'yes']);
  });

  test('a merge that would leave one level is not made', () =>
    expect(read(['AA', 'Aa', 'aa']).column.levels).toEqual(['AA', 'Aa', 'aa']));

  test('dates are known', () => {
    expect(read(['2024-01-31', '2024-02-01', '']).column.dates).toBe(true);
    expect(read(['5-9', '10-49']).column.dates).toBe(false);
  });

  test('100,000 levels are kept, and far more are not', () => {
    const table = tableOf(
      `id,site\n${upTo(400_000)
        .map((i) => `${i % 1000 ? `u${i}` : ''},s${i % 100_000}\n`)
        .join('')}`,
    );
    expect(table.columns[0]).toMatchObject({ kind: 'text', missing: 400 });
    expect(table.columns[1].levels).toHaveLength(100_000);
    expect(summarise(table).columns[1].levels).toMatchObject({ total: 100_000, names: { length: 100 } });
  });
});

test('a summary has a histogram of each number column, and the commonest levels in their order', () => {
  expect(summarise(read([1, 1, 3, '']).table).columns[0].histogram).toEqual({
    minimum: 1,
    maximum: 3,
    counts: [2, 0, 1],
    integers: true,
  });
  expect(summarise(read(['', 2.5, 2.5]).table).columns[0].histogram).toMatchObject({ counts: [2], integers: false });
  expect(summarise(read(['', '']).table).columns[0].histogram).toBeNull();
  const { levels } = summarise(read([...upTo(150).map((i) => `a${i}`), 'z', 'z']).table).columns[0];
  expect([levels.names.length, levels.names.at(-1), levels.counts.at(-1)]).toEqual([100, 'z', 2]);
});

test("for a model, each input is read as the model's kind", () => {
  const category = (name, levels, numeric = false) => ({ kind: 'category', name, levels, numeric });
  const inputs = [
    category('zip', ['01875', '90210']),
    category('gene', ['AA', 'Aa', 'aa']),
    category('area', ['EU', 'NA']),
    category('rank', ['1', '2'], true),
    { kind: 'number', name: 'hour' },
  ];
  const { table } = readingOf(
    'other,zip,gene,area,rank,Hour\nq,90210,Aa,NA,1.0,07\nr,90210,aa,NA,top,late\ns,90210,B,,.,9\n',
    {},
    { inputs },
  );
  expect([...cellsOf(table)]).toEqual([
    ['other', null],
    ['zip', ['90210', '90210', '90210']],
    ['gene', ['Aa', 'aa', 'B']],
    ['area', ['NA', 'NA', null]],
    ['rank', ['1', 'top', null]],
    ['Hour', [7, null, 9]],
  ]);
});
