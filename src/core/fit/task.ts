// One problem to be solved by a plan, and the objective that the plan makes of it.
import { familyOf } from '../family/response';
import { moments, type Moments } from '../kernels/moments';
import type { SolverName } from '../options/options';
import type { Team } from '../team';
import { firthObjective } from './firth';
import { makeObjective, type DenseObjective } from './objective';
import { penalise, penaltyOf } from './penalty';
import type { Plan } from './plan';
import type { Problem } from './problem';
import type { Regressors } from './regressors';
import type { Curvature, Solution, Start } from './solvers/solver';

export interface FitTask {
  plan: Plan;
  regressors: Regressors;
  problem: Problem;
  start?: Start;
  /** Only its predictions are wanted: it needs no Hessian at the end, and fewer digits. */
  rough: boolean;
}

export interface Solved extends Omit<Solution, 'loss'> {
  solver: SolverName;
  curvature: Curvature | null;
}

export function objectiveOf(
  team: Team,
  { plan, regressors, problem }: Pick<FitTask, 'plan' | 'regressors' | 'problem'>,
): { objective: DenseObjective; moments: Moments; outputs: number } {
  if (plan.lambda !== null) {
    const penalised = penalise(team, problem, regressors.design, plan.scalesIndicators);
    const objective = makeObjective(team, problem).withPenalty(penaltyOf(penalised, plan.lambda, plan.l1Ratio));
    return { ...penalised, objective };
  }
  return {
    objective: plan.method === 'firth' ? firthObjective(team, problem) : makeObjective(team, problem),
    moments: moments(team, problem.matrix, problem.sample),
    outputs: familyOf(problem).vectors,
  };
}

/** The Fisher information of one row, on average. */
export const informationAt = (team: Team, problem: Problem, at: Float64Array): Curvature => ({
  hessian: makeObjective(team, problem).evaluate(at, 'full').curvature,
});
