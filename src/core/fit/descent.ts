// Gradient descent as a textbook has it: θ ← θ − α∇J, where J is the mean log loss plus any penalty, and θ holds the
// coefficients of the terms as they are, or of the terms less their mean and over their standard deviation.
import { familyOf } from '../family/response';
import { count, list } from '../format';
import { moments, type Moments } from '../kernels/moments';
import { setting } from '../options/fixes';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Team } from '../team';
import type { DenseObjective } from './objective';
import type { Plan } from './plan';
import { countGaps } from './problem';
import { inOriginalTerms, readingInSolverTerms, type Rebasing } from './rebasing';
import type { Regressors } from './regressors';
import { gradientDescent, TOLERANCE } from './solvers/gradient-descent';
import type { Settings, Solution } from './solvers/solver';
import { inVariables, standardised, type Variables } from './solvers/standardise';
import { objectiveOf, type FitTask } from './task';
import { unitsOf } from './units';

export type Scaling = NonNullable<Options['scaling']>;
type Task = Pick<FitTask, 'plan' | 'regressors' | 'problem'>;

/** Whether the user has said how to descend. If not, any variables will do, and the quickest are taken. */
export function isByTheBook({ asked, options }: Plan): boolean {
  const chosen =
    asked?.settings.learningRate !== undefined || options.scaling === 'none' || options.start !== undefined;
  return asked?.solver === 'gd' && chosen;
}

export interface Descent {
  /** J, in the solver's units. */
  objective: DenseObjective;
  /** Between those and θ. */
  variables: Variables;
  /** A vector of coefficients for each. */
  vectors: number;
  /** A term of tiny values has a tiny slope however far it has to go, so the default tolerance is multiplied by this. */
  fineness: number;
}

export function descentOf(team: Team, task: Task, scaling: Scaling = task.plan.options.scaling ?? 'standard'): Descent {
  const { regressors, problem } = task;
  const { objective, outputs: vectors } = objectiveOf(team, task);
  const matrix = { ...regressors.design.matrix, size: problem.matrix.size };
  const own = moments(team, matrix, problem.sample);
  // The matrix holds (value − centre) / scale. To standardise that by these moments gives the value back.
  const { centres, scales } = unitsOf(matrix);
  const undoing: Moments = {
    means: centres.map((centre, j) => -centre / scales[j]),
    deviations: scales.map((scale) => 1 / scale),
  };
  const variables = standardised(
    { ridge: null, l1: objective.l1 },
    scaling === 'none' ? undoing : own,
    vectors * matrix.size,
  );
  const finest = own.deviations.reduce((least, deviation, j) => Math.min(least, deviation * scales[j] || 1), 1);
  return {
    // A penalised softmax pins its first intercept for the sake of Newton's method. That is no part of J.
    objective: objective.ridge ? objective.withPenalty({ ...objective, ridge: objective.ridge.with(0, 0) }) : objective,
    variables: beforeRebasing(variables, regressors.rebasing, countGaps(problem)),
    vectors,
    fineness: scaling === 'none' ? finest : 1,
  };
}

/** The variables are the design's own terms, though the solver may have been given residuals in place of some. */
function beforeRebasing(variables: Variables, rebasing: Rebasing, gaps: number): Variables {
  if (rebasing.length === 0) return variables;
  const inverse = rebasing
    .toReversed()
    .map(({ term, weights, scale }) => ({ term, weights: weights.map((weight) => -weight / scale), scale: 1 / scale }));
  const apply = (change: typeof inOriginalTerms, by: Rebasing, vector: Float64Array) => {
    const changed = vector.slice();
    changed.set(change(by, vector.subarray(0, vector.length - gaps)));
    return changed;
  };
  return {
    l1: variables.l1,
    fromStandard: (theta) => apply(inOriginalTerms, inverse, variables.fromStandard(theta)),
    toStandard: (at) => variables.toStandard(apply(inOriginalTerms, rebasing, at)),
    gradient: (gradient) => variables.gradient(apply(readingInSolverTerms, inverse, gradient)),
  };
}

/** What each number of θ is the coefficient of. For ordered classes, see ordered.ts. */
export function thetaNames({ plan, problem }: Task, { design }: Regressors, vectors: number): string[] {
  const { classes } = plan.selection.target;
  const terms = design.terms.map(({ name }) => name);
  if (familyOf(problem).sharesSlopes)
    return [
      `−(${classes[0]}|${classes[1]})`,
      ...terms.slice(1),
      ...classes.slice(1, -1).map((own) => `log width of ${own}`),
    ];
  return vectors === 1 ? terms : classes.slice(-vectors).flatMap((own) => terms.map((name) => `${own}: ${name}`));
}

const FROM_ZERO = setting('Start from 0', { start: null });

/** The first θ. The user's numbers are for the terms of all the rows, of which a fold may lack some. */
export function startOf(task: Task, { vectors }: Descent): Float64Array {
  const { plan, regressors, problem } = task;
  const { start = [] } = plan.options;
  const length = vectors * problem.matrix.size;
  if (start.length <= 1) return new Float64Array(length).fill(start[0] ?? 0);
  const names = thetaNames(task, plan.regressors, vectors);
  if (start.length !== names.length) {
    // A plan for separated folds may have other coefficients than the one that the start was given for.
    if (plan.reason === 'separation' && !plan.separation) return new Float64Array(length);
    throw new Refusal(
      `The start has ${count(start.length)} numbers, but the model has ${count(names.length)} coefficients: ${list(names, 12)}.`,
      [FROM_ZERO],
    );
  }
  if (length === names.length) return Float64Array.from(start);
  const byName = new Map(names.map((name, at) => [name, start[at]]));
  return Float64Array.from(thetaNames(task, regressors, vectors), (name) => byName.get(name) ?? 0);
}

/** `start` is a θ. What `watch` sees, and what comes back, are in the solver's units. */
export function descendFrom(descent: Descent, start: Float64Array, settings: Settings, usual = TOLERANCE): Solution {
  const { fromStandard } = descent.variables;
  const { watch, tolerance = usual * descent.fineness } = settings;
  const solution = descent.objective.keepingRows((kept) =>
    gradientDescent(inVariables(kept, descent.variables), start, {
      ...settings,
      tolerance,
      watch: watch && ((iteration, theta) => watch(iteration, fromStandard(theta))),
    }),
  );
  // A descent that runs away ends at its best point, so only the start itself can be without a loss.
  if (!Number.isFinite(solution.loss)) throw new Refusal('The start is so far out that it has no loss.', [FROM_ZERO]);
  return { ...solution, at: fromStandard(solution.at) };
}
