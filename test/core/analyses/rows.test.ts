import { describe, expect, test } from 'vitest';
import { DATA, PLAIN, trained } from './data';
import { csvOf } from '../../support/csv';

const lines = DATA.split('\n').map((line) => line.split(','));

describe.each([
  ['two classes, weighted, with a low threshold', { ...PLAIN, weights: 'copies', threshold: 0.3 }],
  ['three classes', { ...PLAIN, target: 'tier' }],
])('%s', (_, options) => {
  const { ask, predictions } = trained({ ...options, folds: 5 });
  const all = (order) => [0, 200].flatMap((offset) => ask('rows', { order, offset, count: 200 }).rows);
  const inFile = all('file');

  test('each row appears once, with its own cells', () => {
    if (options.weights) expect(predictions.rows.length).toBeGreaterThan(240);
    // A page past the end gives way to the first.
    expect(ask('rows', { order: 'file', offset: 999, count: 5 })).toMatchObject({
      total: 240,
      heldOut: true,
      offset: 0,
      rows: inFile.slice(0, 5),
    });
    const own = (cells, names) => names.map((name) => cells[lines[0].indexOf(name)].replace(/\.0$/, ''));
    expect(inFile.map(({ line, cells, actual }) => [line, ...cells, actual])).toEqual(
      lines.slice(1, -1).map((cells, row) => [row + 1, ...own(cells, [...options.features, options.target])]),
    );
  });

  test('orders by probability', () => {
    expect(all('highest')).toEqual(inFile.toSorted((a, b) => b.probability - a.probability));
    expect(all('lowest')).toEqual(inFile.toSorted((a, b) => a.probability - b.probability));
  });

  test('puts every miss before every hit', () => {
    expect(
      all('worst')
        .map((row) => +(row.predicted === row.actual))
        .join(''),
    ).toMatch(/^0+1+$/);
  });
});

test('the worst miss is the surest one', () => {
  const { rows } = trained(PLAIN).ask('rows', { order: 'worst', offset: 0, count: 200 });
  const errors = rows.map(({ probability, actual }) => Math.abs(probability - Number(actual)));
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
});

test('a wide table shows twelve columns, and a missing cell is blank', () => {
  const columns = Array.from({ length: 20 }, (_, j) => [
    `x${j}`,
    (row) => (row + j === 0 ? '' : Math.sin(row * row * (j + 1))),
  ]);
  const text = csvOf({ ...Object.fromEntries(columns), y: (row) => row % 2 }, 200);
  const page = trained({ target: 'y', missing: 'fill' }, text).ask('rows', { order: 'file', offset: 0, count: 1 });
  expect(page.columns).toHaveLength(12);
  expect(page.rows[0].cells.slice(0, 2)).toEqual(['', '0']);
});
