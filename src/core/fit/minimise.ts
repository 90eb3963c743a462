// Runs a solver, chosen by name, on an objective in the matrix's units.
import { keepingRows } from '../kernels/kept-rows';
import type { Sample } from '../kernels/matrix';
import type { Moments } from '../kernels/moments';
import { DENSE_TERMS } from '../limits';
import type { SolverName } from '../options/options';
import type { Team } from '../team';
import type { DenseObjective } from './objective';
import { choleskyStepper, type Memory } from './solvers/cholesky-stepper';
import { coordinateStepper } from './solvers/coordinate-stepper';
import { gradientDescent } from './solvers/gradient-descent';
import { lbfgs } from './solvers/lbfgs';
import { newton, type NewtonSettings, type NewtonSolution } from './solvers/newton';
import { newtonCg } from './solvers/newton-cg';
import { sag } from './solvers/sag';
import { sgd } from './solvers/sgd';
import type { Solution } from './solvers/solver';
import { standardise } from './standardise';

const MATRIX_FREE = { 'newton-cg': newtonCg, lbfgs, gd: gradientDescent, sgd, sag };

/** Past this many coefficients, factoring a Hessian costs more than L-BFGS's extra passes. */
const NEWTON_RIDGE_TERMS = 400;

/** What `auto` picks for a penalised fit. Without a penalty it is always Newton, whose Hessian is needed anyway. */
export function penalisedSolver(l1Ratio: number, coefficients: number, { rows }: Sample): SolverName {
  // L1 keeps about as many terms as there are rows, at most, and Newton's working set must hold them.
  if (l1Ratio > 0) return Math.min(coefficients, rows.length) <= DENSE_TERMS ? 'newton' : 'gd';
  return coefficients <= NEWTON_RIDGE_TERMS ? 'newton' : 'lbfgs';
}

export const canRun = (solver: SolverName, objective: DenseObjective, coefficients: number): boolean =>
  solver !== 'newton' || objective.l1 !== null || coefficients <= DENSE_TERMS;

export function runNewton(
  team: Team,
  objective: DenseObjective,
  start: Float64Array,
  settings: NewtonSettings,
  memory: Memory = {},
): NewtonSolution {
  const stepper = objective.l1
    ? coordinateStepper(objective, memory, () => team.checkpoint())
    : choleskyStepper(objective, memory);
  return newton(objective, start, stepper, settings);
}

export interface Minimisation {
  solver: SolverName;
  objective: DenseObjective;
  moments: Moments;
  start: Float64Array;
  settings: NewtonSettings;
  memory?: Memory;
}

export function minimise(team: Team, { solver, objective, moments, start, settings, memory }: Minimisation): Solution {
  if (solver === 'newton') return runNewton(team, objective, start, settings, memory);
  const standard = standardise(objective, moments, start.length);
  const solution = keepingRows(team, [objective], () =>
    MATRIX_FREE[solver](standard.objective, standard.toStandard(start), {
      ...settings,
      watch: settings.watch && ((iteration, at) => settings.watch?.(iteration, standard.fromStandard(at))),
    }),
  );
  return { ...solution, at: standard.fromStandard(solution.at) };
}
