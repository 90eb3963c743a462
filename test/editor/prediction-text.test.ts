import { expect, test } from 'vitest';
import { predictRow } from '../../src/core/prediction/row';
import { chance, pushes, verdict } from '../../src/editor/prediction-text';
import { fixture, trainOn } from '../support/trained';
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

test('trials get a rate, and ordered classes are pushed up or down', () => {
  const trials = trainOn(fixture('collection/batches.csv'), { target: 'faulty', trials: 'made', features: ['heat'] });
  expect(verdict(trials.model, predictRow(trials.model, ['40']))).toMatch(/^Predicted faulty: [\d.]+% of the trials$/);
  const ordinal = ['low', 'middle', 'high'];
  const rows = Array.from({ length: 60 }, (_, x) => `${x},${ordinal[x % 5 ? Math.floor(x / 20) : x % 3]}\n`);
  const { model } = trainOn(`x,y\n${rows.join('')}`, { ordinal, features: ['x'] });
  const titles = ['0', '59'].map((x) => pushes(model, predictRow(model, [x]))[0].title);
  expect(titles).toEqual(['Towards lower classes', 'Towards higher classes']);
});
