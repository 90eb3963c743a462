import { expect, test } from 'vitest';
import { predictRow } from '../../src/core/prediction/row';
import { chance, pushes } from '../../src/editor/prediction-text';
import { trainOn } from '../support/trained';
import { customers } from './customers';

test.each([
  ['yes', customers()],
  ['churn = 1', customers().replaceAll(/,yes$/gm, ',1').replaceAll(/,no$/gm, ',0')],
])('a prediction speaks of %s', (name, text) => {
  const { model } = trainOn(text, { target: 'churn', features: ['months'] });
  const prediction = predictRow(model, ['1']);
  expect(chance(model, prediction)).toContain(`Probability of ${name}: `);
  expect(pushes(model, prediction)[0].title).toBe(`Towards ${name}`);
});
