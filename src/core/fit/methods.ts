// One function for each way to fit. Each takes the quickest solver; `resolve.ts` runs the user's own.
import type { Design } from '../design/design';
import { DENSE_TERMS } from '../limits';
import type { Method } from '../results/model';
import type { Team } from '../team';
import { firthObjective, refitIntercept } from './firth';
import type { Fit, Problem } from './fit';
import { minimise, penalisedSolver, runNewton } from './minimise';
import { makeObjective, NO_PENALTY } from './objective';
import { againstBaseline, penalise, penaltyOf } from './penalty';
import type { Separation } from './separation/separation';
import type { Solution } from './solvers/solver';
import { findStart, nullFit, type Start } from './start';

export interface Fitting {
  design: Design;
  problem: Problem;
  /** A nearby fit of the same matrix. */
  start?: Start;
  /** Only its predictions are wanted: it needs no Hessian at the end, and fewer digits. */
  rough: boolean;
}

export interface Strength {
  method: Method;
  lambda: number;
  l1Ratio: number;
}

/** Newton's last step leaves a small share of this in the scores. */
const ROUGH_TOLERANCE = 1e-3;
/** Overlapping classes nearly always converge in fewer, so only then is it worth testing for separation. */
const USUAL_ITERATIONS = 15;

function fitOf({ design, problem }: Fitting, method: Method, { at, iterations, outcome }: Solution): Fit {
  const coefficients = againstBaseline(at, problem);
  const none = { fallback: null, lambda: null, hessian: null, covariance: null, separation: null };
  return {
    ...none,
    design,
    problem,
    method,
    l1Ratio: 0,
    solver: 'newton',
    outcome,
    iterations,
    coefficients,
    optimum: at,
    redundant: [],
  };
}

/** On separated data it gives the last iterate, with what `test` found. */
export function fitMaximumLikelihood(team: Team, fitting: Fitting, test: () => Separation | null): Fit {
  const { problem, rough } = fitting;
  const objective = makeObjective(team, problem);
  const { at, memory } = fitting.start ?? findStart(team, problem, problem.classes - 1, NO_PENALTY);
  const settings = rough ? { tolerance: ROUGH_TOLERANCE } : { exact: true };
  let end = runNewton(team, objective, at, { ...settings, maxIterations: USUAL_ITERATIONS }, memory);
  const separation = end.outcome === 'converged' ? null : test();
  if (end.outcome !== 'converged' && !separation) {
    const rest = runNewton(team, objective, end.at, settings);
    end = { ...rest, iterations: end.iterations + rest.iterations };
  }
  return { ...fitOf(fitting, 'ml', end), separation, hessian: end.point.curvature.length ? end.point.curvature : null };
}

export function fitFirth(team: Team, fitting: Fitting): Fit {
  const { problem, rough } = fitting;
  const start = fitting.start?.at ?? nullFit(problem, 1);
  const end = runNewton(team, firthObjective(team, problem), start, { tolerance: rough ? 1e-6 : 1e-9 });
  return {
    ...fitOf(fitting, 'firth', end),
    coefficients: refitIntercept(team, problem, end.at),
    hessian: rough ? null : makeObjective(team, problem).evaluate(end.at, 'full').curvature,
  };
}

export function fitPenalised(team: Team, fitting: Fitting, strength: Strength): Fit {
  const { design, problem, rough } = fitting;
  const penalised = penalise(team, problem, design);
  const { outputs, moments } = penalised;
  const penalty = penaltyOf(penalised, strength.lambda, strength.l1Ratio);
  const length = outputs * problem.matrix.size;
  let solver = penalisedSolver(strength.l1Ratio, length, problem.sample);
  const cold = () => ({ at: nullFit(problem, outputs), memory: {} });
  const { at, memory } = fitting.start ?? (solver === 'newton' ? findStart(team, problem, outputs, penalty) : cold());
  const objective = makeObjective(team, problem).withPenalty(penalty);
  const tolerance =
    solver === 'newton' ? (rough ? ROUGH_TOLERANCE : 1e-8) : rough ? 1e-6 : length > DENSE_TERMS ? 1e-8 : undefined;
  let end = minimise(team, { solver, objective, moments, start: at, settings: { tolerance }, memory });
  if (solver === 'newton' && end.outcome === 'stopped' && penalty.l1 && length > DENSE_TERMS) {
    // More terms are in the model than Newton's working set can hold.
    solver = 'gd';
    end = minimise(team, { solver, objective, moments, start: end.at, settings: { tolerance: 1e-8 } });
  }
  return { ...fitOf(fitting, strength.method, end), ...strength, solver };
}
