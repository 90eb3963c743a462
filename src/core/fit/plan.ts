// A plan says how rows are fitted. It is made once, in planning/, and then the whole table, every fold and every loss
// curve are fitted by it. The checks read it, and never work out for themselves what the fit did.
import type { Design } from '../design/design';
import { familyFor } from '../family/response';
import { DENSE_TERMS } from '../limits';
import type { Options, SolverName } from '../options/options';
import { takesRate } from '../options/solver-rules';
import type { Method } from '../results/model';
import type { InputSelection, Selection, Target } from '../selection/selection';
import type { Regressors } from './regressors';
import type { Separation } from './separation/separation';
import type { Settings } from './solvers/solver';

/** What can be decided without a fit, and even without a target. */
export interface Outline {
  /** Every term, learned on all the rows. */
  design: Design;
  /** Those that the method fits. */
  regressors: Regressors;
  method: Method;
  /** Why maximum likelihood could not be used, where the method was left to us. */
  reason: 'separation' | 'wide' | 'large' | 'kernel' | null;
  /** Null if none was found. It is not looked for where a penalty is needed anyway. */
  separation: Separation | null;
}

export interface Plan extends Outline {
  selection: Selection;
  options: Options;
  /** Null without an L1 or L2 penalty, and until its strength is chosen. */
  lambda: number | null;
  /** L1's share of the penalty. */
  l1Ratio: number;
  /** Whether the penalty measures 0/1 terms by their standard deviation, as it does numbers. If not, rare ones shrink most. */
  scalesIndicators: boolean;
  /** The user's own solver and settings, which start from zero. Null where the optimum is reached the quickest way. */
  asked: { solver: SolverName; settings: Settings } | null;
  /** The plan for a fold that is separated, though all the rows together are not. */
  ifSeparated: Plan | null;
}

/** Firth's method does not count: it has no strength, and its estimates have standard errors. */
export const isPenalised = ({ method }: { method: Method }): boolean => method !== 'ml' && method !== 'firth';

/** The same plan, with a solver that starts from zero.  */
export function withOwnSolver(plan: Plan, solver: SolverName): Plan {
  const { maxIterations, tolerance, seed } = plan.options;
  const learningRate = takesRate(solver) ? plan.options.learningRate : undefined;
  return { ...plan, asked: { solver, settings: { maxIterations, tolerance, learningRate, seed } } };
}

/** Past this many coefficients, factoring a Hessian costs more than L-BFGS's extra passes. */
export const NEWTON_RIDGE_TERMS = 400;

/** Without a penalty it is always Newton's method, whose Hessian is needed anyway. */
export function quickestSolver(plan: Pick<Plan, 'method' | 'l1Ratio' | 'design' | 'selection'>): SolverName {
  if (!isPenalised(plan)) return 'newton';
  const { target, sample } = plan.selection;
  const coefficients = plan.design.matrix.size * familyFor(target).penalisedVectors;
  // L1 keeps about as many terms as there are rows, at most, and Newton's working set must hold them.
  if (plan.l1Ratio > 0) return Math.min(coefficients, sample.rows.length) <= DENSE_TERMS ? 'newton' : 'gd';
  return coefficients <= NEWTON_RIDGE_TERMS ? 'newton' : 'lbfgs';
}

/** A selection whose target may not be chosen yet. */
export type Checked = InputSelection & { target?: Target };

export const hasTarget = (selection: Checked): selection is Selection => selection.target !== undefined;
