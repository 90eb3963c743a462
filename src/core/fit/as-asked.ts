// Runs the solver that the user chose, with their settings, from zero or from their own start.
import { count } from '../format';
import { DENSE_TERMS } from '../limits';
import { AUTOMATIC_SOLVER, Refusal } from '../results/finding';
import type { Team } from '../team';
import { descendFrom, descentOf, isByTheBook, startOf } from './descent';
import { atBestOptimum } from './firth';
import { isPenalised } from './plan';
import { minimise } from './solvers/minimise';
import type { Settings, Solution } from './solvers/solver';
import { informationAt, objectiveOf, type FitTask, type Solved } from './task';

/** On separated data a solver would crawl outwards for as long as it is allowed. */
const SEPARATED_ITERATIONS = { newton: 25, others: 1000 };
/** A slope below this no longer shows in a held-out score. */
const ROUGH_SLOPE = 1e-6;

/** Over √rows. SGD would take for ever to get that far, and this is an eighth of a slope's own sampling error. */
const ROUGH_SGD_SLOPE = 0.05;

export function solveAsAsked(team: Team, task: FitTask, separated: boolean, watch: Settings['watch']): Solved {
  const { plan, problem, rough } = task;
  const { solver } = plan.asked!;
  const settings = { ...plan.asked!.settings, watch };
  if (separated) settings.maxIterations ??= SEPARATED_ITERATIONS[solver === 'newton' ? solver : 'others'];
  const { at, iterations, outcome } = (isByTheBook(plan) ? solveByTheBook : solveFromZero)(team, task, settings);
  return {
    solver,
    at,
    iterations,
    outcome: separated && outcome === 'converged' ? 'stopped' : outcome,
    curvature: rough || isPenalised(plan) ? null : informationAt(team, problem, at),
  };
}

function solveByTheBook(team: Team, task: FitTask, settings: Settings): Solution {
  const descent = descentOf(team, task);
  return descendFrom(descent, startOf(task, descent), settings, task.rough ? ROUGH_SLOPE : undefined);
}

function solveFromZero(team: Team, task: FitTask, given: Settings): Solution {
  const { plan, problem, rough } = task;
  const { solver } = plan.asked!;
  const { objective, moments, outputs } = objectiveOf(team, task);
  const start = new Float64Array(outputs * problem.matrix.size);
  if (solver === 'newton' && !objective.l1 && start.length > DENSE_TERMS) {
    const sizes = `up to ${count(DENSE_TERMS)} coefficients, and this model has ${count(start.length)}`;
    throw new Refusal(`Newton's method takes ${sizes}.`, [AUTOMATIC_SOLVER]);
  }

  const settings = { ...given };
  const { watch } = settings;
  if (rough && solver !== 'newton' && solver !== 'sgd') settings.tolerance ??= ROUGH_SLOPE;
  if (rough && solver === 'sgd' && !watch) settings.tolerance ??= ROUGH_SGD_SLOPE / Math.sqrt(problem.sample.total);
  const solve = (at: Float64Array) => minimise(team, { solver, objective, moments, start: { at }, settings });
  // A loss curve shows one descent, and a fold only predicts.
  return plan.method === 'firth' && !watch && !rough ? atBestOptimum(team, problem, start, solve) : solve(start);
}
