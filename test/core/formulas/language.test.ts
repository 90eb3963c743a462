// What formulas mean, against R, and what is said of one that cannot be used.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { previewFormula } from '../../../src/core/formulas/preview';
import { FUNCTION_NAMES, writtenName, writtenText } from '../../../src/core/formulas/words';
import { parseFormula } from '../../../src/core/formulas/parse';
import { parseOptions } from '../../../src/core/options/parse';
import { fuzzRuns } from '../../support/fuzz';
import { cellsOf, tableOf } from '../../support/table';
import { team } from '../../support/team';
import { expectNear, fixture } from '../../support/trained';

const DATA = fixture('formulas/data.csv');

test.each(Object.entries(JSON.parse(fixture('formulas/expected.json'))))('%s is as in R', (formula, expected) => {
  const table = tableOf(DATA, { computed: [{ name: 'made', formula }] });
  expect(table.fault).toBeUndefined();
  expectNear(cellsOf(table).get('made'), expected, 1e-13, 1);
});

test('the manual lists every function', () => {
  const manual = readFileSync('docs/formulas.md', 'utf8');
  expect(FUNCTION_NAMES.filter((name) => !manual.includes(`\`${name}(`))).toEqual([]);
});

test('with spellings kept apart, texts are compared as they are', () => {
  const computed = [{ name: 'made', formula: 'g == "a"' }];
  expect(cellsOf(tableOf('g,y\na,1\nA,2\nb,3', { computed })).get('made')).toEqual([1, 1, 0]);
  expect(cellsOf(tableOf('g,y\na,1\nA,2\nb,3', { computed, mergeSpellings: false })).get('made')).toEqual([1, 0, 0]);
});

test('a column is found in another letter case, and comes before a constant of its name', () => {
  const computed = [{ name: 'made', formula: 'AGE + pi + Sepal.Length + 年齢' }];
  expect(cellsOf(tableOf('age,pi,Sepal.Length,年齢\n1,2,4,8', { computed })).get('made')).toEqual([15]);
});

const table = tableOf(DATA.replace('"stamp"', '"Weight (kg)"'));
const tried = (formula, options = {}, name: string | null = 'made') =>
  previewFormula(team, table, parseOptions(options), { name, formula });

describe('a fault is marked where it is', () => {
  test.each([
    ['x + «regoin»', 'Did you mean "region"?'],
    ['region == «North»', 'A text stands in quotation marks: "North"'],
    ['2 * «Weight (kg)» / x', 'needs backticks: `Weight (kg)`'],
    ['«"Weight (kg)"» / x', 'write `Weight (kg)` without the quotation marks'],
    ['«sqr»(x)', 'Did you mean sqrt?'],
    ['x - «mean»(x)', 'one row at a time'],
    ['1 + «min(x)»', 'min(a, b, …)'],
    ['if(x, 1, z, «2»)', 'when no test holds'],
    ['2«x»', 'An operator'],
    ['x +«»', 'ends where a value should follow'],
    ['x + «*» z', 'A value should stand here'],
    ['2 * «(»x + (z)', 'never closed'],
    ['x + z«)»', 'never opened'],
    ['region == «"North»', 'never closed'],
    ['x * 1«,»5', 'decimals with a point'],
    ['x == z == «1»', 'Join these comparisons'],
    ['x == 1 or «2»', 'x in (a, b)'],
    ['region == "North" or «"South"»', 'x in (a, b)'],
    ['«region» + 1', 'region holds text'],
    ['«from» * 2', 'from holds dates'],
    ['year(«x»)', 'x holds numbers'],
    ['from > «2024-01-01»', 'in quotation marks'],
    ['from > «"2023-02-29"»', 'A date is needed'],
    ['«from + 1»', 'gives a date'],
    ['contains(name, «region»)', 'The part to look for'],
    ['«1 + 2»', 'has to use a column'],
    ['x * «1e999»', 'too large'],
    ['«made» + 1', 'made cannot be made from itself'],
  ])('%s', (marked, says) => {
    const [from, to] = [marked.indexOf('«'), marked.indexOf('»') - 1];
    const found = tried(marked.replaceAll(/[«»]/g, ''));
    expect(found).toMatchObject({ kind: 'fault', from, to, message: expect.stringContaining(says) });
  });

  test('also in a column that is named by its formula', () =>
    expect(tried('x / regoin', {}, 'x / regoin')).toMatchObject({ from: 4, to: 10 }));

  test('in a cycle, and in the use of a formula that has one', () => {
    const computed = [
      { name: 'a', formula: 'b + 1' },
      { name: 'b', formula: 'made + 1' },
      { name: 'c', formula: 'x +' },
    ];
    expect(tried('x + a', { computed })).toMatchObject({
      from: 4,
      message: 'made cannot be made from itself, by way of a and b.',
    });
    expect(tried('x + c', { computed })).toMatchObject({
      from: 4,
      message: expect.stringMatching(/^The formula of c/),
    });
  });
});

test('a preview has the first values, and says what may be a slip', () => {
  expect(tried('x / z')).toMatchObject({
    badName: null,
    sources: [{ name: 'x' }, { name: 'z', cells: ['2', '0', '0', '4', ''] }],
    values: ['1.5', '', '', '', ''],
    summary: { missing: 4 },
  });
  expect(tried('x', {}, 'region').badName).toContain('already has a column region');
  expect(tried('region != "Nroth" and x > 0', {}, null)).toMatchObject({
    kept: 4,
    doubts: ['No row of region is "nroth". Did you mean "North"?'],
  });
});

describe('the limits', () => {
  test.each([
    ['brackets', `${'('.repeat(4000)}x${')'.repeat(4000)}`],
    ['signs', `${'-'.repeat(9000)}x`],
    ['powers', `${'x^'.repeat(4000)}x`],
    ['a sum', `${'x+'.repeat(4000)}x`],
    ['the values of a function', `min(${'x,'.repeat(4000)}x)`],
    ['comparisons', `${'x<'.repeat(4000)}x`],
  ])('refuse %s without end', (_, formula) => expect(tried(formula).message).toContain('200 operations deep'));

  test('refuse a long text', () => expect(tried(`x${' '.repeat(1e7)}`).message).toContain('10,000 characters'));

  test('allow a long list, shared parts within shared parts, and a long chain of deep formulas', () => {
    expect(tried(`x in (${Array.from({ length: 1500 }, (_, i) => i + 3).join()})`).values).toEqual([
      '1',
      '0',
      '0',
      '',
      '0',
    ]);
    expect(tried(`${'(0 < '.repeat(60)}x${' < 9)'.repeat(60)}`).values).toEqual(['1', '0', '0', '', '1']);
    const computed = Array.from({ length: 199 }, (_, i) => ({
      name: `c${i}`,
      formula: `${i === 198 ? 'x' : `c${i + 1}`}${' + 1'.repeat(199)}`,
    }));
    expect(tried('c0', { computed }).values[0]).toBe(String(3 + 199 * 199));
  });
});

describe('fuzzed', () => {
  const PIECES = [
    ...FUNCTION_NAMES.map((name) => `${name}(`),
    ...'x z region name from to smoker NA true __proto__ constructor( 0 1 2.5 1e308 "North" "" "2024-01-01" é 😀'.split(
      ' ',
    ),
    ...'( ( ) ) ) , , + - * / ^ % < <= == != and or not in is between [ ] ` " \' “ ! & | \\ . ; \n \0'.split(' '),
  ];
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(' '));
  const sound = Object.keys(JSON.parse(fixture('formulas/expected.json')));
  const slipped = fc
    .tuple(fc.constantFrom(...sound), fc.nat(40), fc.nat(3), fc.constantFrom(...PIECES, ...sound))
    .map(([formula, at, cut, piece]) => formula.slice(0, at) + piece + formula.slice(at + cut));

  test('any text gives values, or a fault within it', () => {
    const texts = fc.oneof(soup, slipped, fc.string({ unit: 'binary', maxLength: 20 }));
    const kinds = { fault: 0, column: 0, filter: 0 };
    fc.assert(
      fc.property(texts, fc.boolean(), (text, isFilter) => {
        const found = tried(text, {}, isFilter ? null : 'made');
        kinds[found.kind]++;
        if (found.kind === 'fault') return found.from >= 0 && found.from <= found.to && found.to <= text.length;
        return found.values.every((value) => !/Infinity|NaN|undefined/.test(value));
      }),
      fuzzRuns(4000),
    );
    expect(Math.min(...Object.values(kinds))).toBeGreaterThan(20);
  });

  test('any name or text that a fix writes is read back as it was', () => {
    const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...PIECES, 'AND', '𠮷', 'a b'));
    fc.assert(
      fc.property(texts, (text) => {
        expect(parseFormula(writtenName(text))).toMatchObject({ kind: 'name', name: text });
        expect(parseFormula(writtenText(text))).toMatchObject({ kind: 'text', value: text });
      }),
      fuzzRuns(500),
    );
  });
});
