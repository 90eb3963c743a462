import { describe, expect, test } from 'vitest';
import { baselines } from '../../../src/core/analyses/baselines';
import { pickRows } from '../../../src/core/kernels/sample';
import { predictRow } from '../../../src/core/prediction/row';
import { Refusal } from '../../../src/core/results/finding';
import python from '../../fixtures/analyses/python.json';
import r from '../../fixtures/analyses/r.json';
import { DATA, PLAIN, trained } from './data';
import { team } from '../../support/team';
import { expectNear } from '../../support/trained';

const WEIGHTED = { ...PLAIN, weights: 'copies' };
const CURVED = [
  { kind: 'polynomial', column: 'age' },
  { kind: 'log', column: 'dose' },
  { kind: 'cross', columns: ['age', 'region'] },
];
const withAge = (change) => DATA.replaceAll(/^\d+/gm, (age) => change(Number(age)));

describe("column tests equal R's", () => {
  test.each(
    Object.entries({
      plain: PLAIN,
      weighted: WEIGHTED,
      redundant: { target: 'y', features: ['age', 'parts', 'labour', 'total'] },
      derived: { target: 'y', features: ['age', 'dose', 'region'], derived: CURVED },
      softmax: { target: 'tier', features: ['age', 'labour', 'region'] },
    }),
  )('%s', (name, options) => {
    const tests = trained(options).ask('columnTests');
    expect(tests.map(({ column }) => column)).toEqual(options.features);
    expectNear(tests, r.tests[name], 1e-7, 1);
  });

  test('a lone column is tested against the intercept', () => {
    const { ask, model } = trained({ target: 'y', features: ['region'] });
    expectNear(ask('columnTests'), [{ chiSquared: model.fit.nullDeviance - model.fit.deviance }], 1e-8, 1);
  });
});

test.each(Object.entries({ plain: PLAIN, weighted: WEIGHTED }))("Cook's distances equal R's: %s", (name, options) => {
  expectNear(trained(options).ask('influence'), r.influence[name], 1e-6, 1);
});

describe('marginal effects', () => {
  const features = ['age', 'dose', 'member'];
  const derived = {
    target: 'y',
    features: ['age', 'dose', 'parts', 'region'],
    derived: [...CURVED, { kind: 'bins', column: 'parts', count: 3 }],
  };
  test.each(
    Object.entries({
      plain: { target: 'y', features },
      weighted: { ...WEIGHTED, features },
      softmax: { target: 'tier', features: ['age', 'labour'] },
      derived,
      'derived softmax': {
        target: 'tier',
        features: ['dose', 'labour', 'region', 'member'],
        derived: [CURVED[1], { kind: 'cross', columns: ['region', 'member'] }],
      },
    }),
  )("equal statsmodels': %s", (name, options) => {
    expectNear(trained(options).ask('marginalEffects'), python.effects[name], 1e-7, 1);
  });

  test('are named by column, level and bin', () => {
    const effects = trained(derived).ask('marginalEffects');
    expect(effects.map(({ name }) => name).join('; ')).toMatch(
      /^age; dose; parts in \(\d+, \d+]; parts > \d+; region=north; region=south$/,
    );
    expect(new Set(effects.map((effect) => effect.class))).toEqual(new Set(['1']));
  });

  test('do not change when a column is far from zero', () => {
    const shifted = trained(
      derived,
      withAge((age) => age + 1e12),
    );
    expectNear(shifted.ask('marginalEffects'), python.effects.derived, 1e-7, 1);
  });

  test.each([{ kernel: { centres: 12 } }, { derived: [{ kind: 'spline', column: 'age' }] }])(
    'of a penalised model are the mean slope of its predictions, with no standard error: %j',
    (options) => {
      const { ask, model, selection } = trained({
        target: 'y',
        features: ['age', 'parts'],
        penalty: 'l2',
        lambda: 0.01,
        ...options,
      });
      const [ages, parts] = selection.inputs.map(({ values }) => values);
      const at = (age, row) => predictRow(model, [String(age), String(parts[row])]).probability;
      const slope = ages.reduce((sum, age, row) => sum + (at(age + 1e-3, row) - at(age - 1e-3, row)) / 2e-3, 0);
      expectNear(ask('marginalEffects')[0], { effect: slope / ages.length, standardError: null }, 1e-8, 1);
    },
  );

  test('leave out a redundant column', () => {
    const effects = trained({ target: 'y', features: ['parts', 'labour', 'total'] }).ask('marginalEffects');
    expect(effects.map(({ name }) => name)).toEqual(['parts', 'labour']);
  });
});

describe('baselines', () => {
  test.each(Object.entries({ plain: PLAIN, weighted: WEIGHTED, softmax: { ...PLAIN, target: 'tier' } }))(
    "equal scikit-learn's: %s",
    (name, given) => {
      const { selection, fit } = trained(given);
      const where = (keep) => pickRows(selection.sample, selection.sample.rows.filter(keep));
      const folds = [0, 1, 2].map((fold) => ({
        training: where((row) => row % 3 !== fold),
        heldOut: where((row) => row % 3 === fold),
      }));
      const own = { auc: 0.7, accuracy: 0.6, logLoss: 0.5 };
      expectNear(baselines(team, fit.plan, folds, own), [own, ...python.baselines[name]], 1e-9, 1);
    },
  );

  test('score every row despite missing cells, a lone level and a class of two rows', () => {
    const text = `${DATA},1,50,30,80,west,,1,1,d\n40,,50,30,80,,no,1,0,d\n`;
    const { ask, model } = trained({ ...PLAIN, target: 'tier', missing: 'fill', folds: 5 }, text);
    const rows = ask('baselines');
    expect(JSON.parse(JSON.stringify(rows))).toEqual(rows);
    expect(rows[0].auc).toBe(model.validation.auc);
  });
});

test.each([
  ['columnTests', { penalty: 'l2', lambda: 0.1 }, /penalised/],
  ['columnTests', { penalty: 'firth' }, /Firth/],
  ['columnTests', { classWeights: 'balanced' }, /class weights/],
  ['influence', { solver: 'gd', maxIterations: 1 }, /converged/],
  ['influence', { target: 'tier' }, /two classes/],
  ['marginalEffects', { classWeights: 'balanced' }, /calibrated/],
  ['marginalEffects', { solver: 'gd', maxIterations: 1 }, /converged/],
  ['baselines', {}, /held-out rows/],
])('%s is refused with %j', (kind, options, reason) => {
  const { ask } = trained({ ...PLAIN, ...options });
  expect(() => ask(kind)).toThrow(Refusal);
  expect(() => ask(kind)).toThrow(reason);
});
