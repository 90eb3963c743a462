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
