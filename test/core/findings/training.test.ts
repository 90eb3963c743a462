import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkColumns } from '../../../src/core/findings/without-fit';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { fitOn } from '../../support/trained';

/** A healthy table of a, b, g and y. `change` gives the cells that each row has besides, or instead. */
function csv(change = () => ({}), rows = 400) {
  const next = random(5);
  const normal = () => Number((Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next())).toFixed(3));
  const draw = (score) => (next() < sigmoid(score) ? 'yes' : 'no');
  const records = Array.from({ length: rows }, (_, i) => {
    const [a, b] = [normal(), normal()];
    const row = { a, b, g: ['red', 'green', 'blue'][i % 3], y: draw(a - b / 2) };
    return { ...row, ...change({ ...row, i, normal, draw }) };
  });
  return [Object.keys(records[0]), ...records.map(Object.values)].map((cells) => cells.join()).join('\n');
}

/** A header cell as its name, another cell as `line:name`, and a whole row as its line, counted from 1. */
function marks(text, places = []) {
  const names = text.slice(0, text.indexOf('\n')).split(',');
  return places.map(({ line, field }) =>
    field === null ? line + 1 : line ? `${line + 1}:${names[field]}` : names[field],
  );
}

const many = (count, cell) => Object.fromEntries(Array.from({ length: count }, (_, j) => [`x${j}`, cell(j)]));
const sponsored = csv(({ i }) => (i < 9 ? { g: 'gold', y: 'no' } : {}));
const blanks = csv(({ i }) => (i === 3 || i === 7 ? { b: '' } : {}));

// Applying the first fix must end the finding.
const CASES = [
  {
    code: 'identifier',
    text: csv(({ i }) => ({ id: 7 * i })),
    says: 'id was left out',
    on: ['id'],
    fix: 'Use id anyway',
  },
  {
    code: 'free-text',
    text: csv(({ i }) => ({ note: `n${i}` }), 30),
    says: 'note was left out',
    on: ['note'],
    fix: 'Use note anyway',
  },
  {
    code: 'stray-text',
    text: csv(({ a }) => ({ a: `[${a}]` })),
    says: 'a was left out: its numbers have text around them, as in "[',
    severity: 'warning',
    on: ['a'],
    fix: 'Use the numbers in a',
  },
  {
    code: 'date',
    text: csv(({ i }) => ({ day: `202${i % 4}-01-10` })),
    says: 'dates',
    on: ['day'],
    fix: 'Use the year of day',
  },
  { code: 'constant', text: csv(() => ({ k: 1, unit: 'kg' })), says: 'k and unit were left out', on: ['k', 'unit'] },
  {
    code: 'mostly-missing',
    text: csv(({ i }) => ({ m: i % 4 ? '' : i % 11 })),
    says: '(75%)',
    on: ['m'],
    fix: 'Use m anyway',
  },
  {
    code: 'dropped-rows',
    text: blanks,
    says: '2 rows were left out (0.5%) for missing cells in b',
    on: ['5:b', '9:b'],
    fix: 'Fill missing cells',
  },
  {
    code: 'dropped-rows',
    text: csv(({ i }) => (i % 4 ? {} : { a: 'NA', ...(i < 4 && { g: '?' }) })),
    severity: 'warning',
    says: 'a (100) and g (1)',
    on: ['a', '2:g'],
    fix: 'Fill missing cells',
  },
  {
    code: 'dropped-rows',
    text: csv(({ i }) => ({ w: i % 100 })),
    options: { weights: 'w' },
    says: '4 rows were left out for a weight of 0',
    on: ['w'],
  },
  {
    code: 'filled',
    text: blanks,
    options: { missing: 'fill' },
    says: '2 in b with its median',
    on: ['b'],
    fix: 'Leave out incomplete rows instead',
  },
  {
    code: 'blank-target',
    text: csv(({ i }) => (i >= 390 ? { y: '' } : {})),
    says: '10 rows have no y',
    on: ['392:y'],
    fix: 'Predict the rows with no y',
  },
  {
    code: 'rare-class',
    text: csv(({ i }) => (i === 20 ? { y: 'yse' } : {})),
    severity: 'warning',
    says: '"yse" in only 1 row',
    on: ['22:y'],
    fix: 'Leave out the rows where y is "yse"',
  },
  {
    code: 'pooled-classes',
    text: csv(),
    options: { target: 'g', positive: 'red' },
    says: 'red against the rest',
    on: ['g'],
    fix: 'Model every class',
  },
  {
    code: 'rare-level',
    text: csv(({ i }) => (i === 5 || i === 6 ? { g: 'teal', y: i % 2 ? 'yes' : 'no' } : {})),
    says: 'g=teal is in only 2 rows',
    on: ['7:g'],
    fix: 'Use a ridge (L2) penalty',
  },
  {
    code: 'duplicate-rows',
    text: `${csv()}\n${csv().split('\n').slice(3, 5).join('\n')}`,
    says: '2 rows (0.5%) repeat',
    on: [402, 403],
  },
  {
    code: 'weights',
    text: 'g,y,people\nu,no,30\nu,yes,10\nv,no,12\nv,yes,25\nw,no,8\nw,yes,9',
    severity: 'warning',
    says: 'people looks like a count',
    on: ['people'],
    fix: 'Use people as frequency weights',
  },
  {
    code: 'codes',
    text: csv(({ i }) => ({ rank: 1 + (i % 4), children: i % 5 })),
    says: 'rank is used as a number',
    on: ['rank'],
    fix: 'Read rank as a category',
  },
  {
    code: 'imbalance',
    text: csv(({ i }) => ({ y: i % 20 ? 'no' : 'yes' })),
    says: 'Only 5% of the rows have y = yes',
    on: ['y'],
    fix: 'Set the threshold to 0.05',
  },
  {
    code: 'imbalance',
    text: csv(),
    options: { classWeights: 'balanced' },
    says: 'not calibrated',
    on: ['y'],
    fix: 'Stop balancing the classes',
  },
  {
    code: 'redundant',
    text: csv(({ a, b }) => ({ total: a + b })),
    severity: 'warning',
    says: 'total = a + b',
    on: ['total'],
    related: ['a', 'b'],
    fix: 'Leave out total',
  },
  {
    code: 'redundant',
    text: csv(({ g, i }) => many(7, (j) => (g === 'red' ? 'none' : (i >> j) & 1 ? 'a' : 'b'))),
    says: '[x6=none] all equal [g=red]',
    on: Object.keys(many(7, String)),
    related: ['g'],
  },
  {
    code: 'collinear',
    text: csv(({ a, normal }) => ({ c: a + normal() / 10 })),
    severity: 'warning',
    column: 'c',
    says: 'c is collinear with a (VIF',
    on: ['c'],
    related: ['a'],
    fix: 'Leave out c',
  },
  {
    code: 'separation',
    text: sponsored,
    severity: 'warning',
    says: "all 9 rows with g = gold have y = no. No maximum-likelihood estimate exists, so Firth's",
    on: ['g'],
    related: ['2:g'],
    fix: 'Use a ridge (L2) penalty',
  },
  {
    code: 'separation',
    text: csv(({ g }) => (g === 'blue' ? { y: 'yes' } : {})),
    severity: 'warning',
    says: 'all 133 rows with g = blue have y = yes',
    on: ['g'],
    related: ['4:g'],
    fix: 'Use a ridge (L2) penalty',
  },
  {
    code: 'separation',
    text: sponsored,
    options: { penalty: 'none' },
    severity: 'error',
    says: 'cannot converge',
    on: ['g'],
    related: ['2:g'],
    fix: "Use Firth's method",
  },
  {
    code: 'separation',
    text: csv(({ a, b }) => ({ y: 2 * a > b ? 'yes' : 'no' })),
    severity: 'warning',
    says: 'a and b together separate the classes completely',
    on: ['a', 'b'],
    fix: 'Leave out a',
  },
  {
    code: 'separation',
    text: csv(({ i, y }) => ({ refund: y === 'yes' && i < 30 ? 1 + i : 0 })),
    severity: 'warning',
    says: 'rows with refund ≥ 2 have y = yes',
    on: ['refund'],
    fix: 'Leave out refund',
  },
  {
    code: 'separation',
    text: csv(({ a, i }) => ({ b: 2 * a, flag: i < 9 ? 1 : 0, y: i < 9 ? 'p' : 'pqr'[(i >> 2) % 3] })),
    options: { lambda: 0.1 },
    severity: 'warning',
    says: 'all 9 rows with flag = 1 have y = p. No maximum-likelihood estimate exists, so a ridge',
    on: ['flag'],
    fix: 'Leave out flag',
  },
  {
    code: 'separation',
    text: csv(({ g, i }) => ({
      h: 'uv'[(i >> 2) % 2],
      ...((g === 'red') === Boolean((i >> 2) % 2) && { y: g === 'red' ? 'yes' : 'no' }),
    })),
    options: { solver: 'lbfgs' },
    severity: 'warning',
    says: 'together partly separate the classes, through',
    on: expect.arrayContaining(['g', 'h']),
    fix: expect.stringMatching(/^Leave out [gh]$/),
  },
  {
    code: 'leak',
    text: csv(({ a }) => ({ y: a > 0 ? 'yes' : 'no' })),
    severity: 'warning',
    says: 'a predicts y perfectly',
    on: ['a'],
    fix: 'Leave out a',
  },
  {
    code: 'leak',
    text: csv(({ y, i }) => ({ closed: (y === 'yes') !== (i === 9) ? 'Y' : 'N' })),
    severity: 'warning',
    says: 'almost perfectly',
    on: ['closed'],
    fix: 'Leave out closed',
  },
  {
    code: 'leak',
    text: csv(({ y, normal }) => ({ after: normal() - (y === 'yes' ? 4 : 0) })),
    options: { penalty: 'l2', lambda: 0.1 },
    severity: 'warning',
    says: 'almost perfectly',
    on: ['after'],
    fix: 'Leave out after',
  },
  {
    code: 'few-events',
    text: csv(({ i }) => ({ y: i % 40 ? 'no' : 'yes' })),
    severity: 'warning',
    says: 'Only 10 rows have y = yes, and 4 terms call for about 40',
    on: ['y'],
    fix: 'Use a ridge (L2) penalty',
  },
  {
    code: 'non-linear',
    text: csv(({ a, b, draw }) => ({ y: draw(a * a - 1 + b) }), 1000),
    says: 'effect of a',
    on: ['a'],
    fix: 'Fit a with a spline',
  },
  {
    code: 'non-linear',
    text: csv(({ a, draw, y }) => ({ y: draw(a * a - 2) === 'yes' ? 'maybe' : y }), 1000),
    says: 'effect of a',
    on: ['a'],
    fix: 'Fit a with a spline',
  },
  {
    code: 'penalty',
    text: csv(({ normal }) => many(30, normal), 24),
    severity: 'warning',
    says: '35 terms cannot be estimated from 24 rows',
    on: [],
    fix: 'Use the lasso (L1), which drops terms',
  },
  {
    code: 'skipped',
    text: csv(({ i }) => ({ shop: `s${i % 2100}` }), 6300),
    options: { lambda: 0.1 },
    says: 'without shop',
    on: ['shop'],
  },
  {
    code: 'no-convergence',
    text: csv(),
    options: { solver: 'lbfgs', maxIterations: 2 },
    severity: 'error',
    says: 'after 2 iterations',
    on: [],
    fix: 'Allow 100 iterations',
  },
  {
    code: 'diverged',
    text: csv(),
    options: { solver: 'gd', learningRate: 1000 },
    severity: 'error',
    says: '1000 is too high',
    on: [],
    fix: 'Lower the learning rate to 1',
  },
];

test.each(CASES)('$code: $says', ({ code, text, options, column, says, on, related = [], severity = 'info', fix }) => {
  const { report, options: used } = fitOn(text, options);
  const found = report.findings.filter((one) => one.code === code && (!column || one.columns[0] === column));
  expect(found).toMatchObject([{ severity, message: expect.stringContaining(says) }]);
  const [{ places, fixes, message }] = found;
  expect([marks(text, places), marks(text, found[0].related), fixes[0]?.title]).toEqual([on, related, fix]);
  if (!fixes[0]?.change) return;
  const after = fitOn(text, applyChange(used, fixes[0].change)).report.findings;
  expect(after.filter((one) => one.code === code && (one.message === message || code === 'non-linear'))).toEqual([]);
});

describe('a column that is left out as text', () => {
  const found = (cell) => fitOn(csv((row) => ({ a: cell(row) }))).report.findings;

  test.each(['np.float64(#)', "Decimal('#')", "b'#'", '~#', 'AED #', '#/-', '# days 00:00:00'])(
    'gives the fit of its numbers after the fix, when written as %s',
    (form) => {
      const text = csv(({ a }) => ({ a: form.replace('#', a) }));
      const { report, options } = fitOn(text);
      const mended = fitOn(text, applyChange(options, report.findings[0].fixes[0].change)).model;
      expect(mended.fit.logLikelihood).toBeCloseTo(fitOn(csv()).model.fit.logLikelihood, 8);
    },
  );

  test('has no formula where that would cut the number short', () => {
    expect(found(({ a }) => `(~${a}.`)[0].fixes.map(({ title }) => title)).toEqual(['Use a anyway']);
  });

  test.each(['C#', 'E#.9', 'v1.#', 'ORD-#', 'Room #', '10.0.#.1', '#-0100'])(
    'is no number when written as %s',
    (form) => {
      expect(found(({ i }) => form.replace('#', i % 300)).map(({ code }) => code)).toEqual(['free-text']);
    },
  );
});

describe('there is nothing to say', () => {
  test.each([
    ['about a healthy table', csv()],
    ['about many linear rows', csv(undefined, 60_000)],
    ['about a slight bend', csv(({ a, draw }) => ({ y: draw(a + 0.08 * a * a) }), 60_000)],
    ['about a far-out value', csv(({ i }) => (i === 4 ? { a: 1e9, y: 'yes' } : {}))],
    ['about rows that repeat by chance', csv(({ a, b }) => ({ a: Math.round(a), b: Math.round(b) }))],
    ['about a column and its own curve', csv(), { derived: [{ kind: 'polynomial', column: 'a', degree: 4 }] }],
    ['about a column that was not chosen', csv(({ i }) => (i ? {} : { b: 'oops' })), { exclude: ['b'] }],
    [
      'about a straight effect that a penalty flattens',
      csv(({ a, draw }) => ({ y: draw(4 * a) }), 2000),
      { penalty: 'l2', lambda: 1 },
    ],
  ])('%s', (_, text, options) => expect(fitOn(text, options).report.findings).toEqual([]));
});

test('a bad file gives a short list with the worst first, and still marks and names the columns', () => {
  const text = csv(({ a, i, y, normal }) => ({ id: i, k: 1, ...many(20, () => a + normal() / 20), after: y }));
  const { findings } = fitOn(text).report;
  expect(findings.length).toBeLessThan(12);
  expect(findings[0].code).toBe('leak');
  const severities = findings.map(({ severity }) => severity).join();
  expect(severities).toMatch(/^(warning,)+(info,?)+$/);
  const collinear = findings.filter(({ code }) => code === 'collinear');
  const names = ['a', ...Object.keys(many(20, String))];
  expect(new Set(collinear.flatMap(({ places }) => marks(text, places)))).toEqual(new Set(names));
  expect(collinear.at(-1).members.map(({ fixes }) => fixes[0].title)).toEqual(
    collinear.at(-1).columns.map((name) => `Leave out ${name}`),
  );
  expect(collinear.flatMap(({ message }) => message.split(/\W+/))).toEqual(expect.arrayContaining(names));
});

test('checking columns needs neither a fit nor a target', () => {
  const table = tableOf(
    csv(({ a, i, y, normal }) => ({ id: i, c: a + normal() / 10, after: y === 'yes' ? 5 + i : -i })),
  );
  const codes = (options) => new Set(checkColumns(team, table, parseOptions(options)).map(({ code }) => code));
  expect(codes({})).toEqual(new Set(['collinear', 'identifier']));
  expect(codes({ target: 'y' })).toEqual(new Set(['collinear', 'identifier', 'leak', 'separation']));
});

test('every code has its section of the manual', () => {
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
  const files = readdirSync('src/core/findings', { recursive: true }).filter((name) => String(name).endsWith('.ts'));
  const codes = files.flatMap((name) => read(`src/core/findings/${String(name)}`).match(/(?<=code: ')[a-z-]+/g) ?? []);
  expect(new Set(read('docs/findings.md').match(/(?<=^## ).+/gm))).toEqual(new Set(codes));
});
