// Tables of counts, visits and grades as people save them, and what a row filter leaves of them.
import { expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { parseOptions } from '../../../src/core/options/parse';
import { guessTargets } from '../../../src/core/selection/guess-target';
import { naturalOrder } from '../../../src/core/selection/order';
import { findingsOf, tableFrom } from '../../support/simulated';
import { tableOf } from '../../support/table';
import { fitOn, refusalOf } from '../../support/trained';

const next = random(4);
const below = (most) => Math.floor(next() * most);

const fitWithFix = (text, options, fix) =>
  fitOn(text, applyChange(parseOptions({ target: 'y', folds: 0, ...options }), fix.change));

const DOSES = 'x,n,y\n1,20,3\n2,20,0\n3,25,9\n4,20,14\n5,30,22\n';
const CASES = tableFrom(60, () => ({ x: below(9), n: below(4), y: below(2) }));

test.each([
  ['negative weights', CASES, '99,-1,1\n', { weights: 'n' }],
  ['fractions among frequencies', CASES, '99,0.5,1\n', { weights: 'n' }],
  ['more events than trials', DOSES, '99,2,5\n', { trials: 'n' }],
  ['counts that are no counts', DOSES, '99,-9,1.5\n', { failures: 'n' }],
])('%s do not count on rows that fail the row filter', (_, text, row, options) => {
  expect(fitOn(text + row, { ...options, where: 'x < 99' }).model.terms).toEqual(fitOn(text, options).model.terms);
});

test('a refusal names a row that the row filter keeps', () => {
  const { message } = refusalOf(`${CASES}99,-5,1\n3,-1,1\n`, { weights: 'n', where: 'x < 99' });
  expect(message).toContain('n is -1 on line 63');
});

test('a repeated id groups nothing where one row of each is used, or the rows of one', () => {
  const visits = tableFrom(900, (row) => ({
    patient_id: Math.floor(row / 30),
    visit: row % 30,
    x: below(9),
    y: below(2),
  }));
  const [header, ...lines] = visits.split('\n');
  for (const [where, isKept] of [
    ['visit == 1', (row) => row % 30 === 1],
    ['patient_id == 0', (row) => row < 30],
  ]) {
    const alone = [header, ...lines.filter((_, row) => isKept(row))].join('\n');
    expect(fitOn(visits, { where }).model.terms).toEqual(fitOn(alone).model.terms);
  }
});

test.each([
  ['x,n,y\n1,20,-\n2,20,4\n3,20,-\n4,20,9\n', /y holds text, such as "-" on line 2/],
  ['x,n,y\n1,20,0.15\n2,20,0.4\n3,20,0.55\n', /compute the events as round\(y \* n\),/],
  ['x,n,y\n1,40,12.5%\n2,20,40%\n3,20,55%\n', /round\(y \* n \/ 100\)/],
  ['x\tn\ty\n1\t34.525\t120\n2\t12.100\t80\n3\t20.480\t95\n', /If it is a thousands mark/],
])('the refusal of counts that are none says what to do: %#', (text, message) => {
  expect(refusalOf(text, { trials: 'n' }).message).toMatch(message);
});

const CELLS = 'area,age,n,y\nN,young,40,9\nN,old,50,30\nS,young,45,12\nS,old,35,19\n';
const CLASSES = 'sex,n,y\nF,12,yes\nF,30,no\nM,20,yes\nM,25,no\n';

test.each([
  [CELLS, 'N,Total,90,39\nS,Total,80,31\n', { trials: 'n' }, 2],
  [CELLS, 'N,All,90,39\nS,All,80,31\nAll,young,85,21\nAll,old,85,49\nAll,All,170,70\n', { trials: 'n' }, 4],
  [CLASSES, 'F,42,Total\nM,45,Total\n', { weights: 'n' }, 2],
])('subtotals are refused, and their fix leaves them out: %#', (text, totals, options, times) => {
  const { message, fixes } = refusalOf(text + totals, options);
  expect(message).toContain(`would count ${times} times`);
  expect(fitWithFix(text + totals, options, fixes[0]).model.terms).toEqual(fitOn(text, options).model.terms);
});

test('a level that is only named Total is a level', () => {
  const { model } = fitOn('surgery,n,y\nTotal,80,30\nPartial,40,9\nNone,40,12\n', { trials: 'n' });
  expect(model.data.rowsUsed).toBe(3);
});

test.each([
  [['1 - Never', '2 - Hardly', '10 - Daily'], true],
  [['1 = bad', '2', '3 = fine'], true],
  [['(1) ill', '(2) so-so', '(3) fit'], true],
  [['0', '1', '2', '3+'], true],
  [['6 months', '1 year', '2-year'], false],
])('the grades %j are numbered: %s', (labels, numbered) => {
  expect(naturalOrder(labels.toReversed())).toEqual(numbered ? labels : null);
});

test('a formula warns of births whose two-digit years are read a century late', () => {
  const warningsFrom = (first) => {
    const text = tableFrom(80, (row) => ({ dob: `1/15/${first + (row % 40)}`, y: below(2) }));
    return findingsOf(fitOn(text, { computed: [{ name: 'born', formula: 'year(dob)' }] }), 'formula');
  };
  expect(warningsFrom(35)[0].message).toContain('read 49 as 2049');
  expect(warningsFrom(55)).toEqual([]);
});

test('a rare grade of a scale is not called a typo', () => {
  const text = tableFrom(300, (row) => ({ x: below(9), y: row === 0 ? 0 : 1 + below(4) }));
  const [{ message, fixes }] = findingsOf(fitOn(text), 'rare-class');
  expect(message).not.toContain('typo');
  expect(fitWithFix(text, {}, fixes[0]).model.target.family).toBe('ordinal');
});

test('sampling weights among the predictors are offered as weights, and body weights are not', () => {
  const offersFor = (name, least) => {
    const text = tableFrom(99, () => ({ [name]: least + below(900) / 10, sex: 'FM'[below(2)], y: below(2) }));
    return findingsOf(fitOn(text), 'weights').map(({ fixes }) => fixes[0].change.options);
  };
  expect(offersFor('weight', 0.5)).toEqual([{ weights: 'weight' }]);
  expect(offersFor('SurveyWeight', 45)).toEqual([{ weights: 'SurveyWeight' }]);
  expect(offersFor('weight', 45)).toEqual([]);
});

test('sites that separate the classes are offered as groups', () => {
  const text = tableFrom(200, (row) => ({ clinic: `c${row % 20}`, x: below(9), y: row % 20 === 3 ? 0 : below(2) }));
  const [{ fixes }] = findingsOf(fitOn(text), 'separation');
  expect(fixes.map(({ change }) => change.options?.group)).toContain('clinic');
});

test('one fix reads the possible codes of every column as missing, and keeps those that were listed', () => {
  const amount = (row) => (row % 8 === 0 ? -1 : below(200));
  const text = tableFrom(160, (row) => ({
    a: amount(row),
    b: amount(row + 1),
    c: row % 8 === 2 ? 5 : 1 + below(3),
    y: below(2),
  }));
  const options = { missingCodes: [{ column: 'c', codes: ['5'] }] };
  const [{ fixes }] = findingsOf(fitOn(text, options), 'possible-missing-code');
  expect(fitWithFix(text, options, fixes[0]).model.data.rowsUsed).toBe(100);
});

test('a count of cases is offered as the target before the groups that it is counted in', () => {
  const text = tableFrom(60, (row) => ({ smoking: 'abcd'[row % 4], ncases: below(9), ncontrols: below(90) }));
  expect(guessTargets(tableOf(text))[0]).toBe('ncases');
});
