// What summaries, reports, hovers and comparisons say of each way of collecting rows.
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { analysisLines } from '../../../src/cli/analyses';
import { summaryOf } from '../../../src/cli/summary';
import { explainColumn, explainTerm } from '../../../src/core/explain/explain';
import { percent, significant } from '../../../src/core/format';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { writeSummary } from '../../../src/core/report/write';
import { hitScore, howValidated, leadingScores } from '../../../src/core/results/headline';
import { compareRuns } from '../../../src/core/runs/compare';
import { judgedBy } from '../../support/scoring';
import { normalOf, tableFrom } from '../../support/simulated';
import { expectNear, fixture } from '../../support/trained';
import { trained } from '../analyses/data';
import { exported } from '../export/agree';

const r = JSON.parse(fixture('collection/expected.json'));
const onVisits = (options = {}) =>
  trained({ features: ['age', 'dose', 'arm'], group: false, folds: 5, ...options }, fixture('collection/visits.csv'));
const ORDERED = { target: 'grade', ordinal: ['none', 'mild', 'moderate', 'severe'] };
const ordered = onVisits(ORDERED);
const sampled = onVisits({ group: 'patient_id', weights: 'w', prevalence: 0.03 });
const counted = trained({ target: 'faulty', trials: 'made' }, fixture('collection/batches.csv'));

const summary = (run) => summaryOf(run).flat().join('\n');
const markdown = ({ model, report }) => writeSummary({ model, report }).replaceAll('\\', '');
const hover = ({ model }, name) =>
  explainTerm(
    model,
    model.terms.find((term) => term.name === name),
  ).join(' ');

test('a plain table says nothing of how it was collected', () => {
  const plain = onVisits();
  expect(howValidated(plain.model)).toBe('On held-out rows, by 5-fold cross-validation.');
  expect(hitScore(plain.model.validation)).toMatchObject({ kind: 'accuracy', value: plain.model.validation.accuracy });
  expect(summary(plain) + markdown(plain)).not.toMatch(/On held-out|clustered|population|precision/);
});

test.each([summary, markdown])('groups, sampling weights and a rare event are told of (%#)', (write) => {
  const text = write(sampled);
  expect(text).toContain(
    'Standard errors are clustered by patient_id (60 groups) and allow for the sampling weights w.',
  );
  expect(text).toContain('of the 60 groups of patient_id, weighted by w and to a population with 3% events.');
  const precision = percent(sampled.report.evaluation.curves[0].averagePrecision);
  expect(text).toMatch(new RegExp(`verage precision\\W+${precision}\\D+3(\\.0)?%`));
  expect(text).not.toMatch(/Frequency|AIC|ccuracy\W+\d/);
});

test('a rare class has the same average precision, whether or not it is the event', () => {
  const next = random(4);
  const text = tableFrom(600, (row) => ({ x: row % 20, y: next() < (row % 20) / 200 ? 'rare' : 'usual' }));
  const [rare, usual] = ['rare', 'usual'].map((positive) => {
    const { model } = trained({ target: 'y', positive }, text);
    return hitScore(judgedBy(model, text).evaluation.scores);
  });
  expect([rare.name, usual.name]).toEqual(['average precision', 'non-event average precision']);
  expectNear([usual.value, usual.baseline], [rare.value, rare.baseline], 1e-12);
});

test("tests of columns are called Wald's where they are", () => {
  const title = ({ model, ask }) => analysisLines(model, { columnTests: ask('columnTests') })[0][0];
  expect([title(sampled), title(ordered)]).toEqual(['Wald tests', 'Likelihood-ratio tests']);
});

test.each([true, false])('the forward scores lead only under drift: %s', (drifts) => {
  const next = random(3);
  const text = tableFrom(1200, (day) => {
    const x = normalOf(next)();
    return { day, x, y: +(next() < sigmoid((drifts && day >= 900 ? -2 : 2) * x)) };
  });
  const run = trained({ target: 'y', time: 'day', features: ['x'], folds: 5 }, text);
  const { forward, validation } = run.model;
  const [leading, other] = drifts ? [forward, validation] : [validation, forward];
  expect(leadingScores(run.model)).toBe(leading);
  expect(summary(run)).toContain(`${drifts ? 'the latest rows' : '5 folds'}: AUC ${significant(leading.auc)}`);
  expect(markdown(run)).toContain(`| AUC | ${significant(leading.auc)} (`);
  for (const written of [summary(run), markdown(run)])
    expect(written).toContain(`AUC ${significant(other.auc)} and log loss`);
});

test('ordered classes have no baseline, and a cut has no odds ratio', () => {
  expect(summary(ordered)).toContain('grade, 4 ordered classes, none < mild < moderate < severe');
  expect(markdown(ordered)).not.toContain('as the baseline');
  const { data } = Papa.parse(exported('csv', ordered.model).trim(), { header: true });
  expect(data.map((row) => row.odds_ratio === '')).toEqual([true, true, true, false, false, false, false]);
});

test("hovers speak in each family's words, with R's figures", () => {
  const [, cut, , , dose] = r.ordinal.estimate;
  expect(hover(ordered, 'dose')).toContain(
    `the odds of a higher class of grade are ${Math.exp(dose).toFixed(2)} times as high`,
  );
  expect(hover(ordered, 'mild|moderate')).toContain(
    `the probability that grade is mild or lower is ${percent(sigmoid(cut))}.`,
  );
  const west = Math.round(100 * Math.expm1(r.trials.estimate[2]));
  expect(hover(counted, 'line=west')).toContain(`the odds that one trial is an event of faulty are ${west}% higher`);
  expect(hover(sampled, '(Intercept)')).toContain("to the population's, 3%.");
  expect(hover(sampled, 'dose')).toContain('Intervals are clustered by patient_id (60 groups)');
});

test.each([
  [counted, 'made', /counts each row's trials/],
  [sampled, 'w', /holds sampling weights/],
  [sampled, 'patient_id', /which rows belong together/],
  [ordered, 'grade', /from lowest to highest/],
])("a column's hover says its part (%#)", ({ model }, name, sentence) =>
  expect(explainColumn(model, name)[0]).toMatch(sentence),
);

const compare = (...runs) => compareRuns(runs.map((run, id) => ({ ...run, row: { id, aic: run.model.fit.aic } })));
const WITHOUT_ARM = { features: ['age', 'dose'] };

test("nested runs of ordered classes get clm's likelihood-ratio test", () => {
  expect(compare(onVisits({ ...ORDERED, ...WITHOUT_ARM }), ordered)).toMatchObject({
    tests: [{ chiSquared: expect.closeTo(r.ordinal.columnTests[2], 6), degreesOfFreedom: 2 }],
    notices: [],
  });
});

test.each([
  [{ group: 'patient_id' }, { group: 'patient_id' }, /need independent rows/],
  [{ weights: 'w' }, { weights: 'w' }, /need independent rows/],
  [ORDERED, { target: 'grade' }, /in different ways/],
  [ORDERED, { ...ORDERED, ordinal: ['mild', 'none', 'moderate', 'severe'] }, /in different ways/],
])('%j and %j get no test and no AIC, and are told why', (smaller, larger, why) => {
  const { tests, runs, notices } = compare(onVisits({ ...smaller, ...WITHOUT_ARM }), onVisits(larger));
  expect([tests, runs.map(({ aic }) => aic)]).toEqual([[], [null, null]]);
  expect(notices.join(' ')).toMatch(why);
});
