import { expect, test } from 'vitest';
import { FIRST_PAGE, modelView } from '../../../src/editor/panel/model-view';
import { customers } from '../customers';
import { trainOn } from '../../support/trained';

const plans = Array.from({ length: 250 }, (_, at) => `p${at}`);
const options = { target: 'churn', penalty: 'l2', lambda: 0.1, folds: 0 };
const { model, report } = trainOn(customers({ rows: 5000, plans }), options);
const page = (query) => modelView(model, report.columns, { ...FIRST_PAGE, ...query }).terms;

test('the pages hold every term once, the largest effect first and the intercept last', () => {
  const rows = [0, 100, 200].flatMap((offset) => page({ offset }).rows);
  const effects = rows.slice(0, -1).map((row) => Math.abs(row.estimate * row.deviation));
  expect(page({}).rows).toHaveLength(100);
  expect(rows.map((row) => row.name).sort()).toEqual(model.terms.map((term) => term.name).sort());
  expect(effects).toEqual(effects.toSorted((a, b) => b - a));
  expect(rows.at(-1)!.name).toBe('(Intercept)');
});

test('a filter ignores case, names sort as people count, and a page past the end is the first', () => {
  const { rows, matching, total, query } = page({ filter: 'PLAN=P2', sort: 'name', descending: false, offset: 200 });
  expect([matching, total, query.offset]).toEqual([61, 253, 0]);
  expect(rows.slice(0, 3).map((row) => row.name)).toEqual(['plan=p2', 'plan=p20', 'plan=p21']);
  expect(rows[0]).toMatchObject({ column: 'plan', reference: 'p0' });
});

test('a long list of levels is cut, but keeps the typical one', () => {
  const plan = modelView(model, [], FIRST_PAGE).inputs.find((input) => input.kind === 'category')!;
  expect(plan.levels).toHaveLength(200);
  expect(plan.levels).toContain(plan.typical);
});
