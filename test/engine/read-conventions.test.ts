// Columns as surveys, spreadsheets and statistics packages write them. Each is compared with the plain cells it stands for.
import { describe, expect, test } from 'vitest';
import { applyChange } from '../../src/core/options/change';
import { parseOptions } from '../../src/core/options/parse';
import { readTable } from '../../src/engine/reading/read-table';
import { cellsOf, sourceOf, tableOf } from '../support/table';
import { team } from '../support/team';

const span = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const repeat = (cells, times) => span(1, times).flatMap(() => cells);

/** The column x, beside one whose decimals use a point. */
const fileOf = (cells) => `x,y\n${cells.map((cell, row) => `"${cell}",${row % 7}.5\n`).join('')}`;

function read(cells, options = {}) {
  const table = tableOf(fileOf(cells), options);
  const { findings } = table;
  return {
    column: table.columns[0],
    values: cellsOf(table).get('x'),
    findings,
    codes: findings.map(({ code }) => code),
  };
}

const fixed = (cells, { fixes }) => read(cells, applyChange(parseOptions({}), fixes[0].change));

describe('missing-value codes', () => {
  test.each([
    ['ages', span(18, 80), [-99, -99]],
    ['ages', span(18, 80), [999]],
    ['ages', span(18, 80), [-9, -8, -9, 998, 999]],
    ['incomes', span(1, 60).map((n) => 3000 * n), [-999, 9999999, 9999999]],
    ['weights', span(45, 160).map((n) => n + 0.5), [999.9, 999.9]],
    ['temperatures', span(-15, 35), [-99, -99]],
    ['ages from birth', span(0, 80), [-9, -9, -9]],
    ['a rating', repeat(span(1, 5), 8), [98, 99, 99]],
    ['a flag', repeat([0, 1], 20), [9, 9, 9]],
    ['a flag', repeat([1, 2], 20), [7, 9, 9]],
    ['ages', span(18, 30), ['.a', '.b', '.a', '.z', '._']],
    ['ages', span(18, 80), [2147483647, -2147483648]],
    ['ages', span(18, 30), repeat([2147483647], 40)],
    ['ages', span(18, 80), [65535, 65535]],
    ['heights', span(-4, 40).map((n) => 100 * n), [-32768, -32768]],
    ['incomes', span(1, 60).map((n) => 3000 * n), [-666666666]],
    ['densities', span(1, 60).map((n) => n / 20), [-999.25]],
    ['answers', repeat(['agree', 'disagree'], 5), ['.', '.d', '-99']],
  ])('among %s are missing and marked, and a fix keeps them (%#)', (_, real, codes) => {
    const cells = [...real, ...codes];
    const { values, findings, column } = read(cells);
    expect(values).toEqual([...real, ...codes.map(() => null)]);
    expect(new Set(column.missingCodes)).toEqual(new Set(codes.map(String)));
    expect(findings).toMatchObject([
      { code: 'missing-code', places: codes.map((_code, i) => ({ line: real.length + i + 1, field: 0 })) },
    ]);
    expect(fixed(cells, findings[0]).values.map(String)).toEqual(cells.map(String));
  });

  test.each(
    `1e20 1.00000002e+20 100000000000000000000 -1e30 -9.99e33 9.96921e36 9.969209968386869e+36 9.97E+36 -3.4e38
      -3.4028235e38 -3.40282346638529e+38 1.70141e38 8.988e307 -1.7e308 1.797693e308 -9223372036854775808`.split(/\s+/),
  )('include the fill value %s, in one row or in most', (fill) => {
    const real = span(-15, 35).map((n) => n / 2);
    for (const times of [1, 80]) {
      const cells = [...real, ...repeat([fill], times)];
      const { values, findings } = read(cells);
      expect(values).toEqual([...real, ...repeat([null], times)]);
      expect(findings).toMatchObject([{ code: 'missing-code' }]);
      expect(fixed(cells, findings[0]).values).toEqual(cells.map(Number));
    }
  });

  test('include the largest number where it was rounded up past all numbers', () => {
    const { values, codes } = read([...span(18, 80), ...repeat(['-1.79769313486232E+308', '1.80E+308'], 9)]);
    expect(values).toEqual([...span(18, 80), ...repeat([null], 18)]);
    expect(codes).toEqual(['missing-code']);
  });

  test('are not the last of many powers of ten', () => {
    const cells = span(1, 25).map((n) => Number(`1e${n}`));
    expect(read(cells).values).toEqual(cells);
  });

  test('are not hidden by a fill value at either end, or by each other', () => {
    const codes = [-99, -99, 999, 1e20, -1.797693e308, 1.797693e308];
    expect(read([...span(-15, 35), ...codes]).values).toEqual([...span(-15, 35), ...codes.map(() => null)]);
  });

  test.each([
    ['a window at its limit', span(1, 16).map((n) => 1024 * n), 65535],
    ['a cap on amounts', [...repeat([0], 200), ...span(1, 30).map((n) => 500 * n)], 99999],
    ['an age that someone could have', span(18, 65), 99],
    ['a 9 beside a rating', repeat(span(1, 5), 8), 9],
    ['-1 for never', span(1, 90), -1],
    ['a pressure of zero', span(0, 200).map((n) => 50 + (n % 31) + (n % 37)), 0],
  ])('%s stays, and a fix reads it as missing', (_, real, value) => {
    const cells = [...real, ...repeat([value], 6)];
    const { values, findings } = read(cells);
    expect(values).toEqual(cells);
    expect(findings).toMatchObject([{ code: 'possible-missing-code' }]);
    expect(fixed(cells, findings[0]).values).toEqual([...real, ...repeat([null], 6)]);
  });

  test.each([
    [span(1, 99)],
    [span(-99, 20)],
    [repeat([-1, 0, 1], 10)],
    [repeat([0, 999], 10)],
    [repeat([0, 65535], 10)],
    [span(1, 100).map((n) => Number(`${n}e18`))],
    [[...repeat(span(0, 5), 9), 8, 8, 8]],
    [[...repeat([0], 30), ...span(1, 70).map((n) => n * n)]],
    [repeat(['.c', '.h'], 5)],
    [repeat(['.c', '.py', 'none'], 5)],
    [repeat(['+', '-', '.'], 5)],
  ])('real values raise no alarm (%#)', (cells) => expect(read(cells)).toMatchObject({ values: cells, findings: [] }));

  test('that an option lists are the only ones, words among them', () => {
    const missingCodes = [{ column: 'X', codes: ['refused', '3'] }];
    const { values, codes } = read([1, 2, '3.0', 'Refused', 'refused', -99], { missingCodes });
    expect(values).toEqual([1, 2, null, null, null, -99]);
    expect(codes).toEqual(['missing-code']);
    expect(() => read([1], { missingCodes: [{ column: 'lost', codes: [] }] })).toThrow('"lost"');
  });
});

describe('one label', () => {
  test.each([
    [['Yes', 'Yes', 'No', 'Y', 'n', 'TRUE', '0'], 'Yes Yes No Yes No Yes No'],
    [['1', '1', '0', '0', '0', 'yes'], '1 1 0 0 0 1'],
    [['Y', 'N', 'N', 'yes', 'no', 'unknown'], 'Y N N Y N unknown'],
    [['ja', 'nein', 'ja', 'WAHR', 'FALSCH'], 'ja nein ja ja nein'],
    [['007', '7', '7', '012', '120'], '007 007 007 012 120'],
    [['1', '1.0', '2.0', '2.0', '2', '4+', '4+'], '1 1 2 2 2 4+ 4+'],
    [["'red'", 'red', "'blue'"], 'red red blue'],
  ])('is made of %j', (cells, expected) => expect(read(cells).values).toEqual(expected.split(' ')));

  test.each([
    [['T', 'F', 'N']],
    [['N', 'S', 'E', 'W']],
    [['No', '0', '1', '2', 'Yes']],
    [['1', '01', '001']],
    [['250', '250.0', '250.1', 'V10', 'V10']],
    [['Y', 'M', 'F', 'N']],
  ])('is not made of %j', (cells) => expect(read(cells).values).toEqual(cells));

  test('is not made if spellings are kept apart', () => {
    for (const cells of [
      ['Yes', 'Y', 'No'],
      ['07', '7', '08'],
    ])
      expect(read(cells, { mergeSpellings: false }).values).toEqual(cells);
  });
});

describe('one number column', () => {
  test.each([
    [['25%', '40%', '7%', '0.07', '0'], [25, 40, 7, 7, 0], 'scale'],
    [['0.25', '0.4', '0.01', '2%', '45.5%'], [0.25, 0.4, 0.01, 0.02, 0.455], 'scale'],
    [['0.5%', '1.2%', '0.007'], [0.5, 1.2, 0.7], 'scale'],
    [['25%', '40%', '31', '2'], [25, 40, 31, 2], undefined],
    [['0.5%', '1.2%', '0.7'], [0.5, 1.2, 0.7], undefined],
    [['1 day', '2 days', '14 Days', '05 days', ''], [1, 2, 14, 5, null], 'scale'],
    [['1,200.5 m²', '85m²', '90 m²'], [1200.5, 85, 90], 'scale'],
    [['-3 °C', '4 °C', '21.5 °C', '7'], [-3, 4, 21.5, 7], 'scale'],
    [span(1, 30).map((n) => `${n} widgets`), span(1, 30), 'scale'],
    [["'45'", "'1.5'", "'?'"], [45, 1.5, null], undefined],
  ])('is made of %j', (cells, values, code) =>
    expect(read(cells)).toMatchObject({ values, codes: code ? [code] : [] }),
  );

  test.each([[['36 months', '60 months']], [['3G', '4G', '5G']], [['1 year', '2 years', '3 years', '10+ years']]])(
    'is not made of %j',
    (cells) => expect(read(cells).values).toEqual(cells),
  );

  test.each([' nights', ' sq. ft.', ' l/100km', 'kg/m2'])('is made of numbers before %j', (unit) => {
    const numbers = span(2, unit === ' sq. ft.' ? 30 : 6);
    expect(read(numbers.map((n) => n + unit)).values).toEqual(numbers);
  });

  test('never mixes two units', () => {
    const kilos = span(1, 40).map((n) => `${n} kg`);
    expect(read([...kilos, '3 lb']).values).toEqual([...span(1, 40), null]);
    expect(read([...kilos, ...span(1, 9).map((n) => `${n} lb`)])).toMatchObject({
      column: { kind: 'text' },
      codes: ['stray-text'],
    });
  });
});

describe('a minus at the end', () => {
  const amounts = span(-12, 12).map((n) => 101.5 * n);
  const withMinusLast = (value, locale) => Math.abs(value).toLocaleString(locale) + (value < 0 ? '-' : '');

  test.each(['en-US', 'de-DE'])('is the sign of an amount in %s', (locale) => {
    expect(read(amounts.map((value) => withMinusLast(value, locale)))).toMatchObject({ values: amounts, codes: [] });
  });

  test('is the sign of whole numbers, and of a lone decimal', () => {
    expect(read([...span(1, 30), '4-', '7-']).values).toEqual([...span(1, 30), -4, -7]);
    expect(read([...span(1, 30), '4.50-']).values).toEqual([...span(1, 30), -4.5]);
  });

  test('is no sign in a grade, a band or a slip', () => {
    for (const cells of [repeat(['1', '1-', '2', '2-', '3'], 9), repeat(['0-17', '18-64', '65-'], 9)])
      expect(read(cells).values).toEqual(cells);
    expect(read([...span(1, 30), '45-'])).toMatchObject({ values: [...span(1, 30), null], codes: ['stray-text'] });
  });
});

test.each([(cell) => `="${cell}"`, (cell) => `"=""${cell}"""`])('cells written by %s read as plain ones', (wrap) => {
  const rows = [
    ['size', 'zip', 'town'],
    ...span(1, 30).map((n) => [n / 4, `0${n % 3}`, ['Oslo', '', 'NA', 'Köln'][n % 4]]),
  ];
  const cellsAs = (written) => cellsOf(tableOf(rows.map((cells) => `${cells.map(written).join()}\n`).join('')));
  expect(cellsAs(wrap)).toEqual(cellsAs(String));
});

describe('labels', () => {
  test.each([[['1', '2', '1,3', '3', '2,3']], [['1,2', '4', '1,2,4', '10', '2,10']], [['0', '1', '2', '0,2', '1,2']]])(
    'are made of the choices %j',
    (cells) => {
      expect(read(cells)).toMatchObject({ values: cells, codes: ['codes'] });
    },
  );

  test('are not made of decimal commas', () => {
    expect(read(['1,5', '2', '2,5', '5']).values).toEqual([1.5, 2, 2.5, 5]);
    expect(read(['1,3', '2,2', '0,4']).values).toEqual([1.3, 2.2, 0.4]);
    expect(read(['1', '3', '1,3'], { numeric: ['x'] }).values).toEqual([1, 3, 1.3]);
    expect(cellsOf(tableOf('x;y\n1;a\n3;b\n1,3;a\n')).get('x')).toEqual([1, 3, 1.3]);
  });

  test.each([
    ['Radio', '(blank)'],
    [1, 0],
    [3, 0],
  ])('are made of %s or a blank, and a fix undoes that', (tick, blank) => {
    const cells = repeat([tick, '', ''], 4);
    const { values, findings } = read(cells);
    expect(values).toEqual(repeat([tick, blank, blank], 4));
    expect(fixed(cells, findings[0]).values).toEqual(repeat([tick, null, null], 4));
    expect(read(cells, { target: 'x' }).column.missing).toBe(8);
  });

  test('are not made of a constant with gaps', () => {
    for (const cells of [[...repeat(['US'], 50), '', ''], repeat([2020, ''], 5), repeat(['on', 'NA'], 5)]) {
      expect(read(cells).findings).toEqual([]);
    }
  });

  test('include NA among codes in capitals, unless it is how the file writes a gap', () => {
    const hasLevel = (text) => tableOf(text).columns[0].levels.includes('NA');
    expect(hasLevel('x,y\nEMEA,1\nNA,2\nAPAC,NA\n')).toBe(true);
    expect(hasLevel('x,y\nEUR,1\nNA,2\nASIA,3\n')).toBe(true);
    expect(hasLevel('x,y\nEUR,1\nNA,2\nUSD,NA\n')).toBe(false);
    expect(hasLevel('x,y\nYES,1\nNA,2\nNO,3\n')).toBe(false);
    const cells = ['EMEA', 'NA', 'APAC'];
    expect(fixed(cells, read(cells).findings[0]).values).toEqual(['EMEA', null, 'APAC']);
  });
});

test.each([
  [['2 kg', '3 kg', '4 kg']],
  [[...span(1, 20), -99, -99]],
  [['25%', '40%', '0.3']],
  [[...span(1, 20), '2.5-']],
  [['1', '3', '1,3']],
  [repeat([1, ''], 5)],
])('changing the kind of %j gives what a fresh reading gives', (cells) => {
  const source = sourceOf(fileOf(cells));
  let previous;
  for (const options of [{}, { categorical: ['x'] }, {}, { numeric: ['x'] }, {}, { target: 'x' }]) {
    previous = readTable(team, source, parseOptions(options), { previous });
    expect(cellsOf(previous.table).get('x')).toEqual(read(cells, options).values);
  }
});
