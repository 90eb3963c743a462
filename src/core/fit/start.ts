// Where Newton's method starts. A good start saves passes over the whole table.
import { thinSample } from '../kernels/sample';
import type { Team } from '../team';
import type { Problem } from './fit';
import { runNewton } from './minimise';
import { makeObjective, type Penalty } from './objective';
import type { Memory } from './solvers/cholesky-stepper';

export interface Start {
  at: Float64Array;
  memory: Memory;
}

const ROWS_PER_TERM = 20;
const LEAST_ROWS = 4096;
/** A subsample's Hessian is off by about √(terms / rows), and each pass over all rows then gains that factor. */
const LARGEST_SHARE = 1 / 4;
/** Neighbouring rows are read at a fraction of the cost of scattered ones. */
const RUN = 256;

/** The weight of each class. */
export function classTotals({ sample: { rows, weights }, labels, classes }: Omit<Problem, 'matrix'>): Float64Array {
  const totals = new Float64Array(classes);
  for (let i = 0; i < rows.length; i++) totals[labels[rows[i]]] += weights ? weights[i] : 1;
  return totals;
}

/** The best fit that has only intercepts. */
export function nullFit(problem: Problem, outputs: number): Float64Array {
  const totals = classTotals(problem);
  const at = new Float64Array(outputs * problem.matrix.size);
  for (let k = 0; k < outputs; k++) {
    const logOdds = Math.log(totals[k + problem.classes - outputs] / totals[0]);
    at[k * problem.matrix.size] = Number.isFinite(logOdds) ? logOdds : 0;
  }
  return at;
}

/** For a large table, the fit and Hessian of a part of it, itself started from fewer rows. Else the intercepts. */
export function findStart(team: Team, problem: Problem, outputs: number, penalty: Penalty): Start {
  const { matrix, sample } = problem;
  const few = Math.max(LEAST_ROWS, ROWS_PER_TERM * matrix.size);
  // Beyond the rows whose Hessian costs two passes over all of them, more rows cost more than they save.
  const share = Math.min(LARGEST_SHARE, 2 / makeObjective(team, problem).hessianCost);
  const many = Math.max(few, Math.ceil(share * sample.rows.length));
  if (few > LARGEST_SHARE * sample.rows.length) return { at: nullFit(problem, outputs), memory: {} };

  // One row's worth of ridge keeps a fit finite where the rows are separated, or lack a rare level.
  const slight = 0.25 / many;
  const memory: Memory = {};
  let at: Float64Array | undefined;
  for (const rows of many < 2 * few ? [many] : [few, many]) {
    const part = { ...problem, sample: thinSample(sample, rows, RUN) };
    at ??= nullFit(part, outputs);
    const ridge = at.map((_, j) => 0.25 / rows + (penalty.ridge?.[j] ?? 0));
    const objective = makeObjective(team, part).withPenalty({ ridge, l1: penalty.l1 });
    const settings = { tolerance: rows === many ? 0.3 : 0.1, maxIterations: 12, exact: rows === many };
    at = runNewton(team, objective, at, settings, memory).at;
  }
  const { hessian, terms } = memory;
  if (hessian && !terms) for (let j = 0; j < at!.length; j++) hessian[j * at!.length + j] += slight;
  return { at: at!, memory };
}
