import { describe, expect, test } from 'vitest';
import { explainColumn, explainTerm } from '../../../src/core/explain/explain';
import { predictRow } from '../../../src/core/prediction/row';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { trained } from '../analyses/data';
import { csvOf } from '../../support/csv';
import { scoredBy } from '../../support/scoring';
import { expectNear, fixture } from '../../support/trained';

const DATA = fixture('missing/data.csv');
const expected = JSON.parse(fixture('missing/expected.json'));
const namesOf = ({ terms }) => terms.map(({ name }) => name);

describe('a term for having been missing', () => {
  const { model, report, ask } = trained({ missing: 'fill', features: ['age', 'dose'], folds: 5 }, DATA);

  test('is fitted as R fits it', () => {
    expect(namesOf(model)).toEqual(['(Intercept)', 'age', 'dose', 'missing(age)', 'missing(dose)']);
    for (const field of ['estimate', 'standardError']) {
      expectNear(
        model.terms.map((term) => term[field]),
        expected[field],
        1e-7,
      );
    }
    expect(report.findings.find(({ code }) => code === 'filled')?.message).toContain('missing(age)');
  });

  test('predicts after it is saved', () => {
    const saved = parseModel(formatModel(model));
    expect(saved.version).toBe(2);
    expectNear(scoredBy(saved, DATA).scores.subarray(0, 40), expected.fitted, 1e-7, 1);
  });

  test('leaves with its column in a test of that column', () => {
    const tests = ask('columnTests');
    expect(tests.map(({ degreesOfFreedom }) => degreesOfFreedom)).toEqual([2, 2]);
    expectNear(
      tests.map(({ chiSquared }) => chiSquared),
      expected.columnTests,
      1e-7,
    );
  });

  test('has a marginal effect of its own', () => {
    const effects = ask('marginalEffects');
    expect(effects.map(({ name }) => name)).toEqual(['age', 'missing(age)', 'dose', 'missing(dose)']);
    expectNear([effects[0].effect, effects[1].effect], expected.ageEffects, 1e-6);
  });

  test('is explained against the value that fills it', () => {
    const [slope, blank] = [1, 3].map((term) => explainTerm(model, model.terms[term])[0]);
    expect(blank).toMatch(
      /^For a missing age rather than \d+, the value that fills it, the odds that y = 1 are [\d.]+ times/,
    );
    expect(slope).not.toContain('missing');
    expect(explainColumn(model, 'age').join(' ')).toContain(blank);
    expect(explainTerm(model, model.terms[0])[0]).toMatch(/^With every number at 0/);
  });

  test('tells a typed blank from the median', () => {
    const [blank, median] = ['', String(model.recipe.inputs[0].fill)].map((age) => predictRow(model, [age, '1']));
    const [a, b] = [blank, median].map(({ probabilities: [no, yes] }) => Math.log(yes / no));
    expect(a - b).toBeCloseTo(expected.estimate[3], 6);
    expect(blank.contributions[0]).toMatchObject({ name: 'age', value: '(missing)' });
  });
});

test('the boundary holds other columns at their typical values, and not as missing', () => {
  const { model, ask } = trained({ missing: 'fill', features: ['age', 'dose', 'pulse'] }, DATA);
  const { x, y, probabilities } = ask('boundary', { x: 'dose', y: 'pulse' });
  const corner = predictRow(model, [model.recipe.inputs[0].typical, x.minimum, y.minimum].map(String));
  expect(probabilities[0]).toBeCloseTo(corner.probability!, 3);
});

describe('columns that are missing together', () => {
  test('share one term, and only the finding on filled cells says so', () => {
    const { model, report } = trained({ missing: 'fill', folds: 5 }, DATA);
    expect(namesOf(model).slice(4)).toEqual(['ward=b', 'ward=(missing)', 'missing(age)']);
    expectNear([model.fit.deviance], [expected.devianceWithCopies], 1e-9);
    expect(report.findings.map(({ code }) => code)).toEqual(['filled']);
    expect(report.findings[0].message).toContain('missing(pulse) = missing(age)');
  });

  test('raise nothing under a penalty', () => {
    const { report } = trained({ missing: 'fill', penalty: 'l2', lambda: 0.01 }, DATA);
    expect(report.findings.filter(({ code }) => ['redundant', 'collinear'].includes(code))).toEqual([]);
  });
});

test('held-out scores see what a blank says', () => {
  const text = csvOf(
    { x: (row) => (row % 5 < 2 ? '' : (row * 7) % 11), y: (row) => +(row % 5 < 2 !== row % 13 < 1) },
    300,
  );
  expect(trained({ missing: 'fill', folds: 5 }, text).model.validation.auc).toBeGreaterThan(0.85);
});

test.each([{}, { penalty: 'l1' }, { kernel: { centres: 5 } }])('a fold may lack the only blank, with %j', (options) => {
  const text = csvOf(
    { x: (row) => (row === 7 ? '' : (row * 7) % 11), z: (row) => row % 7, y: (row) => +(row % 3 > 0) },
    90,
  );
  const { model } = trained({ missing: 'fill', folds: 5, ...options }, text);
  expect(namesOf(model)).toContain('missing(x)');
  expect(model.validation.logLoss).toBeLessThan(0.8);
});

test('blanks only in rows that are not used give no term', () => {
  const text = csvOf({ x: (row) => (row === 0 ? '' : row % 7), y: (row) => (row === 0 ? '' : row % 2) }, 60);
  expect(namesOf(trained({ missing: 'fill' }, text).model)).toEqual(['(Intercept)', 'x']);
});
