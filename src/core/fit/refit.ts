import type { RowLoss } from '../kernels/row-loss';
import type { Team } from '../team';
import type { Problem } from './fit';
import { minimise, penalisedSolver, runNewton } from './minimise';
import { makeObjective, NO_PENALTY, rowLossOf } from './objective';
import { againstBaseline, penalise, penaltyOf } from './penalty';
import { findStart, nullFit } from './start';

export interface Refit {
  coefficients: Float64Array;
  /** The mean row loss, without the penalty. */
  loss: number;
  converged: boolean;
}

/** A plain fit for checks and comparisons. `start` serves a fit without a ridge; the hinge loss takes two classes. */
export function refit(
  team: Team,
  problem: Problem,
  { start, ridge, loss }: { start?: Float64Array; ridge?: number; loss?: 'logistic' | 'hinge' } = {},
): Refit {
  const rowLoss: RowLoss = loss === 'hinge' ? { kind: 'hinge', labels: problem.labels } : rowLossOf(problem);
  const plain = makeObjective(team, problem, rowLoss);
  if (!ridge) {
    const { at, memory } = start
      ? { at: start, memory: {} }
      : findStart(team, problem, problem.classes - 1, NO_PENALTY, rowLoss);
    const end = runNewton(team, plain, at, { maxIterations: 100 }, memory);
    return { coefficients: end.at, loss: end.point.loss - end.gain, converged: end.outcome === 'converged' };
  }
  const penalised = penalise(team, problem);
  const first = nullFit(problem, penalised.outputs);
  const { at, outcome } = minimise(team, {
    solver: penalisedSolver(0, first.length, problem.sample),
    objective: plain.withPenalty(penaltyOf(penalised, ridge, 0)),
    moments: penalised.moments,
    start: first,
    settings: {},
  });
  return {
    coefficients: againstBaseline(at, problem),
    loss: plain.evaluate(at).loss,
    converged: outcome === 'converged',
  };
}
