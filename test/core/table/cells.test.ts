import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isMissing, parseNumber } from '../../../src/core/table/cells';
import { isDate } from '../../../src/core/table/dates';
import { compareCodePoints, labelKey } from '../../../src/core/table/labels';
import { writeCsv } from '../../../src/core/table/write';

describe('parseNumber', () => {
  test.each([
    ['1e3', 1000],
    [' $-   ', 0],
    ['-   €', 0],
    ['1.5E-3', 0.0015],
    ['1,5E-3', 0.0015],
    ['+4', 4],
    ['.5', 0.5],
    ['5.', 5],
    ['-,5', -0.5],
    [' 7 ', 7],
    ['1,5', 1.5],
    ['0,512', 0.512],
    ['1,234.5', 1234.5],
    ['1.234,5', 1234.5],
    ['1,234,567', 1234567],
    ['1.234.567', 1234567],
    ['1 234,5', 1234.5],
    ['1\u202F234', 1234],
    ["1'234.5", 1234.5],
    ['12,34,567', 1234567],
    ['$5', 5],
    ['-$1,200.50', -1200.5],
    ['$-3', -3],
    ['12,50 €', 12.5],
    ['R$ 3', 3],
    ['CHF 9.90', 9.9],
    ['¥1,000', 1000],
    ['(1.11)', -1.11],
    ['($1,200)', -1200],
    ['$ (4.50)', -4.5],
    ['(2.5%)', -2.5],
    ['12.5%', 12.5],
    ['12,5 %', 12.5],
    ['−3', -3],
    ['８０．５', 80.5],
    ['Rs. 5', 5],
    ['Rs.1,25,000', 125000],
    ['Rp 1.250.000', 1250000],
    ["'-27.3", -27.3],
    ['\u200e-27.3', -27.3],
    ['\u202a$27.3\u202c', 27.3],
    ['\u201127.3', -27.3],
    ['١٬٢٣٤٫٥', 1234.5],
    ['۶۷۸.۹۰', 678.9],
    ['२७.३', 27.3],
    ['২৭', 27],
    ['๒๗', 27],
  ])('%s is %d', (text, value) => expect(parseNumber(text, '.')).toBe(value));

  test.each([
    '',
    '.',
    '-',
    'e5',
    '1e',
    '1e999',
    'Infinity',
    '0x10',
    '3+',
    '<5',
    '5-9',
    '1.2.3',
    '1,23,4',
    '(5',
    '5)',
    '--5',
    "''5",
    '\u200e',
    '$',
    '12 kg',
    '1 2',
    '1/2',
    '01.02.2024',
  ])('"%s" is no number', (text) => expect(parseNumber(text, '.')).toBeNaN());

  test('the decimal mark settles three digits after a mark', () => {
    expect(['5,123', '5.123'].map((text) => parseNumber(text, '.'))).toEqual([5123, 5.123]);
    expect(['5,123', '5.123'].map((text) => parseNumber(text, ','))).toEqual([5.123, 5123]);
  });

  test('equals Number() to the last bit', () => {
    const written = fc.oneof(
      fc.stringMatching(/^-?[0-9]{1,20}(\.[0-9]{1,20})?(e-?[0-9]{1,2})?$/),
      fc.stringMatching(/^-?[0-9]{1,8}\.[0-9]{1,8}$/),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    );
    fc.assert(
      fc.property(written, (text) => Object.is(parseNumber(text, '.'), Number(text))),
      { seed: 1, numRuns: 20_000 },
    );
  });
});

test('missing cells', () => {
  expect(
    ['', ' ', '?', 'N/A', 'n/a', 'NA', 'NaN', 'null', 'NULL', '#N/A', '#DIV/0!', '#VALUE!'].filter(
      (text) => !isMissing(text),
    ),
  ).toEqual([]);
  expect(['None', 'unknown', '0', '.', 'nana', '#1'].filter(isMissing)).toEqual([]);
});

test('dates and times', () => {
  const dates = [
    '2024-01-31',
    '2024/1/5',
    '31.01.2024',
    '1/31/24',
    '2024-01-31T10:00:00.5Z',
    '2024-01-31 10:00:00+01:00',
    '1/31/2024 3:05 PM',
    '31-Jan-24',
    'Jan 31, 2024',
    'Wednesday, January 31, 2024',
    '3 März 2024',
    '2024-01',
    '2024年1月31日',
    '09:30',
    '31-Jan',
    'Wed Jan 31 10:00:00 UTC 2024',
  ];
  expect(dates.filter((text) => !isDate(text))).toEqual([]);
  expect(
    ['5-9', '10-49', 'may', 'Monday', '2019-20', '1.2.3', '192.168.1.10', 'A/5 21171', 'Market 12'].filter(isDate),
  ).toEqual([]);
});

test('labels', () => {
  expect(new Set(['Café', 'CAFÉ', 'cafe\u0301.'].map(labelKey)).size).toBe(1);
  expect(labelKey('Ｔwo\u00A0years')).toBe('two years');
  expect(labelKey('\u200eBir\u00admingham \u200b')).toBe('birmingham');
  expect(labelKey('<=50K.')).not.toBe(labelKey('>50K.'));
  expect(['😀', 'a', '\uFFFD', 'Z', 'ab'].sort(compareCodePoints)).toEqual(['Z', 'a', 'ab', '\uFFFD', '😀']);
});

describe('writeCsv', () => {
  test.each(['=1+1', '@SUM(A1)', '+A1', '-1+1', ' =1', '\t=1', "-2+cmd|'x'!A0"])('%s stays text', (text) => {
    expect(writeCsv([[text]])).toBe(`"'${text}"\n`);
  });

  test('numbers stay numbers', () => {
    expect(writeCsv([['-1.5', '+2', '-1e-3', '-5%', '-$4', '-', -1.5, null]])).toBe('-1.5,+2,-1e-3,-5%,-$4,-,-1.5,\n');
    expect(writeCsv([['-1,5', '-1.200,50 €', -1.5, 'a;b']], { separator: ';', decimal: ',' })).toBe(
      '-1,5;-1.200,50 €;-1,5;"a;b"\n',
    );
  });
});
