// The shortcuts that only a large model takes end where the plain way does.
import { expect, test } from 'vitest';
import { makeObjective } from '../../../src/core/fit/objective';
import { solveByBlocks } from '../../../src/core/fit/solvers/by-blocks';
import { objectiveOf } from '../../../src/core/fit/task';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { bent } from '../../support/improved';
import { field, normalOf, tableFrom } from '../../support/simulated';
import { team } from '../../support/team';
import { expectNear, trainOn } from '../../support/trained';

function fourClasses() {
  const next = random(1);
  const normal = normalOf(next);
  return tableFrom(600, () => {
    const [a, b] = [normal(), normal()];
    const y = 'pqrs'[Number(a + normal() > 0) + 2 * Number(b + normal() > 0.5)];
    return { a, nearlyA: a + normal() / 20, b, site: 'klm'[Math.floor(3 * next())], y };
  });
}

test("a class's block is its part of the whole Hessian", () => {
  const { problem, optimum } = trainOn(fourClasses(), { folds: 0 }).fit;
  const { size } = problem.matrix;
  const objective = makeObjective(team, problem);
  const [blocks, whole] = ['blocks', 'full'].map((kind) => objective.evaluate(optimum, kind).curvature);
  const expected = blocks.map((_, at) => {
    const [row, k] = [Math.floor(at / size), Math.floor(at / size ** 2)];
    return whole[row * optimum.length + k * size + (at % size)];
  });
  expect(blocks).toHaveLength(3 * size ** 2);
  expectNear(blocks, expected, 1e-12, 1);
});

test("L-BFGS by blocks reaches Newton's optimum of a softmax with a ridge, in few iterations", () => {
  const { fit } = trainOn(fourClasses(), { penalty: 'l2', lambda: 1e-4, folds: 0 });
  const start = new Float64Array(fit.optimum.length);
  const end = solveByBlocks(team, objectiveOf(team, fit).objective, start, { tolerance: 1e-10 });
  expect([fit.solver, end.outcome]).toEqual(['newton', 'converged']);
  expect(end.iterations).toBeLessThan(40);
  expectNear(end.at, fit.optimum, 1e-6, 1);
});

test('on many rows one fold chooses the ridge that all five would, and every fold is fitted with it', () => {
  const next = random(2);
  const normal = normalOf(next);
  const effects = Array.from({ length: 3000 }, () => normal() / 2);
  const text = tableFrom(110_000, () => {
    const [x, shop] = [normal(), Math.floor(effects.length * next())];
    return { x: x.toFixed(3), shop: `s${shop}`, y: Number(next() < sigmoid(x + effects[shop])) };
  });
  const { model, report } = trainOn(text);
  const byAll = trainOn(text, { lambda: '1se' }).report.path;
  expect(report.path.heldOutLoss[0]).not.toBe(byAll.heldOutLoss[0]);
  expect(model.lambda).toBe(byAll.lambdas[byAll.best]);
  expectNear(model.validation.logLoss, byAll.heldOutLoss[byAll.best], 1e-4);
});

test("searched terms on many rows, started from a subsample's fit, end where the same terms do unsearched", () => {
  const text = bent(20_000, 1);
  const [searched, own] = [{ searched: true }, {}].map((mark) => {
    const derived = [{ kind: 'ramps', column: 'a', knots: [-2, -1, 0, 1, 2], strength: 1, ...mark }];
    return trainOn(text, { derived, penalty: 'l2', lambda: 1e-4, folds: 0 }).model;
  });
  expect(searched.converged).toBe(true);
  expectNear(field(searched, 'estimate'), field(own, 'estimate'), 1e-5, 1);
});
