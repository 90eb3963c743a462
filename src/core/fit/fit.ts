// A fit, and the one function that makes it: for the whole table, for a fold, and for a loss curve.
import type { Design } from '../design/design';
import { learnDesign } from '../design/learn';
import { responseOf } from '../family/response';
import { haveSameColumns } from '../kernels/factors';
import type { Sample } from '../kernels/matrix';
import type { SolverName } from '../options/options';
import type { Team } from '../team';
import { solveAsAsked } from './as-asked';
import { refitIntercept } from './firth';
import { isPenalised, type Plan } from './plan';
import { coefficientsAt, problemOf, type Problem } from './problem';
import { solveQuickly } from './quickest';
import { inOriginalTerms } from './rebasing';
import { allTerms, independentTerms, type Regressors } from './regressors';
import { separationSearch, type Separation } from './separation/separation';
import type { Curvature, Settings, Solution, Start } from './solvers/solver';

export interface Fit {
  /** The plan that was followed. */
  plan: Plan;
  regressors: Regressors;
  /** In the units of the regressors' design: log-odds against the baseline, as [output × size + term]. */
  coefficients: Float64Array;
  /** The same for the regressors' own matrix, whose terms may be rebased. */
  rebasedCoefficients: Float64Array;
  /** Found only by maximum likelihood, which then has no optimum. A fold's has no causes. */
  separation: Separation | null;

  solver: SolverName;
  outcome: Solution['outcome'];
  iterations: number;
  /** What the solver worked on, and where it ended. Firth's intercept and a penalised softmax change afterwards. */
  problem: Problem;
  optimum: Float64Array;
  /** Of the mean row loss at the optimum, where the solver had it. */
  curvature: Curvature | null;
}

export interface FitRequest {
  /** The rows to learn from, if not all. Such a fit is only used to predict, so it takes fewer digits and no Hessian. */
  fold?: Sample;
  /** A fit of much the same rows, or else a point near the optimum. Either only shortens the way. */
  nearby?: Fit;
  from?: Float64Array;
  /** Whether the regressors of `nearby` are known to be independent on the fold. */
  staysIndependent?: () => boolean;
  /** Sees every iterate of the user's own solver. */
  watch?: Settings['watch'];
}

/** With fewer rows a coefficient, a penalised fit has flat directions, in which a start would never be forgotten. */
const ROWS_TO_FORGET = 20;

/** Whether one matrix's coefficients mean the same in the other. */
function sameTerms(a: Regressors, b: Regressors): boolean {
  return (
    a.matrix.size === b.matrix.size &&
    a.design.terms.every(({ name }, j) => name === b.design.terms[j].name) &&
    a.matrix.numbers.every(({ values }, j) => haveSameColumns(values, b.matrix.numbers[j]?.values)) &&
    a.matrix.categories.every(({ codes }, c) => codes === b.matrix.categories[c]?.codes)
  );
}

function startFrom(nearby: Fit, plan: Plan, regressors: Regressors, rows: number): Start | undefined {
  const forgotten = !isPenalised(plan) || (nearby.solver === 'newton' && rows > ROWS_TO_FORGET * nearby.optimum.length);
  const usable = nearby.plan.method === plan.method && nearby.outcome === 'converged' && forgotten;
  return usable && sameTerms(regressors, nearby.regressors)
    ? { at: nearby.optimum, curvature: nearby.curvature ?? undefined }
    : undefined;
}

/** What the plan learns of its terms from some of the rows alone. */
export const designOn = (team: Team, plan: Plan, fold: Sample): Design =>
  learnDesign(team, plan.selection, fold, plan.options, plan.design);

export function fitRows(team: Team, plan: Plan, request: FitRequest = {}): Fit {
  const { selection, options } = plan;
  const { fold, nearby, from, watch, staysIndependent } = request;

  // 1. The terms. A fold may be separated though the whole is not, most often by one rare level.
  const design = fold ? designOn(team, plan, fold) : plan.design;
  if (
    fold &&
    plan.ifSeparated &&
    separationSearch(team, responseOf(selection.target, fold), allTerms(design), false).inSingleColumns()
  ) {
    return fitRows(team, plan.ifSeparated, { fold });
  }
  const regressors = !fold
    ? plan.regressors
    : isPenalised(plan) || (nearby && sameTerms(allTerms(design), nearby.regressors) && staysIndependent?.())
      ? allTerms(design)
      : independentTerms(team, design, fold);
  const problem = problemOf(regressors.matrix, fold ?? selection.sample, selection.target, options);
  const start = from ? { at: from } : nearby && startFrom(nearby, plan, regressors, problem.sample.rows.length);
  const task = { plan, regressors, problem, start, rough: fold !== undefined };

  // 2. The quickest way to the optimum. It also shows any other separation, which the user's solver cannot.
  const quick = !plan.asked || (fold && plan.method === 'ml') ? solveQuickly(team, task) : null;
  const separation = plan.method === 'ml' ? (quick ?? plan).separation : null;
  if (fold && separation && plan.ifSeparated) return fitRows(team, plan.ifSeparated, { fold });

  // 3. The user's own solver, if there is one.
  const end = quick && !plan.asked ? quick : solveAsAsked(team, task, separation !== null, watch);

  // 4. From the solver's coefficients to the model's.
  const own = plan.method === 'firth' ? refitIntercept(team, problem, end.at) : coefficientsAt(problem, end.at);
  const { solver, outcome, iterations, at: optimum, curvature } = end;
  const found = { coefficients: inOriginalTerms(regressors.rebasing, own), rebasedCoefficients: own };
  return { plan, regressors, ...found, separation, solver, outcome, iterations, problem, optimum, curvature };
}
