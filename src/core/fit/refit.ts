// Plain fits that analyses compare a run with.
import type { Team } from '../team';
import type { Problem } from './fit';
import { minimise, penalisedSolver, runNewton } from './minimise';
import { makeObjective } from './objective';
import { penalise, penaltyOf } from './penalty';
import { nullFit } from './start';

/** The lowest mean log loss, without a penalty. */
export function refit(team: Team, problem: Problem, start: Float64Array): { loss: number; converged: boolean } {
  const end = runNewton(team, makeObjective(team, problem), start, { maxIterations: 100 });
  return { loss: end.point.loss - end.gain, converged: end.outcome === 'converged' };
}

/** The coefficients of a two-class linear SVM: the squared hinge loss, with a ridge on standardised terms. */
export function fitHinge(team: Team, problem: Problem, ridge: number): Float64Array {
  const penalised = penalise(team, problem);
  const plain = makeObjective(team, problem, { kind: 'hinge', labels: problem.labels });
  return minimise(team, {
    solver: penalisedSolver(0, problem.matrix.size, problem.sample),
    objective: plain.withPenalty(penaltyOf(penalised, ridge, 0)),
    moments: penalised.moments,
    start: nullFit(problem, 1),
    settings: {},
  }).at;
}
