import { expect, test } from 'vitest';
import { withThreshold } from '../../../src/core/results/threshold';
import { customers } from '../../editor/customers';
import { trainOn } from '../../support/trained';

test.each([0, 0.2, 0.123456, 0.9, 1])('moving the threshold to %d equals training with it', (wanted) => {
  const moved = withThreshold(trainOn(customers(), { target: 'churn' }), wanted);
  const { threshold } = moved.model.options;
  const trained = trainOn(customers(), { target: 'churn', threshold });
  expect(threshold).toBeCloseTo(wanted, 2);
  expect(moved.model).toEqual(trained.model);
  expect(moved.report.evaluation!.confusion).toEqual(trained.report.evaluation!.confusion);
});

test('without validation the threshold is taken as it is, and three classes have none', () => {
  const unvalidated = trainOn(customers(), { target: 'churn', folds: 0 });
  expect(withThreshold(unvalidated, 0.123456).model.options.threshold).toBe(0.123456);
  const softmax = trainOn(customers(), { target: 'plan' });
  expect(withThreshold(softmax, 0.2)).toBe(softmax);
});

test('the forward accuracy follows the threshold', () => {
  const options = { target: 'churn', time: 'months' };
  const before = trainOn(customers(), options);
  const { forward } = withThreshold(before, 0.1).model;
  expect(forward!.accuracy).not.toBe(before.model.forward!.accuracy);
  expect(forward).toEqual(trainOn(customers(), { ...options, threshold: 0.1 }).model.forward);
});

test('the finding that asks for a threshold is gone while there is one', () => {
  const rare = trainOn(customers(), { target: 'churn', prevalence: 0.05 });
  const asks = ({ report }) => report.findings.filter(({ code }) => code === 'imbalance').length;
  const moved = withThreshold(withThreshold(rare, 0.05), 0.1);
  expect([rare, moved, withThreshold(moved, 0.5)].map(asks)).toEqual([1, 0, 1]);
});
