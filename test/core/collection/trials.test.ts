import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { readTable } from '../../../src/engine/reading/read-table';
import { field, findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { sourceOf } from '../../support/table';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

const r = JSON.parse(fixture('collection/expected.json'));
const batches = fixture('collection/batches.csv');
const PLAIN = { target: 'faulty', features: ['heat', 'line'] };
const rows = batches
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split(','));
const expanded = `heat,line,faulty\n${rows.map(([heat, line, , faulty, sound]) => `${heat},${line},1\n`.repeat(faulty) + `${heat},${line},0\n`.repeat(sound)).join('')}`;

test.each([{ trials: 'made' }, { failures: 'sound' }])("with %o the figures are glm's", (options) => {
  const trained = trainOn(batches, { ...PLAIN, ...options });
  const { model } = trained;
  expect(model).toMatchObject({ data: { rows: 40, rowsUsed: 40 }, target: { family: 'trials' } });
  for (const name of ['estimate', 'standardError']) expectNear(field(model, name), r.trials[name], 1e-6);
  const ask = (request) => analyse(team, trained, model.options, request);
  expectNear(
    ask({ kind: 'columnTests' }).map(({ chiSquared }) => chiSquared),
    r.trials.columnTests,
    1e-6,
  );
  expect(ask({ kind: 'rows', order: 'file', offset: 0, count: 2 })).toMatchObject({
    total: 40,
    rows: rows.slice(0, 2).map(([, , made, faulty], i) => ({ line: i + 1, actual: `${faulty} of ${made}` })),
  });
  expect(trained.report.findings).toEqual([]);
});

test.each([
  { penalty: 'l1', lambda: 0.02 },
  { penalty: 'firth' },
  { solver: 'lbfgs' },
  { derived: [{ kind: 'spline', column: 'heat' }] },
])('with %o they are those of the file with one row a trial', (options) => {
  const counted = trainOn(batches, { ...PLAIN, trials: 'made', ...options }).model;
  const long = trainOn(expanded, { ...PLAIN, ...options }).model;
  expectNear(field(counted, 'estimate'), field(long, 'estimate'), 1e-6, 1);
  expect(counted.fit.logLikelihood).toBeCloseTo(long.fit.logLikelihood, 5);
});

test('a count is refused as a target, and the fixes complete it', () => {
  expect(() => trainOn(batches, { target: 'faulty' })).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/such as .*made/),
      fixes: expect.arrayContaining([
        expect.objectContaining({ change: { kind: 'set', options: { trials: 'made' } } }),
      ]),
    }),
  );
});

test.each([
  ['x,n,y\n1,5,2\n2,4,6\n3,9,1\n', /more events than trials, but on line 3 y is 6 and n only 4/],
  ['x,n,y\n1,5,2\n2,4.5,1\n3,9,1\n', /n must count trials in whole numbers from 0, but it is 4.5 on line 3/],
  ['x,n,y\n1,5,0\n2,4,0\n3,9,0\n', /no trial is an event/],
])('bad counts are refused: %j', (text, message) => expect(() => trainOn(text, { trials: 'n' })).toThrow(message));

test("rows with a blank or with no trials are left out, and counted as the file's rows", () => {
  const { model, report } = trainOn(`${batches}50,"east",0,0,0\n50,"east",,3,\n50,"east",7,,\n,"east",7,2,5\n`, {
    ...PLAIN,
    trials: 'made',
  });
  expectNear(field(model, 'estimate'), r.trials.estimate, 1e-6);
  expect(report.findings.map(({ message }) => message.split(' ').slice(0, 4).join(' '))).toEqual([
    '2 rows were left',
    '1 row was left',
    '1 row has no',
  ]);
});

test('counts that vary more than trials would are a finding, which grouping ends', () => {
  const next = random(2);
  const normal = normalOf(next);
  const text = tableFrom(60, (row) => {
    const p = sigmoid(normal());
    return {
      id: 1000 + row,
      x: normal().toFixed(2),
      n: 30,
      y: Array.from({ length: 30 }, () => next() < p).filter(Boolean).length,
    };
  });
  const trained = trainOn(text, { trials: 'n' });
  const grouped = trainOn(
    text,
    applyChange(trained.model.options, findingsOf(trained, 'overdispersion')[0].fixes[0].change),
  );
  expect(findingsOf(grouped, 'overdispersion')).toEqual([]);
  expect(grouped.model.terms[1].standardError).toBeGreaterThan(2 * trained.model.terms[1].standardError);
});

test('a count that looks like a missing-value code is a count, also in a table that was read before', () => {
  const source = sourceOf(
    tableFrom(60, (row) => ({ x: row, n: row < 3 ? 999 : 10 + (row % 9), y: row < 3 ? 9 : row % 2 })),
  );
  const read = (options, previous?) => readTable(team, source, parseOptions({ target: 'y', ...options }), { previous });
  const missing = ({ table }) => table.columns.map((column) => column.missing);
  const plain = read({});
  const counted = read({ trials: 'n' }, plain);
  expect([plain, counted, read({ weights: 'n' }, plain), read({}, counted)].map(missing)).toEqual([
    [0, 3, 3],
    [0, 0, 0],
    [0, 0, 3],
    [0, 3, 3],
  ]);
});

test('columns that restate the outcome are left out, unless they are asked for', () => {
  const text = tableFrom(rows.length, (row) => {
    const [heat, line, made, faulty, sound] = rows[row];
    const share = faulty / made;
    return { heat, line, made, faulty, sound, rate: share.toFixed(2), passed: Math.round(100 - 100 * share) };
  });
  const trained = trainOn(text, { target: 'faulty', trials: 'made' });
  expectNear(field(trained.model, 'estimate'), r.trials.estimate, 1e-6);
  expect(findingsOf(trained, 'leak')).toMatchObject([{ columns: ['sound', 'rate', 'passed'] }]);
  expect(field(trainOn(text, { target: 'faulty', trials: 'made', include: ['sound'] }).model, 'name')).toContain(
    'sound',
  );
});

test('the refusal of a count offers first the columns that differ by the events', () => {
  expect(() => trainOn(batches, { target: 'faulty' })).toThrow(/such as made, sound or heat/);
});

test("where the rows are plenty, no row's trials are on both sides of a fold", () => {
  const { folds, selection } = trainOn(
    tableFrom(300, (row) => ({ x: row % 17, n: 12, y: 1 + (row % 5) })),
    { trials: 'n' },
  );
  const fileRows = ({ rows }) => new Set(Array.from(rows, (row) => selection.source.rows[row]));
  expect(folds.map(({ training, heldOut }) => [fileRows(training).size, fileRows(heldOut).size])).toEqual(
    folds.map(() => [240, 60]),
  );
});

test('the boundary has one point for each row, of the class of most of its trials', () => {
  const text = 'a,b,n,y\n1.5,2.5,10,1\n2.5,1.5,10,4\n3.5,4.5,10,6\n4.5,3.5,10,9\n';
  const trained = trainOn(text, { trials: 'n', folds: 0, features: ['a', 'b'] });
  const { points } = analyse(team, trained, trained.model.options, { kind: 'boundary', x: 'a', y: 'b' });
  expect(points.map((point) => [point.line, point.class].join())).toEqual(['1,0', '2,0', '3,1', '4,1']);
});
