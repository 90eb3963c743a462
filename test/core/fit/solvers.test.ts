import { describe, expect, test } from 'vitest';
import { coefficientsAt } from '../../../src/core/fit/problem';
import { firthObjective } from '../../../src/core/fit/firth';
import { makeObjective, NO_PENALTY, slopeOf } from '../../../src/core/fit/objective';
import { strengths, walkPath } from '../../../src/core/fit/path';
import { penalise, penaltyOf } from '../../../src/core/fit/penalty';
import { minimise, runNewton } from '../../../src/core/fit/solvers/minimise';
import { findStart } from '../../../src/core/fit/start';
import { dot, largest, moved } from '../../../src/core/math/vector';
import { solversFor } from '../../../src/core/options/solver-rules';
import { makeProblem } from '../../support/problems';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

const SHAPES = [
  { rows: 400 },
  { rows: 900, numbers: 12, levels: [6], weighted: true, skip: 0.1 },
  { rows: 500, classes: 3 },
];
const RATIOS = { none: null, l2: 0, elasticnet: 0.5, l1: 1 };

describe.each(SHAPES)('on %o', (shape) => {
  const problem = makeProblem(shape);
  const penalised = penalise(team, problem);
  const cases = Object.keys(RATIOS).flatMap((penalty) =>
    solversFor(penalty)
      .slice(2)
      .map((solver) => [solver, penalty]),
  );

  test.each(cases)("%s reaches Newton's optimum with the penalty %s", (solver, penalty) => {
    const weights = penalty === 'none' ? NO_PENALTY : penaltyOf(penalised, 0.01, RATIOS[penalty]);
    const outputs = penalty === 'none' ? problem.classes - 1 : penalised.outputs;
    const objective = makeObjective(team, problem).withPenalty(weights);
    const start = new Float64Array(outputs * problem.matrix.size);
    const [newton, other] = ['newton', solver].map((name) =>
      minimise(team, { solver: name, objective, moments: penalised.moments, start: { at: start }, settings: {} }),
    );
    expect([newton.outcome, other.outcome]).toEqual(['converged', 'converged']);
    expectNear(
      coefficientsAt(problem, other.at),
      coefficientsAt(problem, newton.at),
      solver === 'sgd' ? 0.01 : 1e-6,
      1,
    );
  });
});

test.each([
  { rows: 300, numbers: 10 },
  { rows: 60, numbers: 500 },
  { rows: 200, numbers: 20, classes: 3 },
])('the L1 path meets its optimality conditions at every strength, on %o', (shape) => {
  const problem = makeProblem(shape);
  const penalised = penalise(team, problem);
  const lambdas = strengths(team, penalised, 1, 100);
  const steps = walkPath(team, penalised, { lambdas, l1Ratio: 1, solver: 'newton' }).steps;
  expect(steps[0].at.filter((value, i) => value !== 0 && i % problem.matrix.size > 0)).toHaveLength(0);
  steps.forEach(({ at }, i) => {
    const objective = makeObjective(team, problem).withPenalty(penaltyOf(penalised, lambdas[i], 1));
    expect(largest(slopeOf(objective, objective.evaluate(at)))).toBeLessThan(1e-4);
  });
});

test("the gradient of Firth's objective agrees with finite differences", () => {
  const problem = makeProblem({ rows: 50, weighted: true });
  const objective = firthObjective(team, problem);
  const [at, direction] = [0, 1].map(() => Float64Array.from({ length: problem.matrix.size }, problem.normal));
  const [ahead, behind] = [1e-6, -1e-6].map((step) => objective.evaluate(moved(at, step, direction)).loss);
  expect(dot(objective.evaluate(at).gradient, direction)).toBeCloseTo((ahead - behind) / 2e-6, 7);
});

test.each([2, 3])(
  "a subsample's start and a reused Hessian end at the same optimum and Hessian, for %i classes",
  (classes) => {
    const problem = makeProblem({ rows: 60_000, numbers: 30, levels: [40], classes });
    const objective = makeObjective(team, problem);
    const start = findStart(team, problem, classes - 1, NO_PENALTY);
    expect(start.curvature.hessian).toBeDefined();
    const quick = runNewton(team, objective, start, { exact: true });
    const plain = runNewton(
      team,
      { ...objective, hessianCost: -1 },
      { at: new Float64Array(start.at.length) },
      {
        exact: true,
        tolerance: 1e-12,
      },
    );
    expectNear(quick.at, plain.at, 1e-10, 1);
    expectNear(quick.point.curvature, plain.point.curvature, 1e-6, 0.01);
  },
);

const two = fixture('fit/two.csv');

test('under L2, a column that stands three times gets three equal weights', () => {
  const thrice = two.replace(/^[^,\n]+/gm, (cell) => (cell === '"a"' ? 'a,a2,a3' : [cell, cell, cell].join()));
  const [, a, a2, a3] = trainOn(thrice, { penalty: 'l2', lambda: 0.01 }).model.terms.map((term) => term.estimate);
  expect(a).not.toBe(0);
  expectNear([a2, a3], [a, a], 1e-9);
});

test.each(['gd', 'sgd', 'sag'].flatMap((solver) => ['none', 'l2'].map((penalty) => [solver, penalty])))(
  'a rate that makes %s diverge under the penalty %s gives a finding with a fix, and no NaN',
  (solver, penalty) => {
    const { result } = trainOn(two, { solver, penalty, lambda: 0.1, learningRate: 1e6, maxIterations: 30 });
    expect(result.model.converged).toBe(false);
    expect(result.report.findings.find(({ code }) => code === 'diverged').fixes).not.toHaveLength(0);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  },
);

test('gradient descent takes exactly the steps that its rate asks for', () => {
  // At zero the gradient is mean((½ − y) x), and x is standardised already.
  const { model } = trainOn('x,y\n-1,0\n-1,0\n-1,0\n-1,1\n1,1\n1,1\n1,1\n1,0\n', {
    solver: 'gd',
    learningRate: 0.4,
    maxIterations: 1,
  });
  expectNear(
    model.terms.map((term) => term.estimate),
    [0, 0.4 * 0.25],
    1e-12,
    1,
  );
  expect(model).toMatchObject({ converged: false, iterations: 1 });
});

test('a solver that cannot take a penalty is refused', () => {
  expect(() => trainOn(two, { penalty: 'l1', solver: 'lbfgs' })).toThrow('lbfgs cannot fit by lasso (L1)');
});

test("Firth's method converges with nearly as many terms as rows", () => {
  const problem = makeProblem({ rows: 80, numbers: 20, levels: [12, 12, 10] });
  const objective = firthObjective(team, problem);
  const { at, outcome } = runNewton(
    team,
    objective,
    { at: new Float64Array(problem.matrix.size) },
    { tolerance: 1e-9 },
  );
  expect(outcome).toBe('converged');
  expect(largest(objective.evaluate(at).gradient)).toBeLessThan(1e-9);
});
