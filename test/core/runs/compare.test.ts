import { expect, test } from 'vitest';
import { compareRuns } from '../../../src/core/runs/compare';
import { fixture, trainOn } from '../../support/trained';
import expected from '../../fixtures/compare/expected.json';

const DATA = fixture('compare/data.csv');

function compare(first, second, [firstData, secondData] = [DATA, DATA]) {
  const run = (id, text, options) => {
    const { model, report } = trainOn(text, options);
    return { row: { id } as never, model: { ...model, data: { ...model.data, hash: text } }, report };
  };
  return compareRuns([run('first', firstData, first), run('second', secondData, second)]);
}

const derived = (feature) => ({ derived: [feature] });
const made = (formula, exclude = []) => ({ computed: [{ name: 'made', formula }], exclude });

test.each([
  ['site', { exclude: ['site'] }, {}],
  ['site', { exclude: ['site'] }, { references: [{ column: 'site', level: 'c' }] }],
  ['polynomial', {}, derived({ kind: 'polynomial', column: 'age', degree: 3 })],
  ['cross', {}, derived({ kind: 'cross', columns: ['dose', 'site'] })],
])("the likelihood-ratio test of %s equals R's anova", (name, smaller, larger) => {
  const { tests, notices } = compare(larger, smaller);
  const { chiSquared, degreesOfFreedom, pValue } = expected[name];
  const figures = { chiSquared: expect.closeTo(chiSquared, 6), degreesOfFreedom, pValue: expect.closeTo(pValue, 6) };
  expect(tests).toEqual([{ smaller: 'second', larger: 'first', ...figures }]);
  expect(notices).toEqual([]);
});

test.each([
  ['neither holds the other', { exclude: ['site'] }, { exclude: ['age'] }],
  ['a logarithm replaces a column', { exclude: ['site'] }, derived({ kind: 'log', column: 'dose' })],
  ['bins replace a column', {}, derived({ kind: 'bins', column: 'age' })],
  [
    'splines have other knots',
    derived({ kind: 'spline', column: 'age', degreesOfFreedom: 3 }),
    derived({ kind: 'spline', column: 'age', degreesOfFreedom: 4 }),
  ],
  ['a formula of the same name was edited', made('age * dose', ['site']), made('age / dose')],
  ['one is penalised', { exclude: ['site'] }, { penalty: 'l2', lambda: 0.01 }],
  ['classes are weighted', { exclude: ['site'], classWeights: 'balanced' }, { classWeights: 'balanced' }],
  ['one did not converge', { exclude: ['site'] }, { solver: 'gd', maxIterations: 2 }],
])('there is no test when %s', (_, first, second) => {
  expect(compare(first, second).tests).toEqual([]);
});

test('runs with the same formula have a test', () => {
  expect(compare(made('age * dose', ['site']), made('age * dose')).tests).toMatchObject([{ degreesOfFreedom: 2 }]);
});

test('there is no test when only one run fills a code as missing, though its fill is the same', () => {
  const { model, report } = trainOn(DATA, { missing: 'fill' });
  const [age, ...others] = model.recipe.inputs;
  const coded = { ...model, recipe: { ...model.recipe, inputs: [{ ...age, missingCodes: ['34'] }, ...others] } };
  const smaller = { ...trainOn(DATA, { missing: 'fill', exclude: ['site'] }), row: { id: 'smaller' } as never };
  const testsWith = (larger) => compareRuns([smaller, { model: larger, report, row: { id: 'larger' } as never }]).tests;
  expect([testsWith(model).length, testsWith(coded).length]).toEqual([1, 0]);
});

test('runs on different rows get a notice and no test', () => {
  const gap = DATA.replace(/,a,/, ',,');
  const { tests, notices } = compare({ exclude: ['site'] }, {}, [gap, gap]);
  expect([tests, notices]).toEqual([[], [expect.stringContaining('different rows')]]);
});

test('an edited predictor gets a notice and no test, though the rows and labels are the same', () => {
  const { tests, notices } = compare({ exclude: ['site'] }, {}, [DATA, DATA.replace(/\n\d+/, '\n99')]);
  expect([tests, notices]).toEqual([[], [expect.stringContaining('edited')]]);
});

test('other folds get a notice, and a term that a run lacks has no estimate', () => {
  const { terms, notices } = compare({ exclude: ['age'], seed: 2 }, {});
  expect(notices).toEqual([expect.stringContaining('different folds')]);
  expect(terms.find(({ name }) => name === 'age')!.estimates).toEqual([null, expect.any(Number)]);
});

test('coefficients against different references get a notice, and rows of their own', () => {
  const { terms, notices } = compare({}, { references: [{ column: 'site', level: 'c' }] });
  expect(notices).toEqual([expect.stringContaining('different reference levels of site')]);
  expect(terms.filter(({ name }) => name === 'site=b')).toEqual([
    { name: 'site=b', reference: 'a', estimates: [expect.any(Number), null] },
    { name: 'site=b', reference: 'c', estimates: [null, expect.any(Number)] },
  ]);
});

test('each run says how its fit ended, and at which rate if its solver took one', () => {
  const ends = (first, second) => compare(first, second).runs.map((run) => [run.outcome, run.learningRate]);
  expect(ends({ solver: 'gd', learningRate: 1e6 }, { solver: 'gd', maxIterations: 2 })).toEqual([
    ['diverged', 1e6],
    ['stopped', null],
  ]);
  expect(ends({}, { solver: 'newton', learningRate: 3 })).toEqual([
    ['converged', null],
    ['converged', null],
  ]);
});

test('accuracies at different thresholds get a notice', () => {
  expect(compare({ threshold: 0.3 }, {}).notices).toEqual([expect.stringContaining('threshold')]);
});
