import { expect, test } from 'vitest';
import { FIRST_PAGE, viewerOf } from '../../../src/editor/panel/model-view';
import { customers } from '../customers';
import { trainOn } from '../../support/trained';

const plans = Array.from({ length: 250 }, (_, at) => `p${at}`);
const options = { target: 'churn', penalty: 'l2', lambda: 0.1, folds: 0 };
const { model, report } = trainOn(customers({ rows: 5000, plans }), options);
const viewer = viewerOf(model, report.columns);
const page = (query) => viewer.page({ ...FIRST_PAGE, ...query }).terms;
const namesOf = ({ groups }) => groups.flatMap(({ rows }) => rows.map(({ name }) => name));

test('a page holds a hundred rows at most, and nothing else that grows with the terms', () => {
  const opened = page({ open: page({}).groups.map(({ id }) => id) });
  expect([namesOf(opened).length, opened.rows, opened.total]).toEqual([100, 254, 253]);
  expect(Object.keys(viewer.page(FIRST_PAGE)).filter((key) => /recipe|covariance|observed/.test(key))).toEqual([]);
});

test('a filter ignores case and reaches folded terms, and a page past the end is the first', () => {
  const found = page({ filter: 'PLAN=P2', offset: 200 });
  expect([found.rows, found.offset]).toEqual([62, 0]);
  expect(namesOf(found).slice(0, 2)).toEqual(['plan', 'plan=p2']);
});

test('the columns sort by name or stand in the order of the file', () => {
  const columnsOf = (query) => page(query).groups.map(({ name }) => name);
  expect(columnsOf({ sort: 'name', descending: true })).toEqual(['tax', 'spend', 'plan', 'months', '(Intercept)']);
  expect(columnsOf({ sort: 'file' })).toEqual(['(Intercept)', 'months', 'spend', 'tax', 'plan']);
  expect(columnsOf({ sort: 'estimate', descending: false }).at(-1)).toBe('(Intercept)');
});

test('a chart has the commonest of many levels, and there is none of a column that has gone', () => {
  expect(viewer.chart({ group: 'g', column: 'plan' })).toMatchObject({ group: 'g', levels: { length: 20 } });
  expect(viewer.chart({ group: 'g', column: 'gone' })).toBeNull();
});

test('a long list of levels is cut, but keeps the typical one', () => {
  const plan = viewer.page(FIRST_PAGE).inputs.find((input) => input.kind === 'category')!;
  expect(plan.levels).toHaveLength(200);
  expect(plan.levels).toContain(plan.typical);
});
