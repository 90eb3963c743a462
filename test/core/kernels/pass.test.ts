import { describe, expect, test } from 'vitest';
import { keepingRows } from '../../../src/core/kernels/kept-rows';
import { crossProducts, moments } from '../../../src/core/kernels/moments';
import { runPass } from '../../../src/core/kernels/pass';
import { quadraticForms, scoreRows } from '../../../src/core/kernels/rows';
import { dot, largest, moved, multiply } from '../../../src/core/math/vector';
import { makeProblem } from '../../support/problems';
import { team } from '../../support/team';

const gap = (a, b) => largest(moved(a, -1, b));

function naiveLoss({ x, sample, labels, classes, matrix }, kind, coefficients) {
  const outputs = coefficients.length / matrix.size;
  let sum = 0;
  sample.rows.forEach((row, i) => {
    const z = Array.from({ length: outputs }, (_, k) => dot(x[row], coefficients.subarray(k * matrix.size)));
    if (outputs < classes) z.unshift(0);
    const loss =
      kind === 'hinge'
        ? Math.max(0, 1 - (2 * labels[row] - 1) * z[1]) ** 2
        : Math.log(z.reduce((total, score) => total + Math.exp(score - z[labels[row]]), 0));
    sum += (sample.weights?.[i] ?? 1) * loss;
  });
  return sum / sample.total;
}

describe.each([
  { kind: 'logistic', outputs: 1, shape: { rows: 601 } },
  { kind: 'logistic', outputs: 1, shape: { rows: 3, numbers: 0, levels: [2] } },
  { kind: 'logistic', outputs: 1, shape: { rows: 700, numbers: 14, levels: [], weighted: true, skip: 0.2 } },
  { kind: 'logistic', outputs: 1, shape: { rows: 30_000, numbers: 8 } },
  { kind: 'hinge', outputs: 1, shape: { numbers: 7, weighted: true } },
  { kind: 'softmax', outputs: 3, shape: { classes: 4, numbers: 2, weighted: true, skip: 0.1 } },
  { kind: 'softmax', outputs: 3, shape: { classes: 3, numbers: 3 } },
])('$kind with $outputs outputs on $shape', ({ kind, outputs, shape }) => {
  const problem = makeProblem(shape);
  const { matrix, sample, labels, classes, normal } = problem;
  const vector = () => Float64Array.from({ length: outputs * matrix.size }, () => 0.5 * normal());
  const [start, direction] = [vector(), vector()];
  const at = (coefficients, curvature?) =>
    runPass(team, { matrix, sample, loss: { kind, labels, classes }, coefficients, curvature });
  const [ahead, behind] = [1e-6, -1e-6].map((step) => at(moved(start, step, direction)));

  test('the loss is the naive one', () => {
    expect(at(start).loss).toBeCloseTo(naiveLoss(problem, kind, start), 12);
  });

  test('the gradient agrees with finite differences', () => {
    expect(dot(at(start).gradient, direction)).toBeCloseTo((ahead.loss - behind.loss) / 2e-6, 7);
  });

  test('the Hessian, its product and its diagonal agree with finite differences', () => {
    const expected = moved(ahead.gradient, -1, behind.gradient).map((change) => change / 2e-6);
    const hessian = at(start, 'full').curvature;
    const diagonal = start.map((_, j) => hessian[j * start.length + j]);
    expect(gap(multiply(hessian, direction), expected)).toBeLessThan(1e-7);
    expect(gap(at(start, direction).curvature, expected)).toBeLessThan(1e-7);
    expect(gap(at(start, 'diagonal').curvature, diagonal)).toBeLessThan(1e-12);
  });
});

test.each([-1e300, -800, -40, -1e-9, 0, 0.7, 36, 500, 1e300])('the logistic tails hold at a score of %s', (score) => {
  const { matrix, sample } = makeProblem({ rows: 1, numbers: 0, levels: [] });
  const loss = { kind: 'logistic', labels: Int32Array.of(1) };
  const sums = runPass(team, { matrix, sample, loss, coefficients: Float64Array.of(score) });
  const expected = Math.max(-score, 0) + Math.log1p(Math.exp(-Math.abs(score)));
  const residual = 1 / (1 + Math.exp(score));
  expect(Math.abs(sums.loss - expected)).toBeLessThanOrEqual(1e-15 * expected);
  expect(Math.abs(sums.gradient[0] + residual)).toBeLessThanOrEqual(1e-15 * residual);
});

test('scores, quadratic forms and moments equal the naive ones', () => {
  const { matrix, sample, x, normal } = makeProblem({ rows: 900, numbers: 6, skip: 0.3 });
  const rows = Array.from(sample.rows, (row) => x[row]);
  const b = Float64Array.from({ length: matrix.size }, normal);
  const square = crossProducts(team, matrix, sample);
  const each = (value) => Float64Array.from(rows, value);
  const mean = (value) => each(value).reduce((sum, item) => sum + item) / rows.length;
  const products = square.map((_, i) => mean((row) => row[i % b.length] * row[Math.floor(i / b.length)]));
  const deviations = b.map((_, j) => Math.sqrt(mean((row) => (row[j] - products[j]) ** 2)));
  const forms = each((row) => dot(row, multiply(square, row)));
  expect(
    gap(
      scoreRows(team, matrix, sample.rows, b),
      each((row) => dot(row, b)),
    ),
  ).toBeLessThan(1e-12);
  expect(gap(square, products)).toBeLessThan(1e-12);
  expect(gap(moments(team, matrix, sample).deviations, deviations)).toBeLessThan(1e-12);
  expect(gap(quadraticForms(team, matrix, sample.rows, square), forms)).toBeLessThan(1e-10);
});

test.each([
  ['in runs', (i) => Math.floor(i / 100) * 300 + (i % 100)],
  ['far apart', (i) => 13 * i],
  ['backwards', (i) => 2000 - i],
  ['repeated', (i) => i >> 1],
])('rows that lie %s are loaded rightly', (_, rowAt) => {
  const { matrix, x, normal } = makeProblem({ rows: 14_000 });
  const rows = Int32Array.from({ length: 1001 }, (_, i) => rowAt(i));
  const b = Float64Array.from({ length: matrix.size }, normal);
  expect(
    gap(
      scoreRows(team, matrix, rows, b),
      Float64Array.from(rows, (row) => dot(x[row], b)),
    ),
  ).toBeLessThan(1e-12);
});

test('rows that are kept loaded give the same sums, also between passes over other rows', () => {
  const [problem, other] = [1, 2].map((seed) =>
    makeProblem({ seed, rows: 9001, numbers: 30, weighted: true, skip: 0.2 }),
  );
  const coefficients = Float64Array.from({ length: problem.matrix.size }, problem.normal);
  const pass = ({ matrix, sample, labels }, kept?) =>
    runPass(team, { matrix, sample, loss: { kind: 'logistic', labels }, coefficients, kept });
  const [tiles, , kept] = keepingRows(team, { ...problem, samples: [problem.sample] }, ([loaded]) => [
    loaded,
    pass(other),
    pass(problem, loaded),
  ]);
  expect(tiles.length).toBeGreaterThan(1);
  expect(kept.loss).toBeCloseTo(pass(problem).loss, 12);
  expect(gap(kept.gradient, pass(problem).gradient)).toBeLessThan(1e-13);
});

test.each([
  [false, 1e-13],
  [true, 1e-7],
])('many short tiles are filled from one fetch of each column (rough: %s)', (rough, tolerance) => {
  const problem = makeProblem({ rows: 6001, numbers: 150, skip: 0.2 });
  const { matrix, sample, labels, normal } = problem;
  const coefficients = Float64Array.from({ length: matrix.size }, () => 0.1 * normal());
  const gradient = (kept?) =>
    runPass(team, { matrix, sample, loss: { kind: 'logistic', labels }, coefficients, kept }).gradient;
  const [tiles, kept] = keepingRows(team, { ...problem, samples: [sample], rough }, ([loaded]) => [
    loaded,
    gradient(loaded),
  ]);
  expect(tiles.length).toBeGreaterThan(10);
  expect(gap(kept, gradient())).toBeLessThan(tolerance);
});
