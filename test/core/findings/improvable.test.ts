import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findingLines } from '../../../src/cli/terminal';
import { random } from '../../../src/core/math/random';
import { findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { trainOn } from '../../support/trained';

/** Columns x1, x2, ... of noise, and a target with the log-odds that `logOdds` makes of them. */
function table(logOdds, { rows = 600, columns = 8, seed = 1, more = (_x, _row) => ({}) } = {}) {
  const next = random(seed);
  const normal = normalOf(next);
  return tableFrom(rows, (row) => {
    const x = Array.from({ length: columns }, normal);
    const cells = Object.fromEntries(x.map((value, at) => [`x${at + 1}`, value.toFixed(3)]));
    return { ...cells, y: +(next() < 1 / (1 + Math.exp(-logOdds(x)))), ...more(x, row) };
  });
}

const xor = (x) => 3 * Math.sign(x[2] * x[6]);
const ring = (x) => 3 * (x[2] ** 2 + x[6] ** 2 - 1.4);
const codes = (run) => run.report.findings.map(({ code }) => code);
const ADVICE = ['improvable', 'non-linear', 'worse-than-intercept'];
const adviceOn = (text, options?) => codes(trainOn(text, options)).filter((code) => ADVICE.includes(code));

describe('Improve is the one piece of advice', () => {
  const classOf = (x) => (x[2] > 0 ? (x[6] > 0 ? 'a' : 'b') : x[6] > 0 ? 'c' : 'a');
  test.each([
    ['for XOR among noise', table(xor)],
    ['for a ring among noise', table(ring)],
    ['for XOR in 200 rows', table(xor, { rows: 200 })],
    ['for XOR in 30 columns of many rows', table(xor, { rows: 5000, columns: 30 })],
    [
      'for XOR of a category and a 0/1 column',
      table(xor, { more: (x) => ({ x3: x[2] > 0 ? 'p' : 'q', x7: +(x[6] > 0) }) }),
    ],
    ['for XOR with missing cells', table(xor, { more: (_, row) => (row % 10 ? {} : { x3: '' }) }), { missing: 'fill' }],
    ['for XOR under ridge', table(xor), { penalty: 'l2' }],
    ['for XOR in groups', table(xor, { more: (_, row) => ({ g: `g${row >> 2}` }) }), { group: 'g' }],
    [
      'for three classes',
      table(xor, { more: (x, row) => ({ y: row % 3 ? classOf(x).replace('c', 'b') : 'abc'[row % 9 ? 2 : 0] }) }),
    ],
    ['for events among trials', table(xor, { more: (x) => ({ y: xor(x) > 0 ? 8 : 1, n: 10 }) }), { trials: 'n' }],
  ])('%s', (_, text, options = {}) => {
    const run = trainOn(text, options);
    expect(codes(run).filter((code) => ADVICE.includes(code))).toEqual(['improvable']);
    const [offer] = findingsOf(run, 'improvable');
    expect(offer).toMatchObject({ columns: ['x3', 'x7'], fixes: [{ action: 'improve' }] });
    expect(offer.message).toContain('x3 and x7 together');
  });

  test('for the XOR sample', () => {
    expect(adviceOn(readFileSync('media/samples/xor.csv', 'utf8'), { target: 'label' })).toEqual(['improvable']);
  });
});

test('the command line names the command that takes the offer', () => {
  const lines = findingLines(findingsOf(trainOn(table(xor)), 'improvable'), { path: 'data.csv' });
  expect(lines[1]).toContain('Run logit-lab improve');
});

test("one column's curve is left to the finding that offers a spline", () => {
  expect(adviceOn(table((x) => 2 * (x[0] ** 2 - 1)))).toEqual(['non-linear']);
});

describe('Improve is not offered', () => {
  const seeds = Array.from({ length: 12 }, (_, seed) => seed + 1);
  const offered = (text, options?) => adviceOn(text, options).includes('improvable');

  test.each([30, 100, 600])('for %i rows of noise', (rows) => {
    expect(seeds.filter((seed) => offered(table(() => 0, { rows, seed })))).toEqual([]);
  });

  test('where each group has its own cells and its own class, by chance', () => {
    const repeated = (seed) => {
      const [header, ...lines] = table(() => 0, { rows: 30, seed })
        .trim()
        .split('\n');
      return [`${header},g`, ...lines.flatMap((line, group) => Array(20).fill(`${line},g${group}`))].join('\n');
    };
    expect(seeds.filter((seed) => offered(repeated(seed), { group: 'g' }))).toEqual([]);
  });

  const rare = table((x) => x[0] - 2.5, { rows: 2000 });
  const searched = [{ kind: 'line', column: 'x1', searched: true }];
  test.each([
    ['for a weak straight effect', table((x) => 0.8 * x[0] + 0.5 * x[1], { rows: 3000 }), {}],
    ['where class weights shift the probabilities', rare, { classWeights: 'balanced' }],
    ['where a prevalence shifts them', rare, { prevalence: 0.5 }],
    ['where too strong a penalty flattens them', table((x) => 3 * x[0]), { penalty: 'l2', lambda: 100 }],
    [
      'once a cross has taken the pattern',
      table((x) => 3 * x[2] * x[6]),
      { derived: [{ kind: 'cross', columns: ['x3', 'x7'] }] },
    ],
    ['to a run that was searched', table(xor), { derived: searched, search: { stages: 1 } }],
    ['without held-out rows', table(xor), { folds: 0 }],
  ])('%s', (_, text, options) => expect(offered(text, options)).toBe(false));
});
