import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { contributes } from '../../../package.json';
import { parseOptions } from '../../../src/core/options/parse';
import { INPUTS } from '../../../src/editor/chat/input';
import { resultText } from '../../../src/editor/chat/result-text';
import { explanationResult, predictionResult, trainingResult } from '../../../src/editor/chat/results';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

const tools = contributes.languageModelTools;
const parse = (text) => JSON.parse(text.split('\n')[1]);

test.each(Object.entries(INPUTS))('the manifest tells a language model of the input that %s takes', (name, schema) => {
  const { properties, required } = tools.find((tool) => tool.name === `logitLab_${name}`).inputSchema;
  const checked = z.toJSONSchema(schema);
  expect([Object.keys(properties), required]).toEqual([Object.keys(checked.properties), checked.required]);
  for (const [field, { type, maxItems }] of Object.entries(properties))
    expect([type, maxItems]).toEqual([checked.properties[field].type, checked.properties[field].maxItems]);
});

test('each option that the manifest offers is one', () => {
  const { properties } = tools.find(({ name }) => name === 'logitLab_train').inputSchema.properties.options;
  for (const [name, { type, enum: choices }] of Object.entries(properties))
    for (const value of choices ?? [type === 'array' ? ['a'] : 'a'])
      expect(parseOptions({ [name]: value })[name]).toEqual(value);
});

test('a long result is cut, says by how much, and is still JSON', () => {
  const text = resultText({
    terms: Array.from({ length: 5000 }, (_, at) => ({ at, name: '\u{E0041}😀'.repeat(500) })),
  });
  const { terms } = parse(text);
  expect(text.length).toBeLessThanOrEqual(8000);
  expect(text).not.toContain('\u{E0041}');
  expect(terms.length - 1 + terms.at(-1).notShown).toBe(5000);
});

const counts = customers().replace('churn', 'events,trials').replaceAll(/yes$/gm, '3,4').replaceAll(/no$/gm, '1,5');

test.each([
  ['softmax', customers(), { target: 'plan' }],
  ['ordinal', customers(), { target: 'plan', ordinal: ['basic', 'plus', 'pro'] }],
  ['trials', counts, { target: 'events', trials: 'trials' }],
  ['spline', customers(), { target: 'churn', derived: [{ kind: 'spline', column: 'months' }] }],
  [
    'formula',
    customers(),
    { target: 'churn', computed: [{ name: 'years', formula: 'months / 12' }], exclude: ['months'] },
  ],
])('a %s model is described, explained and asked', (_, text, options) => {
  const { result } = trainOn(text, options);
  const explained = result.model.recipe.inputs.find(({ name }) => /months|years/.test(name)).name;
  expect(parse(resultText(trainingResult(result))).coefficients.map(({ term }) => term)).toContain(explained);
  expect(explanationResult(result, [explained]).explained[0].sentences.join()).toContain(explained);
  const [young, old] = predictionResult(result, ['months'], [[1], [60]]).predictions.map((it) => it.probabilities);
  expect(young.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 12);
  expect(young).not.toEqual(old);
});
