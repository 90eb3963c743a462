// Judging a file whose rows were collected as the model's were.
import { describe, expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { csvOf } from '../../support/csv';
import { judgedBy } from '../../support/scoring';
import { expectNear, fitOn, fixture } from '../../support/trained';

const figures = ({ evaluation: { scores, confusion }, calibration: [{ intercept, slope }] }) => [
  scores.auc,
  ...scores.aucInterval,
  scores.logLoss,
  scores.brier,
  ...confusion.flat(),
  ...[intercept, slope].flatMap(({ estimate, standardError }) => [estimate, standardError]),
];
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const widthOf = ({ evaluation: { scores } }) => scores.aucInterval[1] - scores.aucInterval[0];

describe.each([
  ['trials', (events, trials) => trials],
  ['failures', (events, trials) => trials - events],
])('events with their %s', (option, other) => {
  const textOf = (rows) => `x,y,n\n${rows.map(([x, y, n]) => `${x},${y},${other(y, n)}\n`).join('')}`;
  const training = [
    [1, 1, 10],
    [2, 3, 12],
    [3, 6, 11],
    [4, 9, 10],
  ];
  const tested = [
    [1, 0, 7],
    [2, 4, 9],
    [3, 4, 10],
    [5, 6, 6],
  ];
  const expanded = (rows) =>
    `x,y\n${rows.flatMap(([x, y, n]) => Array.from({ length: n }, (_, trial) => `${x},${+(trial < y)}\n`)).join('')}`;
  const { model } = fitOn(textOf(training), { [option]: 'n' });

  test('are judged as the file with one row a trial', () => {
    const result = judgedBy(model, textOf(tested));
    expect(result).toMatchObject({ rows: 4, rowsScored: 4 });
    expectNear(figures(result), figures(judgedBy(fitOn(expanded(training)).model, expanded(tested))), 1e-8);
  });

  test('may be blank or none in some rows, which are counted', () => {
    const { rows, rowsScored, findings } = judgedBy(model, `${textOf(tested)}2,,5\n2,1,\n2,0,0\n`);
    expect([rows, rowsScored]).toEqual([7, 4]);
    expect(findings.slice(0, 2).map(({ message }) => message)).toEqual([
      '1 row was not judged, as y is blank.',
      '2 rows were not judged, as n is blank or gives no trial.',
    ]);
  });

  test('are refused where they cannot be counts, or lack their other column', () => {
    expect(() => judgedBy(model, textOf([[1, 5, 3]]))).toThrow(/on line 2/);
    expect(() => judgedBy(model, 'x,y\n1,2\n')).toThrow('has no column "n"');
  });

  test('are known as the training rows', () => {
    expect(codesOf(judgedBy(model, textOf(training.toReversed())))).toContain('training-file');
  });
});

const [TRAINING, TESTED] = ['train', 'test'].map((name) => fixture(`calibration/${name}.csv`));
const [HEADER, ...LINES] = TESTED.trim().split('\n');
const joined = (lines) => `${HEADER}\n${lines.join('\n')}\n`;

test('the scale of sampling weights changes nothing', () => {
  const { model } = fitOn(TRAINING, { features: ['x'], weights: 'count', weightKind: 'sampling' });
  const scaled = joined(
    LINES.map((line) =>
      line
        .split(',')
        .with(2, `${line.split(',')[2]}000`)
        .join(),
    ),
  );
  expectNear(figures(judgedBy(model, scaled)), figures(judgedBy(model, TESTED)), 1e-10);
});

describe('groups', () => {
  const { model } = fitOn(TRAINING, { features: ['x'], group: 'site' });

  test('make copies of a row worth no more than the row', () => {
    const copied = joined([...LINES, ...LINES, ...LINES]);
    expect(widthOf(judgedBy(model, copied))).toBeCloseTo(widthOf(judgedBy(model, TESTED)), 10);
  });

  test.each([TESTED.replace('site', 'other'), joined(LINES.slice(0, 10))])(
    'give no interval where they are not told',
    (text) => {
      const result = judgedBy(model, text);
      expect(result.evaluation.scores.aucInterval).toBeNull();
      expect(codesOf(result)).toContain('ungrouped');
    },
  );
});

describe('a model with a prevalence', () => {
  function withEvents(seed, share) {
    const next = random(seed);
    const normal = () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());
    let y = 0;
    return csvOf({ y: () => (y = +(next() < share)), x: () => y + normal() }, 8000);
  }
  const { model } = fitOn(withEvents(1, 0.5), { prevalence: 0.05 });

  test.each([
    [0.05, false],
    [0.5, true],
  ])('is calibrated on a file with a share of %d', (share, weighed) => {
    const text = withEvents(2, share);
    const result = judgedBy(model, text);
    const [others, events] = [/^0,/gm, /^1,/gm].map((start) => text.match(start)!.length);
    const [trainedOthers, trainedEvents] = model.target.counts;
    const odds = (events / others) * (weighed ? (0.05 / 0.95) * (trainedOthers / trainedEvents) : 1);
    expect(result.calibration[0].observed).toBeCloseTo(odds / (1 + odds), 10);
    expect(codesOf(result)).not.toContain('miscalibrated');
    expect(codesOf(result).includes('weights')).toBe(weighed);
  });

  test('is not, on a population with more events than it was told', () => {
    expect(codesOf(judgedBy(model, withEvents(2, 0.1)))).toContain('miscalibrated');
  });
});
