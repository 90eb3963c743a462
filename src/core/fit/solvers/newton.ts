// Newton's method with a line search. A Hessian is reused, corrected by secants, while that is the cheaper way on.
import { largest, moved } from '../../math/vector';
import { slopeOf, type DenseObjective, type Point } from '../objective';
import { curvatureDrift, movesNoScore, type Move } from './far-rows';
import { lineSearch, promisedDecrease } from './line-search';
import type { Curvature, Settings, Solution, Start } from './solver';

/** The inner solver: it keeps a quadratic model of the objective, and minimises it. */
export interface Stepper {
  /** What it has of the Hessian, if anything yet. */
  curvature(): Curvature | undefined;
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
  /** However short a step on a borrowed Hessian is, no slope may be above this. */
  largestSlope?: number;
}

export interface NewtonSolution extends Solution {
  /** The last point evaluated. `at` is one short step further. */
  point: Point;
  /** What that step takes off the objective. */
  gain: number;
  /** The last step that was proposed. */
  step: Float64Array;
  curvature: Curvature | undefined;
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

/** A step that the quadratic model proposes. */
interface Proposal {
  from: Point;
  step: Float64Array;
  /** What it promises to take off the objective, to first order: δᵀHδ. */
  decrease: number;
  /** How far it puts the optimum: the larger of √(δᵀHδ) and the largest change in a coefficient. */
  distance: number;
  /** The Hessian is that of this very point, and not borrowed from an earlier one. */
  fresh: boolean;
}

type Goal = NewtonSettings & { tolerance: number };

/** Nearly dependent terms leave rounding noise in the step that no iteration removes. */
function isStalled({ from, decrease, fresh }: Proposal, distances: number[], { tolerance }: Goal): boolean {
  const idle = distances.length - 1 - distances.indexOf(Math.min(...distances));
  return fresh && idle >= IDLE_ITERATIONS && decrease <= (from.noise ?? Math.min(tolerance, 1e-9) ** 2);
}

/** Whether a short step really means that the optimum is near. */
function isTrustworthy(objective: DenseObjective, { from, step, fresh }: Proposal, goal: Goal): boolean {
  // Without a penalty there may be no optimum, and the steps can be short all the way out. They are
  // short too while a far-out row is being let go, though the objective has far to fall after that.
  const hasOptimum = objective.ridge !== null || objective.l1 !== null || objective.approximate;
  if (!hasOptimum && !movesNoScore(objective.matrix, { at: from.at, step })) return false;
  // A borrowed Hessian may owe its curvature to a far-out row that is not here, and so make any step look short.
  return (
    fresh ||
    (!goal.exact && largest(slopeOf(objective, from)) <= Math.min(10 * goal.tolerance, goal.largestSlope ?? Infinity))
  );
}

/** Whether the Hessian serves for standard errors, or only rounding keeps it from getting better. It adds to `drifts`. */
function isSettled(objective: DenseObjective, stepper: Stepper, move: Move, drifts: number[], goal: Goal): boolean {
  if (!goal.exact || objective.ridge || objective.l1) return true;
  const { hessian } = stepper.curvature()!;
  const drift = curvatureDrift(objective.matrix, objective.sample.rows.length, hessian, move);
  const falling = drift < (drifts.at(-1) ?? Infinity) / 2;
  drifts.push(drift);
  return drift <= goal.tolerance || !falling;
}

/** Whether a new Hessian at the next point costs less than the extra iterations that the old one would need. */
function wantsNewHessian(objective: DenseObjective, proposal: Proposal, distances: number[], goal: Goal): boolean {
  if (objective.approximate) return true;
  const { step, distance, fresh } = proposal;
  // The share of the distance that each iteration leaves. After a true Newton step it is about as small as the step.
  const ratio = fresh ? largest(step) : distances.length > 1 ? distance / distances.at(-2)! : HOPED_RATIO;
  const iterationsLeft = ratio < 1 ? Math.log(goal.tolerance / distance) / Math.log(ratio) : Infinity;
  // A short step that proved nothing is followed by shorter ones, until they have cost a quarter of a Hessian.
  const finishing = goal.exact ? iterationsLeft <= 1 : -iterationsLeft >= objective.hessianCost / 4;
  return finishing || !(iterationsLeft <= objective.hessianCost + 1);
}

export function newton(
  objective: DenseObjective,
  start: Start,
  stepper: Stepper,
  settings: NewtonSettings,
): NewtonSolution {
  const { tolerance = objective.hessianCost ? TOLERANCE : FINE_TOLERANCE, maxIterations = MOST_ITERATIONS } = settings;
  const goal = { ...settings, tolerance };
  const distances: number[] = [];
  const drifts: number[] = [];

  let fresh = !stepper.curvature() || objective.approximate;
  const needs = fresh ? stepper.needs : undefined;
  let point = start.point && !needs ? objective.adopt(start.point) : objective.evaluate(start.at, needs);
  if (fresh) stepper.refresh(point);

  for (let iterations = 0; ; iterations++) {
    settings.watch?.(iterations, point.at);

    // 1. Minimise the quadratic model of the objective.
    const step = stepper.step(point);
    const decrease = promisedDecrease(objective, point, step);
    const distance = Math.max(Math.sqrt(decrease), settings.valueOnly ? 0 : largest(step));
    const proposal = { from: point, step, decrease, distance, fresh };
    distances.push(distance);
    const end = (outcome: Solution['outcome'], at = point.at, gain = 0): NewtonSolution => {
      return { at, loss: point.loss, point, gain, step, iterations, outcome, curvature: stepper.curvature() };
    };

    // 2. If its minimum is near, take the step and end.
    const short = distance <= tolerance || isStalled(proposal, distances, goal);
    const near = short && !stepper.singular() && isTrustworthy(objective, proposal, goal);
    if (near && isSettled(objective, stepper, { at: point.at, step }, drifts, goal)) {
      return end('converged', moved(point.at, 1, step), decrease / 2);
    }
    if (iterations === maxIterations || (fresh && distance === 0) || settings.until?.(iterations, point.at)) {
      return end('stopped');
    }

    // 3. Go along the step as far as the objective really falls.
    fresh = wantsNewHessian(objective, proposal, distances, goal);
    const next = lineSearch(objective, point, step, fresh ? stepper.needs : undefined);
    if (!next) return end('stopped');

    // 4. Take the new Hessian, or correct the old one by how the gradient changed. An approximate one needs both.
    if (!fresh || objective.approximate) stepper.learn(point, next);
    if (fresh) stepper.refresh(next);
    point = next;
  }
}
