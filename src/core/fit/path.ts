// Penalised fits along falling strengths, each started where the one before ended.
import { DENSE_TERMS } from '../limits';
import { dot, moved } from '../math/vector';
import type { Team } from '../team';
import { minimise, penalisedSolver, runNewton } from './minimise';
import { makeObjective } from './objective';
import { penaltyOf, type Penalised } from './penalty';
import type { Memory } from './solvers/cholesky-stepper';
import { nullFit } from './start';

export interface PathStep {
  at: Float64Array;
  /** The share of the null deviance that it explains. */
  explained: number;
  converged: boolean;
}

/**
 * Newton's last step is taken but not checked, and leaves about a twentieth of this: as near as glmnet's default. The
 * chosen fit is then polished. Where iterations cost nothing, the finer one holds.
 */
const [NEWTON_TOLERANCE, FINE_TOLERANCE] = [4e-3, 1e-4];
/** For the solvers without a Hessian: under a tenth of a slope's own sampling error. */
const slopeTolerance = (rows: number) => Math.min(1e-4, 0.03 / Math.sqrt(rows));

/** From the weakest strength that keeps every slope at zero, in equal ratios. */
export function strengths(team: Team, { problem, factors, outputs }: Penalised, l1Ratio: number): number[] {
  const { matrix, sample } = problem;
  const { gradient } = makeObjective(team, problem).evaluate(nullFit(problem, outputs));
  const pull = gradient.reduce(
    (most, g, i) => (i % matrix.size ? Math.max(most, Math.abs(g) / factors[i % matrix.size]) : most),
    1e-6,
  );
  // No ridge gives exact zeros, so it starts where glmnet's does, and goes on to a tenth of one row's weight.
  const top = (pull / Math.max(l1Ratio, 1e-3)) * (1 + 1e-9);
  const ratio = sample.total > matrix.size ? 1e-4 : 1e-2;
  const bottom = l1Ratio > 0 ? top * ratio : Math.min(pull * 1e-4, 0.1 / sample.total);
  // Without a Hessian to carry along, each strength costs a whole fit.
  const count =
    gradient.length > DENSE_TERMS && penalisedSolver(l1Ratio, gradient.length, sample) !== 'newton'
      ? l1Ratio
        ? 50
        : 25
      : 100;
  return Array.from({ length: count }, (_, i) => top * (bottom / top) ** (i / (count - 1)));
}

export function* walkPath(
  team: Team,
  penalised: Penalised,
  { lambdas, l1Ratio, tolerance }: { lambdas: number[]; l1Ratio: number; tolerance?: number },
): Generator<PathStep> {
  const plain = makeObjective(team, penalised.problem);
  let start = nullFit(penalised.problem, penalised.outputs);
  const nullLoss = plain.evaluate(start).loss;
  const solver = penalisedSolver(l1Ratio, start.length, plain.sample);
  const memory: Memory = {};
  let before = start;
  let wasted = 0;
  for (const lambda of lambdas) {
    const objective = plain.withPenalty(penaltyOf(penalised, lambda, l1Ratio));
    if (solver !== 'newton') {
      const settings = { tolerance: tolerance ?? slopeTolerance(plain.sample.total) };
      const { at, outcome } = minimise(team, { solver, objective, moments: penalised.moments, start, settings });
      // The next fit most likely lies as far on again.
      [start, before] = [moved(at, 1, moved(at, -1, before)), at];
      yield { at, explained: 1 - plain.evaluate(at).loss / nullLoss, converged: outcome === 'converged' };
      continue;
    }
    // An old Hessian is renewed once the extra passes that it has caused would have paid for a new one.
    if (wasted > plain.hessianCost) [memory.hessian, wasted] = [undefined, 0];
    const end = runNewton(
      team,
      objective,
      start,
      { tolerance: tolerance ?? (plain.hessianCost ? NEWTON_TOLERANCE : FINE_TOLERANCE), maxIterations: 50 },
      memory,
    );
    wasted += Math.max(0, end.iterations - 1);
    start = end.point.at;
    // The loss at the end of the last step, to first order.
    const { loss, gradient } = plain.evaluate(start);
    const reached = loss + dot(gradient, moved(end.at, -1, start));
    yield { at: end.at, explained: 1 - reached / nullLoss, converged: end.outcome === 'converged' };
  }
}
