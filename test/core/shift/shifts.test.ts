import { describe, expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { stabilityIndex } from '../../../src/core/shift/find-shifts';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { csvOf } from '../../support/csv';
import { scoredBy } from '../../support/scoring';
import { fitOn } from '../../support/trained';

const normal = (next) => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());

/** Rows from one population, unless `changes` draws some columns otherwise. */
function sample(seed, rows, changes = {}) {
  const next = random(seed);
  const draws = {
    age: () => 50 + 10 * normal(next),
    income: () => Math.round(Math.exp(10 + normal(next))),
    visits: () => Math.floor(-Math.log(next())),
    rare: () => +(next() < 0.04),
    plan: () => ['basic', 'basic', 'plus', 'gold'][Math.floor(4 * next())],
    dose: () => (next() < 0.1 ? '' : next().toFixed(2)),
    ...changes,
  };
  let age = 0;
  const columns = Object.fromEntries(Object.entries(draws).map(([name, draw]) => [name, () => draw(next)]));
  return csvOf({ ...columns, age: () => (age = draws.age(next)), y: () => +(next() < sigmoid((age - 50) / 8)) }, rows);
}

const shifts = (model, text) => scoredBy(model, text).findings.filter(({ code }) => code.startsWith('shifted'));
const filling = fitOn(sample(1, 2000), { missing: 'fill' }).model;

test('the index is Σ (q − p) ln(q / p)', () => {
  const [before, now] = [
    { shares: [0.5, 0.3, 0.2, 0], cases: 100 },
    { shares: [0.2, 0.3, 0.5, 0], cases: 100 },
  ];
  expect(stabilityIndex(before, now)).toBeCloseTo(0.6 * Math.log(2.5), 14);
});

describe('rows from the same population raise no alarm', () => {
  test.each([
    [40, {}],
    [100, { missing: 'fill' }],
    [600, {}],
    [6000, { missing: 'fill' }],
  ])('after training on %i with %j', (rows, options) => {
    const alarms: string[] = [];
    for (let seed = 1; seed <= (rows > 1000 ? 3 : 15); seed++) {
      const { model } = fitOn(sample(seed, rows), { ...options, penalty: 'l2', lambda: 0.01 });
      expect(model.training?.columns.length).toBeGreaterThan(4);
      for (const size of [5, 30, 50, 100, 400, 2000]) {
        alarms.push(...shifts(model, sample(1000 * seed + size, size)).map(({ message }) => message));
      }
    }
    expect(alarms).toEqual([]);
  });

  test('where a model has learned its own rows by heart', () => {
    const noise = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`x${i}`, normal]));
    const { model } = fitOn(sample(1, 150, noise), { penalty: 'l2', lambda: 0.001 });
    expect(model.training?.columns).toHaveLength(100);
    expect(model.training?.columns.map(({ name }) => name)).toContain('age');
    expect(shifts(model, sample(2, 1000, noise))).toEqual([]);
  });

  test('where a category has many levels, or the probabilities take few values', () => {
    const towns = { town: (next) => `t${Math.floor(60 * next())}` };
    for (const features of [['town'], ['plan']]) {
      const { model } = fitOn(sample(1, 500, towns), { features, penalty: 'l2', lambda: 0.1 });
      expect(shifts(model, sample(2, 5000, towns))).toEqual([]);
    }
  });

  test('where a blank is a box that is not ticked', () => {
    const boxes = { radio: (next) => (next() < 0.4 ? 'x' : ''), press: (next) => (next() < 0.4 ? 1 : '') };
    const { model } = fitOn(sample(1, 500, boxes));
    expect(model.recipe.inputs.filter(({ tickBox }) => tickBox)).toHaveLength(2);
    expect(shifts(model, sample(2, 500, boxes))).toEqual([]);
  });

  test('where the rows come in groups, which a fresh sample has few of', () => {
    const visits = (seed, patients, years = 0) => {
      let [row, age] = [-1, 0];
      const draws = {
        age: (next) => (++row % 20 === 0 ? (age = 50 + years + 10 * normal(next)) : age),
        patient: () => Math.floor(row / 20),
      };
      return sample(seed, 20 * patients, draws);
    };
    const { model } = fitOn(visits(1, 150), { group: 'patient', features: ['age'] });
    expect([2, 3, 4, 5, 6, 7].flatMap((seed) => shifts(model, visits(seed, 30)))).toEqual([]);
    expect(shifts(model, visits(2, 100, 15))).toHaveLength(2);
  });

  test('whether they are thinned as the training rows were, or have the given prevalence', () => {
    const withEvents = (seed, share) => {
      const next = random(seed);
      let y = 0;
      return csvOf({ y: () => (y = +(next() < share)), x: () => 2 * y + normal(next) }, 2000);
    };
    const { model } = fitOn(withEvents(1, 0.5), { prevalence: 0.02 });
    expect([0.5, 0.02, 0.95].map((share) => shifts(model, withEvents(2, share)).length)).toEqual([0, 0, 2]);
  });

  test('where each row counts events among trials', () => {
    const counts = (seed) => {
      const next = random(seed);
      let x = 0;
      return csvOf(
        {
          x: () => (x = next()),
          n: () => (x < 0.5 ? 1 : 20),
          y: () => (x < 0.5 ? +(next() < 0.3) : 2 + Math.floor(9 * next())),
        },
        1000,
      );
    };
    expect(shifts(fitOn(counts(1), { trials: 'n' }).model, counts(2))).toEqual([]);
  });

  test('whether they are sampled as the weighted training rows were, or as their population', () => {
    let old = false;
    const oversampled = {
      age(next) {
        old = next() < 0.8;
        return (old ? 60 : 40) + 5 * normal(next);
      },
      weight: () => (old ? 1 : 4),
    };
    const { model } = fitOn(sample(1, 2000, oversampled), { weights: 'weight' });
    const withOld = (share) => sample(2, 2000, { age: (next) => (next() < share ? 60 : 40) + 5 * normal(next) });
    expect([0.8, 0.5, 0.1].map((share) => shifts(model, withOld(share)).length)).toEqual([0, 0, 2]);
  });
});

describe('rows that differ', () => {
  test('in a strong column shift the probabilities too', () => {
    const [columns, scores] = shifts(filling, sample(2, 300, { age: (next) => 60 + 10 * normal(next) }));
    expect(columns).toMatchObject({ code: 'shifted-columns', severity: 'warning', columns: ['age'] });
    expect(columns.places).toMatchObject([{ line: 0, field: 0 }]);
    expect(columns.message).toMatch(/age is above 5\d[.\d]* in [678]\d.*% of these rows and [345]\d.*% in training/);
    // Two normal curves a deviation apart have an index of 1, and a little less in ten bins.
    expect(Number(/index ([\d.]+)/.exec(columns.message)![1])).toBeCloseTo(0.95, 0);
    expect(scores).toMatchObject({ code: 'shifted-scores', severity: 'warning' });
  });

  test.each([
    ['plan', (next) => (next() < 0.7 ? 'gold' : next() < 0.6 ? 'basic' : 'plus'), 'plan is "gold" in'],
    ['dose', (next) => (next() < 0.5 ? '' : next().toFixed(2)), 'dose is missing in'],
    ['rare', (next) => +(next() < 0.3), 'rare is above 0.5 in'],
    ['age', (next) => 50 + 25 * normal(next), 'age is between'],
  ])('in %s are told how', (name, draw, words) => {
    const [finding] = shifts(filling, sample(2, 500, { [name]: draw }));
    expect(finding.columns).toEqual([name]);
    expect(finding.message).toContain(words);
  });

  test('a little are only noted, and very little not at all, however many there are', () => {
    const older = (years) => shifts(filling, sample(2, 25_000, { age: (next) => 50 + years + 10 * normal(next) }));
    expect(older(4)[0].severity).toBe('info');
    expect(older(1.5)).toEqual([]);
  });
});

describe('what a model keeps', () => {
  test('holds no value of a row', () => {
    const ages = new Set(
      sample(1, 2000)
        .match(/^[\d.]+/gm)!
        .map(Number),
    );
    const [age] = filling.training!.columns;
    expect('edges' in age && age.edges.map((edge) => ages.has(edge))).toEqual(Array(9).fill(false));
  });

  test('is saved, and a model without it skips the check', () => {
    const older = sample(2, 300, { age: (next) => 70 + normal(next) });
    expect(shifts(parseModel(formatModel(filling)), older)).toHaveLength(2);
    expect(shifts(parseModel(formatModel({ ...filling, training: undefined })), older)).toEqual([]);
  });

  test('is refused if its shares do not match its bins', () => {
    const damaged = structuredClone(filling);
    damaged.training!.columns[0].shares[0].pop();
    expect(() => parseModel(formatModel(damaged))).toThrow(/training/);
  });
});
