import { expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { predictRow } from '../../../src/core/prediction/row';
import { findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { trainOn } from '../../support/trained';

const day = (number) => new Date(Date.UTC(2020, 0, 1 + number)).toISOString().slice(0, 10);

/** 1,200 rows in no order, three to a day. */
function dated(score, more = () => ({})) {
  const next = random(9);
  return tableFrom(1200, (row) => {
    const [number, x] = [(row * 7) % 400, normalOf(next)()];
    return {
      opened: day(number),
      x: x.toFixed(3),
      y: Number(next() < sigmoid(score(x, number))),
      ...more(number, row),
    };
  });
}

test('the forward scores are those of a model of the earliest three quarters, judged on the rest', () => {
  const text = dated((x) => x);
  const trained = trainOn(text);
  const { forward } = trained.model;
  expect(forward).toMatchObject({ column: 'opened', from: day(300), rowsFitted: 900, rowsJudged: 300, drift: false });
  expect(trained.report.findings.map(({ code }) => code)).toEqual(['date']);

  const [header, ...lines] = text.trim().split('\n');
  const { model } = trainOn([header, ...lines.filter((line) => line < day(300))].join('\n'));
  const losses = lines
    .filter((line) => line >= day(300))
    .map((line) => line.split(','))
    .map(([, x, y]) => -Math.log(predictRow(model, [x]).probabilities[y]));
  expect(forward.logLoss).toBeCloseTo(losses.reduce((a, b) => a + b) / 300, 5);
});

test.each([
  ['an effect that fades', (x, number) => (number < 300 ? 1.5 * x : 0)],
  ['an event that becomes commoner', (x, number) => x - (number < 300 ? 2 : 0)],
])('%s is drift', (_, score) => {
  expect(findingsOf(trainOn(dated(score)), 'drift')).toMatchObject([{ severity: 'warning', columns: ['opened'] }]);
});

test('a steady pattern is seldom taken for drift', () => {
  const next = random(1);
  const steady = () =>
    tableFrom(300, (t) => ({ t, ...((x) => ({ x, y: Number(next() < sigmoid(x)) }))(normalOf(next)()) }));
  const alarms = Array.from({ length: 100 }, () => trainOn(steady(), { time: 't' }).model.forward.drift);
  expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(1);
});

test('of several dates the first is taken, but never a birth, and the others are offered', () => {
  const trained = trainOn(
    dated(
      (x) => x,
      (number) => ({ closed: day(number + 9) }),
    ).replace(/^(?=.)/gm, (_, at) => (at ? `${day(at % 50)},` : 'dob,')),
  );
  expect(trained.model.forward.column).toBe('opened');
  expect(findingsOf(trained, 'time')[0].fixes.map(({ title }) => title)).toEqual([
    'Order the rows by closed',
    'Do not order the rows',
  ]);
});

test('dates that do not show their order are asked about, and a cell that is no date is marked', () => {
  const slashed = dated(
    (x) => x,
    (number) => ({ opened: `${1 + (number % 12)}/${1 + Math.floor(number / 40)}/2021` }),
  );
  const asked = trainOn(slashed);
  expect(asked.model.forward).toBeUndefined();
  const [first, second] = findingsOf(asked, 'time')[0].fixes.map(
    ({ change }) => trainOn(slashed, applyChange(asked.model.options, change)).model.forward.from,
  );
  expect([first, second]).toEqual(['2021-08-07', '2021-10-01']);

  const spoiled = trainOn(
    dated(
      (x) => x,
      (_, row) => (row === 4 ? { opened: '2020-02-31' } : {}),
    ),
  );
  expect(findingsOf(spoiled, 'time')).toMatchObject([{ places: [{ line: 5, field: 0 }] }]);
  expect(spoiled.model).toMatchObject({ data: { rowsUsed: 1200 }, forward: { rowsFitted: 899 } });
});

test("a spreadsheet's day numbers, and a named column with many unreadable cells, order the rows as the dates do", () => {
  const written = (row) => new Date(Date.UTC(2024, 0, 31 + row)).toISOString().slice(0, 10);
  const dated = (cell, options = {}) =>
    trainOn(
      tableFrom(200, (row) => ({ visit_date: cell(row), x: (row * 7) % 13, y: Number((row * row) % 7 < 2) })),
      options,
    );
  const { forward, terms } = dated(written).model;
  expect(forward).toBeDefined();
  expect(dated((row) => 45_322 + row).model).toMatchObject({ forward, terms });

  const patchy = dated((row) => (row % 4 ? written(row) : 'soon'), { time: 'visit_date' });
  expect(patchy.model.forward).toBeDefined();
  expect(findingsOf(patchy, 'time').flatMap(({ marks }) => marks).length).toBeGreaterThan(0);
});
