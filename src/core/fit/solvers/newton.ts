// Newton's method with a line search. A Hessian is reused, corrected by secants, while that is the cheaper way on.
import type { Matrix } from '../../kernels/matrix';
import { largest, moved } from '../../math/vector';
import { slopeOf, type DenseObjective, type Point } from '../objective';
import { lineSearch, promisedDecrease } from './line-search';
import type { Settings, Solution } from './solver';

/** The inner solver: it keeps a quadratic model of the objective, and minimises it. */
export interface Stepper {
  /** Whether it has any curvature yet. */
  ready: boolean;
  /** What `refresh` needs of its point. */
  needs: 'full' | undefined;
  /** Takes the curvature at this point in place of what it had. */
  refresh(point: Point): void;
  /** Corrects what it has by how the gradient changed. */
  learn(from: Point, to: Point): void;
  step(point: Point): Float64Array;
  /** The Hessian is singular, so that a short step proves nothing. */
  singular(): boolean;
}

export interface NewtonSettings extends Settings {
  /** End with the Hessian at the optimum, as standard errors need. */
  exact?: boolean;
  /** Only the objective's lowest value is wanted, which comes long before the coefficients settle. */
  valueOnly?: boolean;
}

export interface NewtonSolution extends Solution {
  /** The last point evaluated. `at` is one short step further. */
  point: Point;
  /** What that step takes off the objective. */
  gain: number;
}

/**
 * The last step is taken too, so the coefficients are far nearer than this. The Hessian is from before that step, so a
 * standard error can be off by half this share. Where iterations cost nothing, the finer one holds.
 */
const [TOLERANCE, FINE_TOLERANCE] = [1e-5, 1e-7];
/** A far-out value's score grows by about one an iteration, until its row stops mattering. */
const MOST_ITERATIONS = 500;
/** The share of the distance that is taken to be left after a first step on a borrowed Hessian. */
const HOPED_RATIO = 0.1;
/** After this many iterations that come no nearer, what is left may be rounding. */
const IDLE_ITERATIONS = 6;

/**
 * Whether a step moves no row's score by ½. For a Newton step δ on unpenalised data this proves that the classes
 * overlap: the residuals, less wᵢxᵢᵀδ, keep their signs and are orthogonal to X, which separation rules out.
 */
function movesNoScore({ size, numbers, categories }: Matrix, step: Float64Array): boolean {
  for (let start = 0; start < step.length; start += size) {
    let bound = Math.abs(step[start]);
    for (const { term, reach } of numbers) bound += reach * Math.abs(step[start + term]);
    for (const { terms } of categories) {
      bound += terms.reduce((most, term) => (term < 0 ? most : Math.max(most, Math.abs(step[start + term]))), 0);
    }
    if (!(bound < 0.5)) return false;
  }
  return true;
}

export function newton(
  objective: DenseObjective,
  start: Float64Array,
  stepper: Stepper,
  settings: NewtonSettings,
): NewtonSolution {
  const { tolerance = objective.hessianCost ? TOLERANCE : FINE_TOLERANCE, maxIterations = MOST_ITERATIONS } = settings;
  let fresh = !stepper.ready || objective.approximate;
  let point = objective.evaluate(start, fresh ? stepper.needs : undefined);
  if (fresh) stepper.refresh(point);
  const bounded = objective.ridge !== null || objective.l1 !== null || objective.approximate || settings.valueOnly;
  let [nearest, idle] = [Infinity, 0];
  let before = Infinity;
  for (let iterations = 0; ; iterations++) {
    settings.watch?.(iterations, point.at);
    const step = stepper.step(point);
    const decrease = promisedDecrease(objective, point, step);
    const distance = Math.max(Math.sqrt(decrease), settings.valueOnly ? 0 : largest(step));
    [nearest, idle] = distance < nearest ? [distance, 0] : [nearest, idle + 1];
    // Nearly dependent terms leave rounding noise in the step that no iteration removes.
    const stalled = fresh && idle >= IDLE_ITERATIONS && decrease <= (point.noise ?? Math.min(tolerance, 1e-9) ** 2);
    const near =
      (distance <= tolerance || stalled) && !stepper.singular() && (bounded || movesNoScore(objective.matrix, step));
    // A borrowed Hessian may owe its curvature to a far-out row that is not here, and so make any step look short.
    if (near && (fresh || (!settings.exact && largest(slopeOf(objective, point)) <= 10 * tolerance))) {
      return { at: moved(point.at, 1, step), point, gain: decrease / 2, iterations, outcome: 'converged' };
    }

    const stopped: NewtonSolution = { at: point.at, point, gain: 0, iterations, outcome: 'stopped' };
    if (iterations === maxIterations || (fresh && distance === 0)) return stopped;
    // After a true Newton step, what is left of the distance is about as small as the step itself.
    const ratio = fresh ? largest(step) : iterations ? distance / before : HOPED_RATIO;
    const stepsLeft = ratio < 1 ? Math.log(tolerance / distance) / Math.log(ratio) : Infinity;
    const finishing = stepsLeft <= 1 && (settings.exact === true || distance <= tolerance);
    const refresh = objective.approximate || finishing || !(stepsLeft <= objective.hessianCost + 1);

    const next = lineSearch(objective, point, step, refresh ? stepper.needs : undefined);
    if (!next) return stopped;
    if (!refresh || objective.approximate) stepper.learn(point, next);
    if (refresh) stepper.refresh(next);
    [point, before, fresh] = [next, distance, refresh];
  }
}
