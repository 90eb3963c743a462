// predict --fill and --keep.
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { cli, cliJson, scratch } from '../support/cli';
import { csvOf } from '../support/csv';

const file = scratch();
const COLOURS = ['red', 'red', 'red', 'blue', 'green'];
const SIZES = ['S', 'L', 'L'];
const columns = {
  dose: (i) => 1 + (i % 7),
  colour: (i) => COLOURS[i % 5],
  size: (i) => SIZES[i % 3],
  y: (i) => +((i * i * 31 + i) % 97 < 20 + 5 * (i % 7) + 6 * (i % 5)),
};
const data = file('train.csv', csvOf(columns, 210));

function trained(name, options = {}) {
  cliJson(['train', data, '--out', file(name), '--options', JSON.stringify({ target: 'y', folds: 0, ...options })]);
  return file(name);
}

const model = trained('plain.logit.json');
const predict = (from, rows, ...flags) =>
  cli(['predict', from, '-', ...flags], ['dose,colour,size', ...rows].join('\n'));
const rowsOf = ({ stdout }) => Papa.parse(stdout.trimEnd(), { header: true }).data;

function logOdds(from, rows, ...flags) {
  return rowsOf(predict(from, rows, ...flags)).map(({ probability }) => Math.log(probability / (1 - probability)));
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('incomplete rows have no probability unless it is asked for, and then each says what stood in', () => {
  const rows = [',blue,S', '2,,S', '2,pink,S', '2,blue,S'];
  const plain = predict(model, rows);
  expect(rowsOf(plain).map(({ probability }) => probability !== '')).toEqual([false, false, false, true]);
  expect(plain.stderr).toContain('--fill');
  const filled = predict(model, rows, '--fill');
  expect(filled.stderr).not.toContain('--fill');
  expect(rowsOf(filled).map(({ note }) => note)).toEqual([
    'dose is missing, and was taken as 4',
    'colour is missing, and was taken as red',
    'colour is "pink", which training never saw, so it has the average effect',
    '',
  ]);
  expect(logOdds(model, rows.toSpliced(2, 1), '--fill')).toEqual(logOdds(model, ['4,blue,S', '2,red,S', '2,blue,S']));
  expect(
    JSON.parse(predict(model, rows, '--fill', '--json').stdout).rows.map(({ probability }) => probability),
  ).toEqual(rowsOf(filled).map(({ probability }) => Number(probability)));
});

test.each([
  ['plain', []],
  [
    'crossed',
    [
      ['colour', 'size'],
      ['colour', 'dose'],
    ],
  ],
])("an unseen level has the mean log-odds of the training rows' levels: %s", (name, crosses) => {
  const from = trained(`${name}.logit.json`, { derived: crosses.map((pair) => ({ kind: 'cross', columns: pair })) });
  const [one, both] = logOdds(from, ['6,pink,S', '6,pink,XL'], '--fill');
  const known = logOdds(
    from,
    SIZES.flatMap((size) => COLOURS.map((colour) => `6,${colour},${size}`)),
  );
  expect(one).toBeCloseTo(mean(known.slice(0, 5)), 10);
  expect(both).toBeCloseTo(mean(known), 10);
});

test('a number with no logarithm is taken as the least that training saw', () => {
  const from = trained('log.logit.json', { derived: [{ kind: 'log', column: 'dose' }] });
  const [raised, least] = rowsOf(predict(from, ['-3,red,S', '1,red,S'], '--fill'));
  expect(raised).toMatchObject({ probability: least.probability, note: expect.stringContaining('was taken as 1') });
});

test('the scored file keeps the columns that are named, in that order', () => {
  const rows = ['2,blue,S', '2,pink,"a, b"', '', '1,red'];
  const all = rowsOf(predict(model, rows));
  const kept = predict(model, rows, '--keep', 'SIZE,dose');
  expect(kept.stdout).toMatch(/^size,dose,probability,predicted,note\n/);
  expect(rowsOf(kept)).toEqual(all.map((row) => ({ ...row, colour: undefined })));
  expect(predict(model, rows, '--keep', '').stdout).toMatch(/^probability,predicted,note\n0\./);
  expect(predict(model, rows, '--keep', 'color')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "colour"?'),
  });
});
