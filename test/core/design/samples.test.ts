// Each sample shows what it is there to show. features.test.ts has XOR.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { guessTargets } from '../../../src/core/selection/guess-target';
import { tableOf } from '../../support/table';
import { fitOn } from '../../support/trained';

const sample = (name) => readFileSync(`media/samples/${name}.csv`);

test.each([
  ['churn', 'churned'],
  ['xor', 'label'],
  ['three-classes', 'commute'],
  ['collinear', 'sold_quickly'],
])('the target of %s is guessed', (name, target) => expect(guessTargets(tableOf(sample(name)))[0]).toBe(target));

test('churn has a good model and one finding of each common kind', () => {
  const { model, report } = fitOn(sample('churn'), { target: 'churned', folds: 5 });
  expect(model.validation.auc).toBeCloseTo(0.85, 1);
  expect(new Set(report.findings.map(({ code }) => code))).toEqual(
    new Set(['collinear', 'dropped-rows', 'non-linear', 'identifier']),
  );
});

test('collinear has two groups, a flipped sign and an exact sum', () => {
  const { groups, flipped, equations } = fitOn(sample('collinear'), { target: 'sold_quickly' }).report.collinearity;
  expect(groups.map(({ columns }) => columns.toSorted())).toEqual(
    expect.arrayContaining([
      ['floor_area_m2', 'heating_kwh', 'rooms'],
      ['house_age', 'roof_age'],
    ]),
  );
  expect(flipped.map(({ term }) => term)).toContain('rooms');
  expect(equations).toEqual(['total_fees = agent_fee + legal_fee']);
});
