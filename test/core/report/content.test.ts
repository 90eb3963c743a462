// What a report says, and what it must not.
import { describe, expect, test } from 'vitest';
import { stepsInWords } from '../../../src/core/explain/steps';
import { improve } from '../../../src/core/improve';
import { random } from '../../../src/core/math/random';
import { parseOptions } from '../../../src/core/options/parse';
import { contentOf } from '../../../src/core/report/content';
import { writeReport, writeSummary } from '../../../src/core/report/write';
import { csvOf } from '../../support/csv';
import { searchedCase } from '../../support/pieces';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { trainOn } from '../../support/trained';
import { methodsOf, onData, rowsOf, subjectOf, titled } from './reports';

/** Each sentence is said of its own options, and not of a plain model. */
const SAID = [
  [
    { target: 'grade' },
    'The 3 classes of grade were modelled by multinomial logistic regression',
    'with g1 as the baseline',
  ],
  [{ target: 'grade', ordinal: ['g1', 'g2', 'g3'] }, '(g1 < g2 < g3) were modelled by proportional-odds'],
  [{ target: 'grade', positive: 'g3' }, 'grade = g3, rather than any other class'],
  [{ target: 'grade', excludeClasses: ['g2'] }, 'Rows of the class g2 were left out.'],
  [{ target: 'faulty', trials: 'made' }, 'counted in faulty, out of made trials, were modelled by binomial'],
  [{ penalty: 'firth' }, "Firth's penalised likelihood", 'profile-likelihood 95% confidence intervals'],
  [{ penalty: 'l1', lambda: 0.01 }, 'a lasso (L1) penalty on standardised terms (λ = 0.0100). A penalty shrinks'],
  [{ penalty: 'l2' }, 'a ridge (L2) penalty', 'the lowest cross-validated log loss', 'slightly optimistic'],
  [
    { penalty: 'elasticnet', lambda: '1se', nested: true },
    'L1 had a share of 0.5',
    'within one standard error',
    'chosen again within each fold',
  ],
  [
    { group: 'clinic' },
    'clustered by clinic (40 groups), and are sandwich estimates',
    'holding out whole groups of clinic',
  ],
  [{ time: 'day' }, 'the earliest 300 rows by day, and judged on the 100 from 301 on'],
  [{ weights: 'copies' }, 'as often as copies says (frequency weights)'],
  [{ weights: 'w' }, 'weighted by the sampling weights w', 'allow for the sampling weights w'],
  [{ prevalence: 0.1 }, 'to a population with 10% events'],
  [{ classWeights: 'balanced' }, 'so the probabilities are not calibrated'],
  [{ features: ['dose', 'bmi'] }, 'on 370 of the 400 rows', 'a complete-case analysis'],
  [{ features: ['dose', 'bmi'], missing: 'fill' }, "replaced by its column's median"],
  [{ where: 'age >= 40' }, 'Only the rows where age >= 40 were eligible.'],
  [
    { computed: [{ name: 'load', formula: 'dose / age' }], features: ['load'] },
    'One column was computed: load = dose / age.',
  ],
  [
    {
      derived: [
        { kind: 'spline', column: 'age' },
        { kind: 'cross', columns: ['dose', 'arm'] },
      ],
    },
    'a natural cubic spline of age',
    'the interaction of dose and arm',
  ],
  [{ kernel: { centres: 5 } }, 'a Gaussian kernel of'],
  [{ folds: 0 }, 'was not validated'],
  [{ solver: 'gd', maxIterations: 2 }, 'had not converged after 2 iterations'],
];

const plain = methodsOf(onData());

test('the methods of a plain model', () => {
  expect(plain).toMatch(
    /^The probability that y = 1, rather than 0, was modelled by logistic regression from 4 columns, on the 400 rows of data.csv. The 6 coefficients were estimated by maximum likelihood. Odds ratios are given with Wald 95%/,
  );
  expect(plain).toContain('by 5-fold cross-validation, stratified by the outcome (seed 1)');
});

test.each(SAID)('the methods tell of %j', (options, ...sentences) => {
  const subject = onData(options);
  for (const sentence of sentences) {
    expect(methodsOf(subject)).toContain(sentence);
    expect(plain).not.toContain(sentence);
  }
  for (const own of [subject, { model: subject.model }])
    expect(writeReport('html', own)).not.toMatch(/NaN|undefined|null|Infinity/);
});

test('each row that is left out is counted once, under its reason', () => {
  const text = csvOf(
    {
      x: (row) => (row % 10 === 3 ? '' : row % 7),
      z: (row) => row,
      y: (row) => (row % 10 === 4 ? '' : +(row % 3 === 0)),
    },
    100,
  );
  const rows = rowsOf(titled(subjectOf(trainOn(text, { features: ['x'], where: 'z >= 20' })), 'Rows used'));
  expect(rows.slice(0, 6).map((row) => row.slice(0, 2))).toEqual([
    ['Rows read', '100'],
    ['Rows left out', '36'],
    ['Did not pass the row filter', '20'],
    ['No value of y', '8'],
    ['A missing cell', '8'],
    ['Rows used', '64'],
  ]);
});

test('a term that the lasso shrank to zero keeps its unadjusted odds ratio, and what that compares', () => {
  const [name, unadjusted, , adjusted] = rowsOf(titled(onData({ penalty: 'l1', lambda: 0.5 }), 'Unadjusted'))[0];
  expect([name, adjusted]).toEqual(['age, per 10', '1.00']);
  expect(unadjusted).toBe(rowsOf(titled(onData(), 'Unadjusted'))[0][1]);
});

test('a filled column that a search gave a curve lists its missing cells once', () => {
  const { text, options } = searchedCase(600, { ramps: 100, rules: 0 });
  const names = rowsOf(titled(subjectOf(trainOn(text, { ...options, lambda: 0.1, folds: 0 })), 'Unadjusted')).map(
    ([name]) => name.split(',')[0],
  );
  expect(names.slice(names.indexOf('x0'), names.indexOf('x0') + 4)).toEqual([
    'x0',
    'missing',
    'as a straight line',
    expect.stringMatching(/^[xc]\d/),
  ]);
});

test('levels are called pooled only where several share the reference, and "the others" are explained', () => {
  const text = csvOf(
    { few: (row) => 'abc'[row % 3], many: (row) => 'abcde'[row % 5], y: (row) => +(row % 7 < 3) },
    200,
  );
  const columns = ['few', 'many'];
  const subject = subjectOf(
    trainOn(text, {
      folds: 0,
      derived: columns.map((column) => ({ kind: 'levels', column, levels: ['a', 'b'], searched: true })),
      search: { steps: columns.map((column) => ({ kind: 'levels', columns: [column] })), dropped: [] },
    }),
  );
  expect(methodsOf(subject)).toContain('pooled levels for 1 column.');
  expect(rowsOf(titled(subject, 'What the search changed'))).toEqual([['2 levels of many set apart from the rest']]);
  expect(stepsInWords(subject.model).map((step) => step.columns)).toEqual([['many']]);
  expect(JSON.stringify(titled(subject, 'Coefficients').rows)).toMatch(/^(?=.*vs c)(?=.*vs the others)/);
  for (const title of ['Unadjusted', 'Adjusted odds', 'Coefficients'])
    expect(titled(subject, title).notes.join(' ')).toContain('"The others" are only those levels');
});

test("a column that separates the classes alone gets Firth's odds ratio, and the report says so", () => {
  const text = csvOf(
    { x: (row) => row % 7, mark: (row) => +(row % 10 === 0), y: (row) => +(row % 10 === 0 || row % 3 === 0) },
    100,
  );
  const subject = subjectOf(trainOn(text));
  expect(subject.study.unadjusted.map(({ method }) => method)).toEqual(['ml', 'firth']);
  expect(titled(subject, 'Unadjusted').notes.join(' ')).toContain("ratios of mark are by Firth's method");
  expect(methodsOf(subject)).toContain('Since the classes were separated');
});

describe('a report holds no data rows', () => {
  const next = random(3);
  const signal = Array.from({ length: 200 }, () => next());
  const text = csvOf(
    {
      person: (row) => `secret-${row}`,
      town: (row) =>
        row === 0 ? 'A-secret-town' : row === 9 ? 'secret-village' : row === 11 ? 'NORTH' : ['north', 'south'][row % 2],
      score: (row) => (row === 5 ? 'secret-word' : signal[row].toFixed(3)),
      age: (row) => (row === 7 ? 98_765 : 20 + Math.round(50 * signal[row] * next())),
      y: (row) => +(row !== 7 && next() < signal[row]),
    },
    200,
  );
  const SECRETS = /secret|98,?765|NORTH/;

  test.each([
    {},
    { include: ['person'] },
    { include: ['person'], penalty: 'l1', lambda: 0.001, missing: 'fill' },
    { excludeRows: [{ column: 'age', value: 98_765 }] },
    { derived: [{ kind: 'bins', column: 'age', edges: [0, 30] }] },
    { derived: [{ kind: 'cross', columns: ['score', 'town'] }] },
    { derived: [{ kind: 'rules', rules: [[{ column: 'town', levels: ['secret-village'] }]] }] },
  ])('with %j', (options) => {
    const subject = subjectOf(trainOn(text, { intervals: 'wald', folds: 0, ...options }));
    expect(JSON.stringify(subject.report.findings)).toMatch(SECRETS);
    expect(writeReport('html', subject).match(SECRETS)).toBeNull();
    expect(writeSummary({ model: subject.model }).match(SECRETS)).toBeNull();
    expect(rowsOf(titled(subject, 'The columns, by')).map(([name]) => name)).toEqual(
      expect.arrayContaining(['north', 'south', '2 other levels']),
    );
    expect(titled(subject, 'Coefficients').rows.length).toBeLessThan(20);
  });

  test('a class of very few rows is not summarised', () => {
    const few = csvOf(
      { x: (row) => row % 9, kind: (row) => 'ab'[row % 2], y: (row) => +(row === 4 || row === 13) },
      60,
    );
    const rows = rowsOf(titled(subjectOf(trainOn(few)), 'The columns, by')).filter((row) => row[1]);
    expect(rows.map((row) => row[3])).toEqual(['–', '–', '–', '–']);
  });
});

describe('a large model gives a short report', () => {
  const lengths = (subject) => contentOf(subject).map(({ rows }) => rows?.length ?? 0);

  test('of 2,500 columns', () => {
    const next = random(1);
    const columns = Object.fromEntries(
      Array.from({ length: 2500 }, (_, at) => [`x${at}`, (row) => (next() + (at === 1234 ? row % 2 : 0)).toFixed(2)]),
    );
    const subject = subjectOf(
      trainOn(csvOf({ ...columns, y: (row) => row % 2 }, 40), { lambda: 1, penalty: 'l2', folds: 0 }),
    );
    expect(Math.max(...lengths(subject))).toBeLessThanOrEqual(120);
    const { rows, notes } = titled(subject, 'Unadjusted');
    expect(rows[0].cells[0]).toBe('x1234');
    expect(rows.filter(({ cells }) => !cells[1])).toEqual([]);
    expect(notes.join(' ')).toContain('Of 2,500 columns');
  });

  test('of hundreds of searched terms, whose curves stay folded', () => {
    const { text, options } = searchedCase(600, { ramps: 100, rules: 150 });
    const subject = subjectOf(trainOn(text, { ...options, lambda: 0.1, folds: 0 }));
    const rows = rowsOf(titled(subject, 'Unadjusted'));
    expect(rows.length).toBeLessThan(150);
    expect(rows.find(([name]) => name.includes('curve')).at(-1)).toMatch(/^from /);
  });
});

test('the report of a model that Improve searched says so, and lists its steps', () => {
  const next = random(2);
  const xs = Array.from({ length: 600 }, () => 4 * next() - 2);
  const text = csvOf(
    {
      x: (row) => xs[row].toFixed(2),
      z: () => next().toFixed(2),
      y: (row) => +(next() < (Math.abs(xs[row]) < 1 ? 0.85 : 0.15)),
    },
    600,
  );
  const options = { target: 'y' };
  const subject = subjectOf(
    improve(team, tableOf(text, options), parseOptions(options), { name: 'data.csv', hash: '' }),
  );
  expect(methodsOf(subject)).toMatch(
    /chosen by an automatic search.*ridge.*p-values would not hold.*The whole search was repeated/,
  );
  expect(titled(subject, 'What the search changed').rows.length).toBeGreaterThan(0);
  expect(titled(subject, 'Unadjusted').header).toEqual(['Column', 'Odds ratio (95% CI)', 'p', 'Odds ratio']);
});
