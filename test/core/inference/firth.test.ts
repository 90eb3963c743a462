import { expect, test } from 'vitest';
import { expectNear, fixture, trainOn } from '../../support/trained';

const expected = JSON.parse(fixture('firth/expected.json'));

function slopesOf(name, options = {}) {
  const { model } = trainOn(fixture(`firth/${name}.csv`), { penalty: 'firth', folds: 0, ...options });
  expect(model).toMatchObject({ converged: true, intervals: 'profile' });
  return (field) => model.terms.slice(1).map((term) => term[field]);
}

test.each(['steeper', 'turned', 'two-optima', 'far-out'])(
  'an interval ends where no optimum is within the limit any more, on the table %s',
  (name) => expectNear(slopesOf(name)('interval'), expected[name].interval, 1e-4, 1),
);

test('a p-value compares with the best fit without the term', () => {
  expectNear(slopesOf('better-null')('pValue'), expected['better-null'].pValue, 1e-4);
});

test('intervals that were asked for are the same as those that come unasked', () => {
  expect(slopesOf('turned', { intervals: 'profile' })('interval')).toEqual(slopesOf('turned')('interval'));
});

test.each(['auto', 'newton'])('the estimate is the best optimum and not the nearest, with the solver %s', (solver) => {
  const slopes = slopesOf('better-optimum', { solver });
  for (const field of ['estimate', 'interval', 'pValue'])
    expectNear(slopes(field), expected['better-optimum'][field], 1e-4, 1);
});

test('the best optimum is found where it rests on one column that separates the classes', () => {
  const { model } = trainOn(fixture('firth/uses-one-column.csv'), { folds: 0, intervals: 'wald' });
  const slopes = model.terms.slice(1).map(({ estimate }) => estimate);
  expectNear(slopes, expected['uses-one-column'].estimate, 1e-4, 1);
});
