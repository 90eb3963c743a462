// The quickest way to each method's optimum: from a good start, with the solver that suits its size.
import type { Design } from '../design/design';
import { familyOf, type Response } from '../family/response';
import { DENSE_TERMS } from '../limits';
import type { SolverName } from '../options/options';
import { isSearched } from '../options/searched';
import type { Team } from '../team';
import { atBestOptimum, firthObjective, firthWork } from './firth';
import { gradientWork, makeObjective, NO_PENALTY, type DenseObjective } from './objective';
import { quickestSolver } from './plan';
import { countCoefficients, problemOn, type Problem } from './problem';
import { allTerms } from './regressors';
import { solveSearchedTerms } from './searched-terms';
import { separationSearch, type Search, type Separation } from './separation/separation';
import { blocksCost, solveByBlocks } from './solvers/by-blocks';
import { hasVeryFarRow } from './solvers/far-rows';
import { minimise, runNewton } from './solvers/minimise';
import type { NewtonSettings } from './solvers/newton';
import type { Settings, Start } from './solvers/solver';
import { findStart, nullFit } from './start';
import { informationAt, objectiveOf, type FitTask, type Solved } from './task';

/** Newton's last step leaves a small share of this in the scores. */
const ROUGH_TOLERANCE = 1e-3;
/** Overlapping classes nearly always converge in fewer, so only then is it worth the exact test for separation. */
const USUAL_ITERATIONS = 15;
/** The iterations at which it is worth a pass over the rows to see whether some class is already told from the rest. */
const LOOKS = new Set([7, 10, 14, 20, 28, 40, 56, 80, 112, 160]);

/** With this many rows for each coefficient, the whole table's Hessian is a fold's too, to a few hundredths. */
const PLENTY_OF_ROWS = 300;
const FEW_ROWS = 30;

/** One step on so good a Hessian then leaves only those hundredths of the way. */
function roughGoal(problem: Problem): NewtonSettings {
  const plenty = problem.sample.rows.length >= PLENTY_OF_ROWS * Math.max(100, countCoefficients(problem));
  return plenty ? { tolerance: 0.03, largestSlope: 0.01 } : { tolerance: ROUGH_TOLERANCE };
}

export function solveQuickly(team: Team, task: FitTask): Solved & { separation: Separation | null } {
  if (task.plan.method === 'ml') return maximumLikelihood(team, task);
  return { ...(task.plan.method === 'firth' ? firth(team, task) : penalised(team, task)), separation: null };
}

/** Ends a solver as soon as its coefficients show separation, which it then hands to `take`. */
function lookingFor(search: Search, take: (found: Separation) => void): Settings['until'] {
  return (iteration, at) => {
    const found = LOOKS.has(iteration) ? search.suggestedBy(at) : null;
    if (found) take(found);
    return found !== null;
  };
}

/** The separation that shows on the way to a start for Newton's method, which for a large model needs no Hessian. */
export function probeForSeparation(team: Team, response: Response, design: Design): Separation | null {
  const problem = problemOn(response, design.matrix);
  let separation: Separation | null = null;
  const until = lookingFor(separationSearch(team, problem, allTerms(design), true), (found) => (separation = found));
  findStart(team, problem, familyOf(problem).vectors, NO_PENALTY, until);
  return separation;
}

/** On separated data it ends where it was when that became clear. */
function maximumLikelihood(team: Team, task: FitTask): Solved & { separation: Separation | null } {
  const { plan, regressors, problem, start, rough } = task;
  const { vectors: outputs } = familyOf(problem);
  const objective = makeObjective(team, problem);
  const goal = rough ? roughGoal(problem) : { exact: true };
  const search = separationSearch(team, problem, regressors, !rough);
  let separation = rough ? null : plan.separation;
  const until = lookingFor(search, (found) => (separation ??= found));

  const first =
    separation || hasVeryFarRow(problem.matrix)
      ? { at: nullFit(problem, outputs) }
      : (start ?? findStart(team, problem, outputs, NO_PENALTY, until));
  const unconverged = { solver: 'newton', outcome: 'stopped', curvature: null } as const;
  // Another method is about to take over, so there is no point in going on.
  if (separation && plan.options.penalty !== 'none') return { ...unconverged, at: first.at, iterations: 0, separation };

  const settings = { ...goal, maxIterations: USUAL_ITERATIONS, until: separation ? undefined : until };
  const solve = (on: DenseObjective) => runNewton(team, on, first, settings);
  // A fold of few rows for each coefficient takes many steps on the borrowed Hessian.
  const manySteps = rough && problem.sample.rows.length < FEW_ROWS * countCoefficients(problem);
  const usual = manySteps ? objective.keepingRows(solve, { rough }) : solve(objective);
  if (usual.outcome !== 'converged') separation ??= search.inSingleColumns() ?? search.exactly(usual.step);
  if (separation) return { ...unconverged, at: usual.at, iterations: usual.iterations, separation };

  const end = usual.outcome === 'converged' ? usual : runNewton(team, objective, { at: usual.at }, goal);
  const iterations = end.iterations + (end === usual ? 0 : usual.iterations);
  return {
    solver: 'newton',
    at: end.at,
    iterations,
    outcome: end.outcome,
    curvature: end.curvature ?? null,
    separation,
  };
}

/** Where an evaluation takes more work than this, digits that nobody sees are not worth their time. */
const DEAR_EVALUATION = 5e5;

function firthGoal(problem: Problem, rough: boolean): NewtonSettings {
  if (firthWork(problem) < DEAR_EVALUATION) return { tolerance: rough ? 1e-6 : 1e-9 };
  // On separated data the optimum lies in a long flat valley, and a twentieth of a standard error is near enough to predict.
  return rough ? { tolerance: 0.05 / Math.sqrt(problem.sample.total), valueOnly: true } : { tolerance: 1e-6 };
}

function firth(team: Team, { problem, start, rough }: FitTask): Solved {
  const solve = (from: Float64Array) =>
    runNewton(team, firthObjective(team, problem), { at: from }, firthGoal(problem, rough));
  const first = start?.at ?? nullFit(problem, 1);
  // A fold only predicts, which any optimum does about equally well.
  const { at, iterations, outcome } = rough ? solve(first) : atBestOptimum(team, problem, first, solve);
  return { solver: 'newton', at, iterations, outcome, curvature: rough ? null : informationAt(team, problem, at) };
}

/** The least slope that seven digits of the table's numbers can show, and the least that all of them can. */
const [ROUGH_SLOPE, FINE_SLOPE] = [1e-8, 1e-10];
/** Where a gradient takes more work than this, most of the way is gone on seven digits. */
const DEAR_GRADIENT = 1e6;
/** In gradients: fewer than the blocks of the Hessian nearly always save. */
const CHEAP_BLOCKS = 20;

function penalised(team: Team, task: FitTask): Solved {
  const { plan, problem, rough } = task;
  const { objective, moments, outputs } = objectiveOf(team, task);
  if (isSearched(plan.options) && !objective.l1) return solveSearchedTerms(team, task, { objective, moments, outputs });
  const run = (solver: SolverName, start: Start, tolerance: number): Solved => {
    const how = { settings: { tolerance }, rough: tolerance >= ROUGH_SLOPE };
    const { at, iterations, outcome } = minimise(team, { solver, objective, moments, start, ...how });
    return { solver, at, iterations, outcome, curvature: null };
  };
  const solver = quickestSolver(plan);
  if (solver !== 'newton') {
    const start = task.start ?? { at: nullFit(problem, outputs) };
    if (rough) return run(solver, start, 1e-6);
    const [large, dear] = [start.at.length > DENSE_TERMS, gradientWork(problem) >= DEAR_GRADIENT];
    const tolerance = large ? ROUGH_SLOPE : FINE_SLOPE;
    if (dear && !objective.l1 && blocksCost(objective, outputs) < CHEAP_BLOCKS)
      return { ...solveByBlocks(team, objective, start.at, { tolerance }), solver, curvature: null };
    if (large || !dear) return run(solver, start, tolerance);
    const near = run(solver, start, ROUGH_SLOPE);
    const end = run(solver, { at: near.at }, FINE_SLOPE);
    return { ...end, iterations: near.iterations + end.iterations };
  }

  const end = run('newton', task.start ?? findStart(team, problem, outputs, objective), rough ? ROUGH_TOLERANCE : 1e-8);
  // Under L1, more terms may be in the model than Newton's working set can hold.
  return end.outcome === 'stopped' && objective.l1 && end.at.length > DENSE_TERMS
    ? run('gd', { at: end.at }, 1e-8)
    : end;
}
