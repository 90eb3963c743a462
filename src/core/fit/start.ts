// Where Newton's method starts. A good start saves passes over the whole table.
import { thinSample } from '../kernels/sample';
import type { RowLoss } from '../kernels/row-loss';
import type { Team } from '../team';
import type { Problem } from './fit';
import { runNewton } from './minimise';
import { makeObjective, type Penalty } from './objective';
import type { Memory } from './solvers/cholesky-stepper';

export interface Start {
  at: Float64Array;
  memory: Memory;
}

/** A subsample's Hessian is off by about 2 √(terms / rows), and each later pass gains that factor. */
const ROWS_PER_TERM = 50;
const LEAST_ROWS = 4096;
const SHARE = 1 / 32;
/** Neighbouring rows are read at a fraction of the cost of scattered ones. */
const RUN = 64;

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

/** For a large table a subsample's fit, with its Hessian; otherwise the intercepts alone. */
export function findStart(team: Team, problem: Problem, outputs: number, penalty: Penalty, loss?: RowLoss): Start {
  const { matrix, sample } = problem;
  const rows = Math.ceil(Math.max(LEAST_ROWS, ROWS_PER_TERM * matrix.size, SHARE * sample.rows.length));
  if (sample.rows.length < 4 * rows) return { at: nullFit(problem, outputs), memory: {} };

  const part = { ...problem, sample: thinSample(sample, rows, RUN) };
  const start = nullFit(part, outputs);
  // One row's worth of ridge keeps the subsample's fit finite where it is separated, or lacks a rare level.
  const slight = 0.25 / rows;
  const ridge = start.map((_, j) => slight + (penalty.ridge?.[j] ?? 0));
  const objective = makeObjective(team, part, loss).withPenalty({ ridge, l1: penalty.l1 });
  const memory: Memory = {};
  const settings = { tolerance: 0.02, maxIterations: 12, exact: !penalty.l1 };
  const { at } = runNewton(team, objective, start, settings, memory);
  const { hessian, terms } = memory;
  if (hessian && !terms) for (let j = 0; j < at.length; j++) hessian[j * at.length + j] += slight;
  return { at, memory };
}
