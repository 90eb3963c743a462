// A file to score that writes its cells otherwise than the training file did.
import { describe, expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { judge } from '../../../src/core/prediction/judge';
import { outcomeInputs } from '../../../src/core/prediction/outcomes';
import { predictRow } from '../../../src/core/prediction/row';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { scoredBy } from '../../support/scoring';
import { respelledCase, RESPELLINGS } from '../../support/respellings';
import { readingOf } from '../../support/table';
import { team } from '../../support/team';
import { fitOn } from '../../support/trained';

describe.each(Object.keys(RESPELLINGS))('%s', (name) => {
  const { model, plain, respelled, fileOf } = respelledCase(name);
  const saved = parseModel(formatModel(model));

  test('are scored as the cells that they stand for', () => {
    const expected = [...scoredBy(model, fileOf(plain)).scores];
    expect(expected.filter(Number.isFinite).length).toBeGreaterThan(0);
    expect([...scoredBy(saved, fileOf(respelled)).scores]).toEqual(expected);
  });

  test.skipIf(RESPELLINGS[name].needsColumn)('and so are typed values', () => {
    const probabilities = (cells) => cells.map((cell) => predictRow(saved, [cell]).probability);
    expect(probabilities(respelled)).toEqual(probabilities(plain));
  });
});

test('a model of percentages takes small percentages as they are, and says so of a typed one', () => {
  const { model, fileOf } = respelledCase('fractions for percentages');
  expect([...scoredBy(model, fileOf(['0.5', '30'])).scores]).toEqual([
    ...scoredBy(model, fileOf(['0.5%', '30%'])).scores,
  ]);
  expect(predictRow(model, ['0.5']).notes[0]).toContain('read as 0.5%');
});

test('a model that does not record its scale reads percentages as the first release did', () => {
  const { model, fileOf } = respelledCase('percentages for fractions');
  delete model.recipe.inputs[0].percent;
  expect([...scoredBy(model, fileOf(['0.5%'])).scores]).toEqual([...scoredBy(model, fileOf(['0.5'])).scores]);
});

test('only a model that the first release would misread has version 2', () => {
  const versionOf = (name) => JSON.parse(formatModel(respelledCase(name).model)).version;
  expect(['codes among numbers', 'a unit', 'percentages for fractions', 'digits for booleans'].map(versionOf)).toEqual([
    2, 2, 2, 1,
  ]);
});

test('a model that has seen negative numbers reads a minus at the end', () => {
  const { model, fileOf } = respelledCase('numbers kept as text for Excel');
  expect([...scoredBy(model, fileOf(['2.5-'])).scores]).toEqual([...scoredBy(model, fileOf(['-2.5'])).scores]);
});

test('an unticked box is no filled cell', () => {
  const { model, fileOf } = respelledCase('a box');
  expect(scoredBy(model, fileOf(['', 'Radio'])).findings).toEqual([]);
});

test.each([
  [['no', 'yes', '-99'], ['0', 'TRUE', '-99'], {}],
  [['="0"', '="1"'], ['0', '1'], { positive: '="0"' }],
  [['0', '1', '999'], ['N', 'Y', '999.0'], {}],
  [['no', 'yes', '.', 'maybe'], ['no', 'Y', '.', 'maybe'], { positive: 'y' }],
])('a test file may write the target %j as %j', (labels, others, options) => {
  function fileOf(written) {
    const next = random(5);
    return `x,y\n${Array.from({ length: 90 }, () => `${(9 * next()).toFixed(1)},${written[Math.floor(next() * written.length)]}\n`).join('')}`;
  }
  const model = parseModel(formatModel(fitOn(fileOf(labels), options).model));
  const inputs = [...model.recipe.inputs, ...outcomeInputs(model)];
  const judged = (written) =>
    judge(team, model, readingOf(fileOf(written), {}, { inputs }).table, { name: 'new', hash: '' });
  expect(judged(others).rowsScored).toBe(model.data.rowsUsed);
  expect(judged(others).evaluation).toEqual(judged(labels).evaluation);
});
