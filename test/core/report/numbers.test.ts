// The numbers that only a report has, against R: see test/fixtures/report/make.R.
import { describe, expect, test } from 'vitest';
import { significant } from '../../../src/core/format';
import { expectNear, fixture, trainOn } from '../../support/trained';
import { COLUMNS, onData, rowsOf, subjectOf, titled } from './reports';

const r = JSON.parse(fixture('report/expected.json'));

const CASES = {
  plain: {},
  frequency: { weights: 'copies' },
  sampling: { weights: 'w' },
  groups: { group: 'clinic' },
  prevalence: { prevalence: 0.1 },
  trials: { target: 'faulty', trials: 'made' },
  softmax: { target: 'grade' },
  ordinal: { target: 'grade', ordinal: ['g1', 'g2', 'g3'] },
};

const columnOf = ({ columns }, name) => columns.find((column) => column.name === name);
const slopesOf = ({ terms }) => terms.filter(({ feature }) => feature !== null);
const judged = ({ calibration, gains }) => calibration.map((own, at) => ({ calibration: own, gains: gains[at] }));

function expectUnadjusted(study, expected) {
  expect(study.columns.map(({ name }) => name)).toEqual(COLUMNS);
  const found = study.unadjusted.map(slopesOf).map((terms) => ({
    estimate: terms.map(({ estimate }) => estimate),
    standardError: terms.map(({ standardError }) => standardError),
  }));
  expectNear(found, expected, 1e-5);
}

describe.each(Object.entries(CASES))('%s', (name, options) => {
  const { study } = onData({ time: 'day', ...options });

  test('the columns by outcome', () => {
    const sharesOf = (column, level) => columnOf(study, column).levels.find((own) => own.level === level).shares;
    const found = {
      dose: columnOf(study, 'dose').numbers,
      armB: sharesOf('arm', 'b'),
      smoker: sharesOf('smoker', '1'),
    };
    expectNear(found, r[name].columns, 1e-10, 1);
  });

  test('the unadjusted odds ratios', () => expectUnadjusted(study, r[name].unadjusted));

  // A fit that only predicts stops a few digits short of the optimum.
  test('calibration, gains and KS on the latest rows', () => expectNear(judged(study.later), r[name].later, 1e-4, 0.1));
});

test.each([
  { penalty: 'l1' },
  { classWeights: 'balanced' },
  { kernel: { centres: 5 } },
  { solver: 'gd', maxIterations: 2 },
  { derived: [{ kind: 'cross', columns: ['dose', 'arm'] }] },
])('an unadjusted odds ratio owes nothing to %j', (options) =>
  expectUnadjusted(onData(options).study, r.plain.unadjusted),
);

test('an unadjusted odds ratio is of the rows that the whole model used, and has its kind of interval', () => {
  const doseOf = (options) => slopesOf(onData(options).study.unadjusted[0])[0];
  expectNear(doseOf({ features: ['dose', 'bmi'] }).estimate, r.complete, 1e-7);
  expectNear(doseOf({ features: ['dose', 'arm'], intervals: 'profile' }).interval, r.profile, 1e-5);
});

test('filled cells are counted as missing, and are not summarised', () => {
  const { study } = onData({ features: ['bmi'], missing: 'fill' });
  expectNear(study.columns[0], r.filled, 1e-10);
});

test('rows that tie are shared among the deciles', () => {
  expectNear(judged(onData({ features: ['arm', 'smoker'], time: 'day' }).study.later), r.tied, 1e-4, 0.1);
});

test('the random folds are judged by their held-out predictions', () => {
  const trained = trainOn(fixture('report/data.csv'), { features: COLUMNS });
  const { scores, labels } = trained.predictions;
  const shareAbove = (cut, label) =>
    scores.filter((score, i) => labels[i] === label && score >= cut).length /
    labels.filter((own) => own === label).length;
  const { gains, calibration } = subjectOf(trained).study.heldOut;
  expectNear(gains[0].ks, Math.max(...scores.map((cut) => shareAbove(cut, 1) - shareAbove(cut, 0))), 1e-12);
  // On the training rows it would be exactly 1.
  expect(calibration[0].slope.estimate).toBeLessThan(0.99);
});

describe('the tables print them', () => {
  const subject = onData({ time: 'day' });
  const drifting = { ...subject, model: { ...subject.model, forward: { ...subject.model.forward, drift: true } } };
  const [{ calibration, gains }] = r.plain.later;
  const tenths = (share) => `${(100 * share).toFixed(1)}%`;

  test('odds ratios side by side, for one comparison', () => {
    const [{ estimate, standardError }] = r.plain.unadjusted;
    const [ratio, low, high] = [0, -1, 1].map((side) =>
      significant(Math.exp(10 * (estimate[0] + 1.959964 * side * standardError[0]))),
    );
    const rows = rowsOf(titled(subject, 'Unadjusted'));
    expect(rows.map(([name]) => name)).toEqual([
      'age, per 10',
      'dose, per 1',
      'arm',
      'b, vs a',
      'c, vs a',
      'smoker, 1 vs 0',
    ]);
    expect(rows[0][1]).toBe(`${ratio} (${low} to ${high})`);
    expect(rows[0][3].split(' ')[0]).toBe(significant(r.plain.adjusted[0] ** 10));
    expect([1, 3].map((at) => rows[3][at].split(' ')[0])).toEqual(
      [Math.exp(r.plain.unadjusted[2].estimate[0]), r.plain.adjusted[2]].map((value) => significant(value)),
    );
  });

  test('the columns by outcome', () => {
    const rows = rowsOf(titled(subject, 'The columns, by y'));
    expect(rows).toContainEqual([
      'b',
      ...r.plain.columns.armB.map(({ cases, share }) => `${cases} (${tenths(share)})`),
    ]);
    const means = rows[rows.findIndex(([name]) => name === 'dose') + 1]
      .slice(1)
      .map((cell) => cell.match(/[-\d.]+/g).map(Number));
    expectNear(
      means,
      r.plain.columns.dose.map(({ mean, deviation }) => [mean, deviation]),
      0.005,
      1,
    );
  });

  test('calibration with its interval, of the latest rows first where the data drift', () => {
    const { estimate, standardError } = calibration.slope;
    const [slope, low, high] = [0, -1, 1].map((side) => (estimate + 1.959964 * side * standardError).toFixed(2));
    const cellsOf = (own) => rowsOf(titled(own, 'Performance')).find(([name]) => name === 'Calibration slope');
    expect(cellsOf(subject)[2]).toBe(`${slope} (${low} to ${high})`);
    expect(cellsOf(drifting)[1]).toBe(cellsOf(subject)[2]);
  });

  test('gains and lift', () => {
    const figures = rowsOf(titled(drifting, 'by decile')).map((row) => row.slice(1).map(parseFloat));
    expectNear(
      figures.map(([rate, lift, gain, cumulative, ks]) => [rate / 100, lift, gain / 100, cumulative, ks]),
      r.deciles,
      0.00501,
      1,
    );
    expect(titled(drifting, 'by decile').notes.at(-1)).toContain(
      `at ${significant(gains.ks)}, after ${tenths(gains.ksDepth)}`,
    );
  });
});

test('a chosen unit holds for the unadjusted ratio, the adjusted one and the appendix', () => {
  const subject = { ...onData(), units: { rule: 'round', chosen: [{ column: 'age', size: 25 }] } };
  const ratioOf = ({ terms }) => significant(Math.exp(25 * terms.find(({ name }) => name === 'age').estimate));
  const lone = subject.study.unadjusted[subject.study.columns.findIndex(({ name }) => name === 'age')];
  const ageIn = (title) => rowsOf(titled(subject, title)).find(([name]) => name.startsWith('age'));
  const [name, unadjusted, , adjusted] = ageIn('Unadjusted');
  expect([name, unadjusted.split(' ')[0], adjusted.split(' ')[0]]).toEqual([
    'age, per 25',
    ratioOf(lone),
    ratioOf(subject.model),
  ]);
  expect(ageIn('Coefficients')).toContain('per 25');
});
