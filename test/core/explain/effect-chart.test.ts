import { describe, expect, test } from 'vitest';
import { effectChart } from '../../../src/core/explain/effect-chart';
import { indexModel } from '../../../src/core/explain/model-index';
import { random } from '../../../src/core/math/random';
import { predictRow } from '../../../src/core/prediction/row';
import { parseModel } from '../../../src/engine/model-file';
import { csvOf } from '../../support/csv';
import { expectNear, fixture } from '../../support/trained';
import { CURVED, NUMBERS, OTHERS, PLAIN, R, saved } from './models';

const linesOf = (chart) => chart.panels.flatMap(({ lines }) => lines);

/** R has every level, or five even values. */
function likeR(chart) {
  return linesOf(chart).flatMap(({ points }) => {
    const [low, high] = [points[0].x, points.at(-1).x];
    const nearest = (x) => points.reduce((best, next) => (Math.abs(next.x - x) < Math.abs(best.x - x) ? next : best));
    const chosen = chart.levels ? points : [0, 1, 2, 3, 4].map((at) => nearest(low + ((high - low) * at) / 4));
    return chosen.map(({ probability, interval }) => [probability, ...interval]);
  });
}

describe("curves and bands are R's", () => {
  const ordinal = { ...PLAIN, target: 'grade', ordinal: ['g1', 'g2', 'g3', 'g4'] };
  test.each([
    ['spline', CURVED, 'age'],
    ['log', CURVED, 'income'],
    ['levels', CURVED, 'arm'],
    ['crossed', CURVED, 'dose'],
    ['polynomial', OTHERS, 'age'],
    ['bins', OTHERS, 'dose'],
    ['twoCategories', OTHERS, 'arm'],
    ['twoNumbers', NUMBERS, 'dose'],
    ['trials', { ...PLAIN, target: 'faulty', trials: 'made' }, 'age'],
    ['clustered', { ...CURVED, group: 'clinic' }, 'dose'],
    ['ordinal', ordinal, 'age'],
    ['softmax', { ...PLAIN, target: 'grade' }, 'age'],
  ])('%s', (name, options, column) => {
    const expected = R[name].flat(2);
    expectNear(likeR(effectChart(saved(options), column)).flat(), expected, name === 'softmax' ? 1e-5 : 1e-7);
  });
});

test('a crossed column has a line for each subgroup, or one at the typical value of the other', () => {
  const index = saved(NUMBERS);
  expect(linesOf(effectChart(index, 'dose')).map(({ label }) => label)).toEqual(['age = 25', 'age = 50', 'age = 75']);
  const single = effectChart(index, 'dose', null)!;
  expect([linesOf(single).length, single.partners]).toEqual([1, ['age']]);
  expect(single.notes[0]).toMatch(/^It is for age = \d+, with the other columns at their averages/);
  expect(effectChart(index, 'absent')).toBeNull();
});

test('among several classes, subgroups get a panel for each class', () => {
  const { panels } = effectChart(saved({ ...CURVED, target: 'grade' }), 'dose')!;
  expect(panels.map(({ title }) => title.slice(-2))).toEqual(['g1', 'g2', 'g3', 'g4']);
  expect(panels.reduce((sum, { lines }) => sum + lines[1].points[7].probability, 0)).toBeCloseTo(1, 12);
});

test.each([
  ['a kernel', { kernel: { centres: 30 }, lambda: 0.001 }],
  ['products', { derived: [{ kind: 'products', columns: ['age', 'dose'], degree: 4 }], penalty: 'l2', lambda: 0.01 }],
])('through %s, a line is what the model predicts, and has no band', (_, options) => {
  const index = saved({ ...options, features: ['age', 'dose'] });
  const [{ label, points }] = linesOf(effectChart(index, 'dose'));
  for (const { x, probability, interval } of points.filter((_, at) => at % 16 === 0)) {
    expect(probability).toBeCloseTo(predictRow(index.model, [label.slice(6), String(x)]).probability!, 10);
    expect(interval).toBeNull();
  }
});

test.each([undefined, false])('bins are drawn as sharp steps, with right: %s', (right) => {
  const derived = [{ kind: 'bins', column: 'dose', edges: [1.73], right }];
  const [{ points }] = linesOf(effectChart(saved({ ...PLAIN, derived }), 'dose'));
  const jump = points.findIndex(({ probability }) => probability !== points[0].probability);
  expectNear([points[jump - 1].x, points[jump].x], [1.73, 1.73], 1e-5);
});

test('a column of a few whole numbers is read at those alone', () => {
  const [{ points }] = linesOf(effectChart(saved({ ...PLAIN, features: ['made'], derived: [] }), 'made'));
  expect(points.map(({ x }) => x)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test('the sentence follows the turns of a curve', () => {
  expect(effectChart(saved(CURVED), 'age')!.summary).toMatch(
    /^The probability that y = 1 falls from [\d.]+% at age = 20 to [\d.]+% at [45]\d, then rises to [\d.]+% at 80\.$/,
  );
});

test.each(['derived', 'kernel', 'lasso', 'plain', 'softmax'])('the first release’s %s model has its curves', (name) => {
  const index = indexModel(parseModel(fixture(`models/version-1/${name}.logit.json`)));
  for (const column of index.inputs.keys()) {
    const chart = effectChart(index, column)!;
    const points = linesOf(chart).flatMap((line) => line.points);
    expect(points.length > 1 && points.every(({ probability }) => probability > 0 && probability < 1)).toBe(true);
    expect(chart.rows).toEqual([]);
  }
});

describe('the observed rates', () => {
  const ratesOf = (index, column) =>
    linesOf(effectChart(index, column)).map(({ observed }) => observed.map(({ rate }) => rate));

  test("are R's, also among trials and in subgroups", () => {
    expectNear(ratesOf(saved(CURVED), 'arm'), R.observed.arm, 1e-3, 1);
    expectNear(ratesOf(saved({ ...PLAIN, target: 'faulty', trials: 'made' }), 'arm'), R.observed.trials, 1e-3, 1);
    expectNear(ratesOf(saved(OTHERS), 'arm'), R.observed.armBySex, 1e-3, 1);
  });

  // At the maximum of the likelihood, the probabilities of a level's rows add up to its count of each class.
  test.each([
    ['binary', CURVED],
    ['trials', { ...PLAIN, target: 'faulty', trials: 'made' }],
    ['softmax', { ...PLAIN, target: 'grade' }],
  ])('of a level equal the prediction for its own rows: %s', (_, options) => {
    const rates = linesOf(effectChart(saved(options), 'arm')).flatMap(({ observed }) => observed);
    expect(rates.length).toBeGreaterThan(2);
    expectNear(
      rates.map(({ predicted }) => predicted),
      rates.map(({ rate }) => rate),
      2e-3,
      1,
    );
  });

  test('stand apart from the prediction for their rows where a line misses a curve', () => {
    const columns = { x: (row) => row % 3, z: (row) => row % 7, y: (row) => +(row % 10 < (row % 3 === 1 ? 8 : 2)) };
    const [{ observed }] = linesOf(effectChart(saved({}, csvOf(columns, 2100)), 'x'));
    expectNear(
      observed.map(({ rate, predicted }) => [rate, predicted]),
      [
        [0.2, 0.4],
        [0.8, 0.4],
        [0.2, 0.4],
      ],
      1e-3,
      1,
    );
  });

  test('are for the population, where its share of events is given', () => {
    const [{ observed }] = linesOf(effectChart(saved({ ...PLAIN, prevalence: 0.05 }), 'age'));
    expect(observed.reduce((sum, { rate, share }) => sum + rate * share, 0)).toBeCloseTo(0.05, 3);
    expect(observed.reduce((sum, { predicted, share }) => sum + predicted * share, 0)).toBeCloseTo(0.05, 2);
  });

  test('are also of the missing level, and of the few rows of a column that is mostly 0', () => {
    const columns = {
      g: (row) => ['a', 'b', ''][row % 3],
      x: (row) => (row % 10 ? 0 : row),
      y: (row) => +(row % 7 < 3),
    };
    const index = saved({ missing: 'fill' }, csvOf(columns, 2000));
    expect(ratesOf(index, 'g')[0]).toHaveLength(3);
    expect(ratesOf(index, 'x')[0].length).toBeGreaterThan(5);
  });

  test('hold no single row: not of a rare level, of a far-out value, or of trials', () => {
    const columns = { x: (row) => (row === 7 ? 1e6 : row % 97), g: (row) => (row < 9 ? 'rare' : 'ab'[row % 2]) };
    const index = saved({}, csvOf({ ...columns, y: (row) => +(row % 3 === 0) }, 300));
    const rates = index.model.observed!.flatMap((column) => column.rates);
    expect(Math.min(...rates.map(({ share }) => share * 300))).toBeGreaterThan(9.9);
    const chart = effectChart(index, 'x')!;
    expect(linesOf(chart)[0].points.at(-1).x).toBeLessThan(110);
    expect(chart.notes.join(' ')).toContain('x runs from 0 to 1,000,000');

    const doses = csvOf({ dose: (row) => row, n: () => 50, y: (row) => 5 + 5 * row }, 8);
    expect(saved({ trials: 'n' }, doses).model.observed![0].rates.map(({ at }) => at)).toEqual([0.5, 2.5, 4.5, 6.5]);
  });

  test('of a rare event among many rows are near those of all the rows', () => {
    const next = random(1);
    const events = [0, 0];
    const y = (row) => (next() < (row % 2 ? 0.004 : 0.001) ? +!!++events[row % 2] : 0);
    const [rates] = ratesOf(saved({}, csvOf({ g: (row) => 'ab'[row % 2], y }, 100_000)), 'g');
    expectNear(rates, [events[0] / 50_000, events[1] / 50_000], 0.04);
  });
});
