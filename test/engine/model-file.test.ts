import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { thresholdFor } from '../../src/core/options/in-effect';
import { predictRow } from '../../src/core/prediction/row';
import { Refusal } from '../../src/core/results/finding';
import { classFinder } from '../../src/core/selection/classes';
import { formatModel, modelJsonSchema, parseModel, writeModel } from '../../src/engine/model-file';
import { predict } from '../../src/engine/scoring/apply-model';
import { scratch } from '../support/cli';
import { csvOf } from '../support/csv';
import { fuzzRuns } from '../support/fuzz';
import { cellsOf, sourceOf, tableOf } from '../support/table';
import { team } from '../support/team';
import { expectNear, fixture, trainOn } from '../support/trained';

const file = scratch();
const kept = readdirSync('test/fixtures/models', { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('.logit.json'),
);
const texts = kept.map((path) => fixture(`models/${path}`));
const scoredOf = (path) => fixture(`models/${path.replace('.logit.json', '.scored.csv')}`);
const plain = fixture('models/version-1/plain.logit.json');

test.each(kept)('%s still opens, and predicts as it did', (path) => {
  const model = parseModel(fixture(`models/${path}`));
  const { rows } = predict(team, { model, source: sourceOf(scoredOf(path)), file: {} });
  const cells = cellsOf(tableOf(scoredOf(path), { categorical: ['predicted'] }));
  const columns = [...cells].filter(([name]) => name.startsWith('probability')).map(([, values]) => values);
  expect(rows.map(({ label }) => label)).toEqual(cells.get('predicted'));
  expectNear(
    rows.map((row) => row.probabilities ?? row.probability),
    rows.map((_, row) => columns.map((values) => values[row])),
    1e-9,
  );
});

describe('a saved model', () => {
  const data = fixture('made/awkward-column-names/train.csv');
  const { model } = trainOn(data, { target: 'in use?', derived: [{ kind: 'spline', column: '__proto__' }] });

  test('is the live one, and predicts exactly the same', async () => {
    await writeModel(file('a.logit.json'), model);
    const saved = parseModel(readFileSync(file('a.logit.json'), 'utf8'));
    expect(saved).toEqual(model);
    const [before, after] = [model, saved].map((used) =>
      predict(team, { model: used, source: sourceOf(data), file: {} }),
    );
    expect(after).toEqual(before);
  });

  test('has one term on a line', () => {
    const lines = formatModel(model)
      .split('\n')
      .filter((line) => line.includes('"estimate"'));
    expect(lines.map((line) => JSON.parse(line.replace(/,$/, '')))).toEqual(model.terms);
  });

  test('opens after an editor has added a byte-order mark, CRLF and a schema', () => {
    expect(parseModel(`\uFEFF${formatModel(model).replace('{', '{"$schema": "x",').replaceAll('\n', '\r\n')}`)).toEqual(
      model,
    );
  });

  test('that cannot be written is a refusal', async () => {
    await expect(writeModel(`${file('plain', '')}/a.logit.json`, model)).rejects.toThrow(/Cannot write /);
  });
});

test('the JSON schema describes the format', () => {
  expect(modelJsonSchema()).toMatchObject({
    properties: { format: { const: 'logit-lab-model' }, terms: { type: 'array' } },
  });
});

function changed(change, text = plain) {
  const model = JSON.parse(text);
  change(model);
  return JSON.stringify(model);
}

test.each([
  ['a new option', { strata: 'region' }],
  ['a new value of an option', { penalty: 'adaptive' }],
  ['a new kind of derived feature', { derived: [{ kind: 'ramp', column: 'age' }] }],
])('%s is set aside, and saved again', (_, newer) => {
  const model = parseModel(changed((model) => Object.assign(model.options, newer)));
  expect(model).toEqual({ ...parseModel(plain), unknownOptions: Object.entries(newer) });
  expect(JSON.parse(formatModel(model)).options).toMatchObject(newer);
});

test("a saved threshold is tied to the model's own event", () => {
  const { options, target } = parseModel(changed((model) => (model.options.threshold = 0.3)));
  expect(thresholdFor(options, target)).toBe(0.3);
  expect(thresholdFor(options, { classes: target.classes.toReversed() })).toBe(0.5);
});

describe('a label that training never saw', () => {
  const savedWith = (labels, options) => {
    const data = csvOf({ x: (i) => (i * 7) % 11, y: (i) => labels[i % labels.length] }, 60);
    return formatModel(trainOn(data, { folds: 0, ...options }).model);
  };
  const classOfUnseen = (text) => classFinder(parseModel(text))('unsure');
  const asFirstStored = (text) => changed((model) => delete model.target.pooled, text);

  test('is no class where "not spam" is a real label', () => {
    expect(classOfUnseen(savedWith(['spam', 'not spam'], { positive: 'spam' }))).toBe(-1);
  });

  test.each([
    [['spam', 'ham', 'news'], { positive: 'spam' }, 0],
    [['spam', 'ham'], { positive: 'spam' }, -1],
    [['spam', 'not spam', 'not spam'], {}, -1],
  ])('with %j and %j has class %i, also in a file that does not record pooling', (labels, options, position) => {
    const text = savedWith(labels, options);
    expect([text, asFirstStored(text)].map(classOfUnseen)).toEqual([position, position]);
  });
});

describe('is refused', () => {
  test.each([
    ['an empty file', '', /empty/],
    ['a CSV file', 'a,b\n1,2\n', /not a Logit Lab model/],
    ['other JSON', '{"name": "x"}', /not a Logit Lab model/],
    ['half a file', plain.slice(0, 900), /damaged.*not valid JSON/],
    ['a newer version', '{"format": "logit-lab-model", "version": 3}', /version 3.*newer/],
    ['a missing estimate', changed((model) => (model.terms[2].estimate = null)), /damaged.*terms\[2\]\.estimate/],
    ['a term that the recipe lacks', changed((model) => (model.terms.at(-1).index = 999)), /damaged.*recipe/],
    ['levels in another order', changed((model) => model.recipe.inputs[1].levels.reverse()), /damaged.*recipe/],
    ['a missing input', changed((model) => model.recipe.inputs.shift()), /damaged.*age/],
    ['an impossible threshold', changed((model) => (model.options.threshold = 3)), /damaged.*options\.threshold/],
    ['an unknown step of the recipe', changed((model) => (model.recipe.computed = [])), /recipe\.computed.*newer/],
    ['an unknown field of an input', changed((model) => (model.recipe.inputs[0].codes = [9])), /codes.*newer/],
    ['an unknown field of the target', changed((model) => (model.target.ordered = true)), /target\.ordered.*newer/],
    ['a short covariance', changed((model) => model.covariance.pop()), /damaged.*covariance/],
  ])('%s', (_, text, message) => {
    expect(() => parseModel(text)).toThrow(Refusal);
    expect(() => parseModel(text)).toThrow(message);
  });
});

test('any damage gives a refusal, or a model that predicts', () => {
  const value = fc.oneof(
    fc.constantFrom(undefined, null, 0, -1, 1, 2, 1e308, 1e9, '', 'age', 'region', [], {}),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const damage = fc.record({
    path: fc.array(fc.nat(999), { minLength: 1, maxLength: 6 }),
    inRecipe: fc.boolean(),
    value,
  });
  const property = fc.property(
    fc.nat(kept.length - 1),
    fc.array(damage, { minLength: 1, maxLength: 2 }),
    (which, damages) => {
      const json = JSON.parse(texts[which]);
      for (const { path, inRecipe, value } of damages) {
        let [holder, key] = [json, 'recipe'];
        if (!inRecipe) key = Object.keys(json)[path[0] % Object.keys(json).length];
        for (const step of path) {
          const keys = typeof holder[key] === 'object' ? Object.keys(holder[key] ?? {}) : [];
          if (keys.length > 0) [holder, key] = [holder[key], keys[step % keys.length]];
        }
        if (value === undefined && Array.isArray(holder)) holder.splice(Number(key), 1);
        else holder[key] = structuredClone(value);
      }
      try {
        const model = parseModel(JSON.stringify(json));
        const { rows } = predict(team, { model, source: sourceOf(scoredOf(kept[which])), file: {} });
        const typical = predictRow(
          model,
          model.recipe.inputs.map((input) => String(input.typical)),
        );
        for (const { probability } of [...rows, typical])
          expect(probability === null || (probability >= 0 && probability <= 1)).toBe(true);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    },
  );
  fc.assert(property, fuzzRuns(1500));
});
