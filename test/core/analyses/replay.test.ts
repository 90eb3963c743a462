// The boundary's line and its equation, at the end of a fit and on the way there. The optima are SciPy's.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { predictRow } from '../../../src/core/prediction/row';
import { equationsOf } from '../../../webview/views/predictions/equation';
import { csvOf } from '../../support/csv';
import { field } from '../../support/simulated';
import { expectNear, fitOn, fixture } from '../../support/trained';

const expected = JSON.parse(fixture('descent/expected.json'));
const on = (name, options) => fitOn(readFileSync(`media/samples/${name}.csv`), options);
const EXAMS = { x: 'exam1', y: 'exam2' };
const TRIPS = { x: 'distance_km', y: 'minutes_to_stop' };
const trips = (options) => on('three-classes', { target: 'commute', features: Object.values(TRIPS), ...options });
const lineOf = ([constant, across, up]) => ({ constant, across, up });

/** The probabilities at both ends of each segment. */
function alongBoundary({ model }, { x, y, size, segments }) {
  const valueOf = ({ minimum, maximum }, steps) => String(minimum + ((maximum - minimum) * steps) / (size - 1));
  expect(segments.length).toBeGreaterThan(40);
  return segments.flat().map(([across, up]) => predictRow(model, [valueOf(x, across), valueOf(y, up)]).probabilities);
}

test.each([0.5, 0.2])('at a threshold of %f, the line is where the probability is that', (threshold) => {
  const run = on('exams', { target: 'admitted', threshold });
  const grid = run.ask('boundary', EXAMS);
  expectNear(grid.lines, [{ ...lineOf(expected.exams), level: Math.log(threshold / (1 - threshold)) }], 1e-6);
  for (const [, probability] of alongBoundary(run, grid)) expectNear(probability, threshold, 1e-3);
});

test.each([0, 1])('at a threshold of %i there is none', (threshold) => {
  expect(on('exams', { target: 'admitted', threshold }).ask('boundary', EXAMS)).toMatchObject({
    segments: [],
    lines: [],
  });
});

test('a curved boundary is drawn, and has no equation', () => {
  const run = on('chips', expected.cases['27 products with a ridge'].options);
  const grid = run.ask('boundary', { x: 'test1', y: 'test2' });
  expect(grid.lines).toEqual([]);
  for (const [, probability] of alongBoundary(run, grid)) expectNear(probability, 0.5, 2e-3);
});

test('a curve in a third column leaves the boundary straight', () => {
  const { ask } = trips({ features: [TRIPS.x, TRIPS.y, 'income'], derived: [{ kind: 'spline', column: 'income' }] });
  expect(ask('boundary', TRIPS).lines).toHaveLength(3);
  expect(ask('boundary', { ...TRIPS, y: 'income' }).lines).toEqual([]);
});

test('three classes meet along a line for each pair', () => {
  const run = trips();
  const grid = run.ask('boundary', TRIPS);
  const [bus, car] = expected.softmax;
  const wanted = [bus, car, car.map((value, j) => value - bus[j])].map((line) => ({ ...lineOf(line), level: 0 }));
  expectNear(grid.lines, wanted, 1e-5);
  const gaps = alongBoundary(run, grid)
    .map((all) => all.toSorted((a, b) => b - a))
    .map(([a, b]) => a - b);
  // The three lines are joined in the middle of one cell, which is only near the point where they meet.
  expect(gaps.filter((gap) => gap > 1e-3).length).toBeLessThanOrEqual(3);
});

test('ordered classes meet along parallel lines', () => {
  expectNear(trips({ ordinal: ['Bike', 'Bus', 'Car'] }).ask('boundary', TRIPS).lines, expected.ordered, 1e-5);
});

test('the replay has the boundary of each iteration', () => {
  const { options, steps } = expected.cases['unscaled from a start'];
  const { ask } = on('exams', options);
  for (const step of steps) {
    const moment = ask('replay', { iteration: step.iteration, axes: Object.values(EXAMS) });
    expectNear(moment, { step, boundary: { lines: [lineOf(step.coefficients)] } }, 1e-9, 1e-5);
    expectNear(moment.curve[step.iteration], [step.iteration, step.loss], 1e-9);
  }
});

test('a long descent has a thin curve, and every step on request', () => {
  const { ask } = on('exams', expected.cases['unscaled from zero'].options);
  expect(ask('replay').curve).toHaveLength(101 + 90 + 5);
  expect(ask('replay', { iteration: 1234 }).step).toEqual(ask('solverSteps', { offset: 1234, count: 1 }).steps[0]);
  expect(ask('replay', { iteration: 9999 }).step.iteration).toBe(1500);
});

const separated = csvOf({ a: (i) => i, b: (i) => i % 7, y: (i) => +(i > 14) }, 30);

test.each([
  ['Newton', () => on('exams', { target: 'admitted' })],
  ['a prevalence', () => on('exams', { target: 'admitted', prevalence: 0.1 })],
  ['SAGA', () => on('exams', { target: 'admitted', solver: 'sag' })],
  ['softmax under the lasso', () => trips({ penalty: 'l1', lambda: 0.01 })],
  ['ordered classes', () => trips({ ordinal: ['Bike', 'Bus', 'Car'] })],
  ['a kernel', () => on('chips', { target: 'passed', kernel: { centres: 10 }, lambda: 0.01 })],
  ['trials', () => fitOn(fixture('collection/batches.csv'), { target: 'faulty', trials: 'made' })],
  ["Firth's method", () => fitOn(separated)],
  ['separated data', () => fitOn(separated, { penalty: 'none', solver: 'gd', scaling: 'none', learningRate: 0.01 })],
])('the replay of %s ends at the model', (_, fit) => {
  const { model, ask } = fit();
  const { step, curve } = ask('replay');
  expectNear(step.coefficients, field(model, 'estimate'), 1e-5, 1);
  expect(curve[0][1]).toBeGreaterThan(step.loss);
});

test.each([
  [[-25.161, 0.2062, 0.2015], 0, '−25.16 + 0.2062 × a + 0.2015 × b = 0', 'b = 124.9 − 1.023 × a'],
  [[0, -2, 0], -1, '−2.000 × a = −1.000', 'a = 0.5000'],
  [[0, 0, 4], 0, '4.000 × b = 0', 'b = 0'],
])('the line %j at %f is written out, and solved', (line, level, ...texts) => {
  expect(equationsOf({ ...lineOf(line), level }, 'a', 'b')).toEqual(texts);
});
