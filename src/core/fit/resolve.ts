// Solves a settled fit's problem again from zero, with the solver and settings that the user chose.
import { moments } from '../kernels/moments';
import { DENSE_TERMS } from '../limits';
import type { Options, SolverName } from '../options/options';
import { solversOf, takesRate } from '../options/solver-rules';
import { AUTOMATIC_SOLVER, Refusal } from '../results/finding';
import type { Team } from '../team';
import { firthObjective, refitIntercept } from './firth';
import type { Fit } from './fit';
import { canRun, minimise, type Minimisation } from './minimise';
import { makeObjective } from './objective';
import { againstBaseline, penalise, penaltyOf } from './penalty';

type Posed = Pick<Fit, 'design' | 'problem' | 'method' | 'lambda' | 'l1Ratio'>;

/** The user's solver, unless `auto` fell back on a penalty that it cannot take. */
export const chosenSolver = (fit: Fit, { solver }: Options): SolverName =>
  solver !== 'auto' && solversOf(fit.method).includes(solver) ? solver : fit.solver;

export const isCustom = (fit: Fit, options: Options): boolean =>
  chosenSolver(fit, options) !== fit.solver ||
  options.maxIterations !== undefined ||
  options.tolerance !== undefined ||
  (options.learningRate !== undefined && fit.solver === 'gd');

export function fromZero(team: Team, posed: Posed, solver: SolverName, options: Options): Minimisation {
  const { design, problem, method, lambda, l1Ratio } = posed;
  const penalised = lambda === null ? null : penalise(team, problem, design);
  const plain = method === 'firth' ? firthObjective(team, problem) : makeObjective(team, problem);
  const objective = penalised && lambda ? plain.withPenalty(penaltyOf(penalised, lambda, l1Ratio)) : plain;
  const start = new Float64Array((penalised?.outputs ?? problem.classes - 1) * problem.matrix.size);
  if (!canRun(solver, objective, start.length)) {
    throw new Refusal(`Newton's method takes up to ${DENSE_TERMS} coefficients, and this model has ${start.length}.`, [
      AUTOMATIC_SOLVER,
    ]);
  }
  const { maxIterations, tolerance, seed } = options;
  const learningRate = takesRate(solver) ? options.learningRate : undefined;
  return {
    solver,
    objective,
    start,
    moments: penalised?.moments ?? moments(team, problem.matrix, problem.sample),
    settings: { maxIterations, tolerance, learningRate, seed },
  };
}

/** On separated data a solver would crawl outwards for as long as it is allowed. */
const SEPARATED_ITERATIONS = 25;
/** A slope below this no longer shows in a held-out score. */
const ROUGH_SLOPE = 1e-6;

/** Limits a run that is wanted only for its predictions or its curve, or that has no optimum to reach. */
export function limit(run: Minimisation, rough: boolean, separated: boolean): Minimisation {
  const settings = { ...run.settings };
  if (rough && run.solver !== 'newton' && run.solver !== 'sgd') settings.tolerance ??= ROUGH_SLOPE;
  if (separated) settings.maxIterations ??= run.solver === 'newton' ? SEPARATED_ITERATIONS : 1000;
  return { ...run, settings };
}

export function resolve(team: Team, fit: Fit, options: Options, rough: boolean): Fit {
  if (!isCustom(fit, options)) return fit;
  const { problem, method } = fit;
  const solver = chosenSolver(fit, options);
  const separated = method === 'ml' && fit.separation !== null;
  const run = limit(fromZero(team, fit, solver, options), rough, separated);
  const { at, iterations, outcome } = minimise(team, run);
  const needsHessian = fit.lambda === null && !rough;
  return {
    ...fit,
    solver,
    iterations,
    outcome: separated && outcome === 'converged' ? 'stopped' : outcome,
    optimum: at,
    coefficients: method === 'firth' ? refitIntercept(team, problem, at) : againstBaseline(at, problem),
    hessian: needsHessian ? makeObjective(team, problem).evaluate(at, 'full').curvature : null,
  };
}
