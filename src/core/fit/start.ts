// Where Newton's method starts. A good start saves passes over the whole table.
import { classTotals, familyOf } from '../family/response';
import { moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import type { Team } from '../team';
import { makeObjective, ROW_CURVATURE, type DenseObjective, type Penalty } from './objective';
import { orderedNullFit } from './ordered';
import { coefficientsAt, type Problem } from './problem';
import { blocksCost, solveByBlocks } from './solvers/by-blocks';
import { minimise, runNewton } from './solvers/minimise';
import type { NewtonSettings } from './solvers/newton';
import type { Settings, Start } from './solvers/solver';

/** In gradients. */
const DEAR_HESSIAN = 12;
const ROWS_PER_COEFFICIENT = 20;
const LEAST_ROWS = 4096;
/** A subsample's Hessian is off by about √(terms / rows), and each pass over all rows then gains that factor. */
const LARGEST_SHARE = 1 / 4;
/** Neighbouring rows are read at a fraction of the cost of scattered ones. */
const RUN = 256;

/** The best fit that has only intercepts. */
export function nullFit(problem: Problem, outputs: number): Float64Array {
  const totals = classTotals(problem);
  if (familyOf(problem).sharesSlopes) return orderedNullFit(totals, problem.matrix.size);
  const at = new Float64Array(outputs * problem.matrix.size);
  for (let k = 0; k < outputs; k++) {
    const logOdds = Math.log(totals[k + problem.classes - outputs] / totals[0]);
    at[k * problem.matrix.size] = Number.isFinite(logOdds) ? logOdds : 0;
  }
  return at;
}

/** `until` may end the search for a start early. */
export function findStart(
  team: Team,
  problem: Problem,
  outputs: number,
  penalty: Penalty,
  until?: Settings['until'],
): Start {
  const objective = makeObjective(team, problem).withPenalty(penalty);
  const few = Math.max(LEAST_ROWS, ROWS_PER_COEFFICIENT * problem.matrix.size * outputs);
  if (few <= LARGEST_SHARE * problem.sample.rows.length) return fromSubsample(team, problem, outputs, objective, few);

  if (objective.hessianCost < DEAR_HESSIAN || penalty.l1) return { at: nullFit(problem, outputs) };

  // For the price of two Hessians, L-BFGS usually ends so near the optimum that Newton's method needs only one. It is
  // quicker where the baseline has coefficients of its own, as under a penalty, since no class then pulls on all the others.
  const start = { at: nullFit(problem, familyOf(problem).penalisedVectors) };
  const asGiven = (at: Float64Array) => (at.length > outputs * problem.matrix.size ? coefficientsAt(problem, at) : at);
  const maxIterations = Math.ceil(2 * objective.hessianCost);
  const settings: Settings = {
    tolerance: 1e-9,
    maxIterations,
    until: until && ((iteration, at) => until(iteration, asGiven(at))),
  };
  if (blocksCost(objective, familyOf(problem).penalisedVectors) <= objective.hessianCost / 4)
    return { at: asGiven(solveByBlocks(team, objective, start.at, settings).at) };
  const termMoments = moments(team, problem.matrix, problem.sample);
  return {
    at: asGiven(minimise(team, { solver: 'lbfgs', objective, moments: termMoments, start, settings, rough: true }).at),
  };
}

/** The fit and Hessian of a part of a large table, itself started from a few rows. */
function fromSubsample(team: Team, problem: Problem, outputs: number, whole: DenseObjective, few: number): Start {
  const { sample } = problem;
  // Beyond the rows whose Hessian costs two passes over all of them, more rows cost more than they save.
  const many = Math.max(few, Math.ceil(Math.min(LARGEST_SHARE, 2 / whole.hessianCost) * sample.rows.length));

  function fit(rows: number, settings: NewtonSettings, from?: Start): Start {
    const part = { ...problem, sample: thinSample(sample, rows, RUN) };
    const start = from ?? { at: nullFit(part, outputs) };
    // A ridge of one row's curvature keeps the fit finite where the part is separated, or lacks a rare level.
    const ridge = start.at.map((_, j) => ROW_CURVATURE / rows + (whole.ridge?.[j] ?? 0));
    const objective = makeObjective(team, part).withPenalty({ ridge, l1: whole.l1 });
    const { at, curvature } = runNewton(team, objective, start, { ...settings, maxIterations: 12 });
    return { at, curvature };
  }
  const { at, curvature } = fit(
    many,
    { tolerance: 0.3, exact: true },
    many < 2 * few ? undefined : fit(few, { tolerance: 0.1 }),
  );
  if (!curvature || curvature.terms) return { at, curvature };

  const { hessian } = curvature;
  for (let j = 0; j < at.length; j++) hessian[j * at.length + j] += ROW_CURVATURE / many;
  return { at, curvature: { hessian } };
}
