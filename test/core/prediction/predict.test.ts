import { describe, expect, test } from 'vitest';
import { inconsistencyOf } from '../../../src/core/design/consistency';
import { boundary } from '../../../src/core/prediction/boundary';
import { decide } from '../../../src/core/prediction/decisions';
import { predictRow } from '../../../src/core/prediction/row';
import { predictTable, rowNote } from '../../../src/core/prediction/table';
import { classFinder } from '../../../src/core/selection/classes';
import { csvOf } from '../../support/csv';
import { scoredBy } from '../../support/scoring';
import { readingOf } from '../../support/table';
import { team } from '../../support/team';
import { fitOn } from '../../support/trained';

const columns = {
  'net pay': (i) => 1 + ((i * 7) % 23),
  region: (i) => ['AS', 'NA', 'EU'][i % 3],
  grade: (i) => 1 + ((i >> 1) % 2),
  y: (i) => +((i * i * 5 + i) % 7 < 3),
};
const kind = (i) => 'abcab'[i % 5];
const options = { target: 'y', categorical: ['grade'], derived: [{ kind: 'log', column: 'net pay' }] };
const { model } = fitOn(csvOf(columns, 120), options);
const header = 'net pay,region,grade\n';
const [score] = scoredBy(model, `${header}5,EU,2\n`).scores;

test.each([
  ['another order', 'extra,grade,region,net pay\n9,2,EU,5\n'],
  ['other spellings', `${header}5.0,eu.,2.0\n`],
  ['another dialect', 'net pay;region;grade\n5,0;EU;2,0\n'],
  ['names in another case and spacing', 'Net_Pay,REGION,Grade\n5,EU,2\n'],
])('a file with %s scores the same', (_, text) => {
  expect(scoredBy(model, text).scores[0]).toBe(score);
});

test.each([
  ['net pya,region,grade\n5,EU,2\n', /needs the column net pay.*If "net pya" is net pay/],
  ['Net Pay,NET PAY,region,grade\n5,6,EU,2\n', /needs the column net pay/],
])('a file that lacks a column is refused', (text, message) => {
  const { table } = readingOf(text, {}, { inputs: model.recipe.inputs });
  expect(() => predictTable(team, model, table)).toThrow(message);
});

test('a number out of range is called a possible code only if it looks like one and lies far out', () => {
  const messageFor = (...cells) =>
    scoredBy(model, header + cells.map((cell) => `${cell},EU,2\n`).join('')).findings[0].message;
  expect(messageFor(999, 500, 9.97e36)).toContain(
    '999 in net pay and 9.97e+36 in net pay may stand for a missing value.',
  );
  expect(messageFor(500, 24)).not.toContain('missing');
});

test('each doubtful row says why, and is marked', () => {
  const { scores, doubtful, findings } = scoredBy(model, `${header}5,EU,2\n5,OC,2\n,EU,3\n-1,EU,1\n99,NA,1\n`);
  expect(Array.from(scores, Number.isNaN)).toEqual([false, true, true, true, false]);
  expect(Array.from(scores, (own, row) => rowNote(doubtful, row, [], !Number.isNaN(own)))).toEqual([
    null,
    'region is "OC", which training never saw',
    'net pay is missing; grade is "3", which training never saw',
    'net pay is -1, but its logarithm needs a value above 0',
    'net pay is 99, outside the training range of 1 to 23, and may stand for a missing value',
  ]);
  expect(
    findings.map(({ code, places }) => `${code} ${places.map(({ line, field }) => `${line}:${field}`).join()}`),
  ).toEqual(['unscored-rows 3:0,4:0', 'unseen-level 2:1', 'unseen-level 3:2', 'out-of-range 5:0']);
  expect(findings[0].message).toMatch(/^3 of 5 rows could not be scored/);
});

test('chosen rows are scored in the order asked', () => {
  const { table } = readingOf(`${header}5,EU,2\n6,EU,1\n7,OC,2\n`, {}, { inputs: model.recipe.inputs });
  expect([...predictTable(team, model, table, Int32Array.of(2, 0)).scores]).toEqual([NaN, score]);
});

test('spellings stay apart if training kept them apart', () => {
  const strict = fitOn(csvOf(columns, 120), { ...options, mergeSpellings: false }).model;
  expect(predictRow(strict, ['5', 'eu', '2']).probability).toBeNull();
});

test('a model that fills takes the median, and the commonest level', () => {
  const filling = fitOn(csvOf(columns, 121), { ...options, missing: 'fill' }).model;
  const { probability, notes } = predictRow(filling, ['', '', '2']);
  expect(probability).toBe(predictRow(filling, ['12', 'AS', '2']).probability);
  expect(notes).toEqual(['net pay is missing, and was taken as 12.', 'region is missing, and was taken as AS.']);
  expect(predictRow(filling, ['lots', 'AS', '2'])).toMatchObject({
    label: null,
    notes: [expect.stringContaining('not a number')],
  });
});

test('among thousands of levels, an unseen one has no effect', () => {
  const text = csvOf({ shop: (i) => `s${i % 2500}`, y: columns.y }, 7500);
  const wide = fitOn(text, { target: 'y', lambda: 0.01 }).model;
  const { scores, findings } = scoredBy(wide, 'shop\nnew\n');
  expect(scores[0]).toBe(wide.terms[0].estimate);
  expect(findings).toMatchObject([{ code: 'unseen-level', severity: 'info' }]);
});

test('the event must be more probable than the threshold', () => {
  const wary = { ...model, options: { ...model.options, threshold: 0.5 } };
  expect([0, 1].map((row) => decide(wary, { scores: [0, 0.01], rows: 2 }, row).predicted)).toEqual([0, 1]);
});

test("a contribution is named by its column, as the value is the cell's and not its logarithm", () => {
  const { contributions } = predictRow(model, ['14.45', 'EU', '2']);
  expect(contributions.map(({ name, value }) => `${name} = ${value}`).sort()).toEqual([
    'grade = 2',
    'net pay = 14.45',
    'region = EU',
  ]);
});

test.each([
  [',', '.', 1360],
  [';', ',', 1.36],
])('a typed 1,360 is read as it is in a file like the training file, with %s', (separator, mark, value) => {
  const rows = Array.from({ length: 60 }, (_, i) => `${i % 9}${mark}5${separator}${columns.y(i)}\n`).join('');
  const text = `x${separator}y\n${rows}`;
  const own = fitOn(text, { target: 'y' }).model;
  const typed = predictRow(own, ['1,360']);
  const { scores } = scoredBy(own, `${text}"1,360"${separator}1\n`);
  expect(typed.probability).toBe(decide(own, { scores, rows: 61 }, 60).probabilities[1]);
  expect(typed.notes[0]).toBe(`x is "1,360", which was read as ${value}.`);
  expect(predictRow(own, ['1.360']).contributions[0].value).toBe('1.36');
});

test("another file's labels find their classes", () => {
  expect(['1.0', '0', '2'].map(classFinder(model))).toEqual([1, 0, -1]);
  const pooled = fitOn(csvOf({ ...columns, kind }, 120), { target: 'kind', positive: 'b' }).model;
  expect(['B', 'a', 'c'].map(classFinder(pooled))).toEqual([1, 0, 0]);
});

test.each([
  [(m) => m.terms.reverse(), /not in order/],
  [(m) => m.terms.pop(), /covariance/],
  [(m) => m.recipe.inputs.pop(), /uses grade/],
  [(m) => m.recipe.inputs[1].levels.reverse(), /term region=NA/],
  [(m) => (m.recipe.inputs[1].fill = 'OC'), /input region/],
  [(m) => (m.recipe.features[0].column = 'region'), /log feature/],
  [(m) => (m.terms.at(-1).index = 99), /term grade=2/],
  [(m) => m.target.classes.push('2'), /classes/],
])('damaged model %# is noticed', (damage, message) => {
  const copy = structuredClone(model);
  damage(copy);
  expect(inconsistencyOf(copy)).toMatch(message);
});

describe.each([
  ['binary', { target: 'y' }],
  ['softmax', { target: 'kind' }],
  ['kernel', { target: 'y', kernel: { centres: 8 }, lambda: 0.01 }],
])('the boundary of a %s model', (_, given) => {
  const { model, selection } = fitOn(csvOf({ ...columns, kind, hours: (i) => (i * 5) % 13 }, 120), given);

  test('is its predictions, row by row from the lowest y', () => {
    const { size, classes, probabilities, points } = boundary(team, model, selection, 'hours', 'net pay');
    const corner = new Map([
      ['hours', 12],
      ['net pay', 1],
    ]);
    const wanted = predictRow(
      model,
      model.recipe.inputs.map(({ name, typical }) => String(corner.get(name) ?? typical)),
    );
    expect(probabilities[size - 1]).toBeCloseTo(wanted.probability, 3);
    expect(model.target.classes[classes[size - 1]]).toBe(wanted.label);
    expect(points[1]).toMatchObject({ x: 5, y: 8, line: 2 });
  });

  test('needs number columns', () => {
    expect(() => boundary(team, model, selection, 'hours', 'region')).toThrow(/region is not/);
  });
});
