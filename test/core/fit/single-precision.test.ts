// Hessians that are summed in single precision, and when they are not.
import { expect, test } from 'vitest';
import { makeObjective } from '../../../src/core/fit/objective';
import { runNewton } from '../../../src/core/fit/solvers/minimise';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { makeProblem } from '../../support/problems';
import { field, normalOf, tableFrom } from '../../support/simulated';
import { team } from '../../support/team';
import { expectNear, fitOn } from '../../support/trained';

/** The largest difference of two Hessians, as a share of the diagonal. */
function gap(a, b) {
  const size = Math.sqrt(a.length);
  const root = (j) => Math.sqrt(a[j * size + j]);
  return a.reduce(
    (most, value, i) => Math.max(most, Math.abs(value - b[i]) / root(i % size) / root(Math.floor(i / size))),
    0,
  );
}

test.each([
  { rows: 9001, numbers: 17, weighted: true, skip: 0.2 },
  { rows: 6003, numbers: 213, levels: [] },
  { rows: 9002, numbers: 18, classes: 3 },
])('a Hessian keeps seven digits, and the gradient all, on %o', (shape) => {
  const problem = makeProblem(shape);
  const at = Float64Array.from({ length: (problem.classes - 1) * problem.matrix.size }, () => problem.normal() / 30);
  const [double, single] = [false, true].map((asked) => makeObjective(team, problem).evaluate(at, 'full', asked));
  expect(single.gradient).toEqual(double.gradient);
  expect(gap(double.curvature, single.curvature)).toBeGreaterThan(1e-12);
  expect(gap(double.curvature, single.curvature)).toBeLessThan(1e-7);
});

test.each([
  ['stays well conditioned is summed in single precision', 1, true],
  ['turns out too near singular is summed again, with all its digits', 0.001, false],
])('the last Hessian that %s', (_, ownShare, single) => {
  const problem = makeProblem({ rows: 40_000, numbers: 20, levels: [] });
  const { size, numbers } = problem.matrix;
  const at = new Float64Array(size);
  const curvature = { hessian: makeObjective(team, problem).evaluate(at, 'full').curvature };
  numbers[1].values = numbers[1].values.map((own, row) => ownShare * own + (1 - ownShare) * numbers[0].values[row]);
  const objective = makeObjective(team, problem);
  const end = runNewton(team, objective, { at, curvature }, { exact: true });
  expect(end.outcome).toBe('converged');
  expect(end.curvature.hessian).toEqual(objective.evaluate(end.point.at, 'full', single).curvature);
});

/** Every third column is a count, and each has this correlation with the one before. */
function chained(correlation) {
  const next = random(3);
  const normal = normalOf(next);
  return tableFrom(40_000, () => {
    let z = normal();
    const x = Array.from({ length: 18 }, () => (z = correlation * z + Math.sqrt(1 - correlation ** 2) * normal()));
    const cells = x.map((value, j) => [`x${j}`, j % 3 ? value.toFixed(4) : Math.round(10 + 2 * value)]);
    return { ...Object.fromEntries(cells), y: Number(next() < sigmoid(x[0] - x[7] / 2 - 1)) };
  });
}

// From R's glm with epsilon = 1e-14, for the intercept, x0, x1 and x17. Only the first table bears single precision.
test.each([
  {
    correlation: 0.8,
    estimates: [-5.026386111, 0.4501009332, 0.06163071956, -0.0165492386],
    errors: [0.2907250737, 0.01007588609, 0.02489181358, 0.01976720179],
  },
  {
    correlation: 0.999,
    estimates: [-0.8605147079, 0.06594169368, 0.7651666918, 0.1075193422],
    errors: [0.6481367596, 0.04092556242, 0.2681524865, 0.2550321336],
  },
])("a large table gives R's standard errors at a correlation of $correlation", ({ correlation, estimates, errors }) => {
  const { model } = fitOn(chained(correlation), { penalty: 'none' });
  const some = (name) => [0, 1, 2, 18].map((j) => field(model, name)[j]);
  expectNear(some('estimate'), estimates, 1e-7, 1);
  expectNear(some('standardError'), errors, 5e-6);
});
