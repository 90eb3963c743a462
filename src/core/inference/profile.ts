// Profile-likelihood intervals and likelihood-ratio p-values: hold one coefficient, and refit the others.
// Under Firth's method the full model's penalty is kept.
import { firthObjective, firthWork } from '../fit/firth';
import type { Fit } from '../fit/fit';
import { makeObjective, type DenseObjective } from '../fit/objective';
import { readingInSolverTerms, type Rebasing } from '../fit/rebasing';
import { choleskyStepper } from '../fit/solvers/cholesky-stepper';
import { newton } from '../fit/solvers/newton';
import type { Curvature } from '../fit/solvers/solver';
import { readOut, unitsOf, type Units } from '../fit/units';
import { solve } from '../math/cholesky';
import { chiSquaredPValue, Z95 } from '../math/distributions';
import { dot, moved, rescale } from '../math/vector';
import { Refusal } from '../results/finding';
import type { Method, Term } from '../results/model';
import type { Task, Team } from '../team';

export type Profile = Pick<Term, 'interval' | 'pValue'>;
interface ProfileInput extends Pick<Fit, 'problem' | 'optimum'> {
  method: Method;
  curvature: Required<Pick<Curvature, 'hessian' | 'factor'>>;
  /** These carry the solver's coefficients to the file's units. */
  units: Units;
  rebasing: Rebasing;
  /** How many evaluations of the objective each coefficient may take. */
  allowance: number;
}

/** In standard errors. What is left after the last step is about its square. */
const CLOSE_ENOUGH = 1e-3;
const MOST_STEPS = 60;
/** What intervals that were not asked for may take, in the units of kernels/parts.ts: about two seconds on two cores. */
const AFFORDABLE_WORK = 4e9;

function limited(objective: DenseObjective, allowance: number): DenseObjective {
  return {
    ...objective,
    evaluate(at, curvature) {
      if (--allowance < 0) throw new Refusal('Profile intervals would take long on this model.');
      return objective.evaluate(at, curvature);
    },
  };
}

export const profileTask: Task<ProfileInput, Profile> = {
  name: 'profile',
  run(team, { problem, method, optimum, curvature, units, rebasing, allowance }, position) {
    // Firth's intercept is refitted afterwards, so the penalised likelihood says nothing about it.
    if (method === 'firth' && position === 0) return { interval: null, pValue: null };
    const { total } = problem.sample;
    const objective = limited(
      method === 'firth' ? firthObjective(team, problem) : makeObjective(team, problem),
      allowance,
    );
    const held = readingInSolverTerms(rebasing, readOut(units, optimum.length, position));
    const estimate = dot(held, optimum);
    const along = rescale(solve(curvature.factor, held), 1 / total);
    const error = Math.sqrt(dot(held, along));
    // How the other coefficients follow when this one moves by a standard error.
    const tangent = rescale(along, 1 / error);
    const lowest = objective.evaluate(optimum).loss;
    const settings = { tolerance: 1e-4 / Math.sqrt(total), maxIterations: 100, valueOnly: true };
    const newStepper = () => choleskyStepper(team, objective, curvature, held);

    function refit(start: Float64Array, stepper: ReturnType<typeof newStepper>) {
      const { at, point, gain } = newton(objective, { at: start }, stepper, settings);
      return { at, gradient: point.gradient, deviance: Math.max(0, 2 * total * (point.loss - gain - lowest)) };
    }

    /** Newton's method on √deviance, which is nearly linear in the distance. */
    function end(side: number): number {
      const stepper = newStepper();
      let [inside, outside] = [0, Infinity];
      let from = { at: optimum, distance: 0 };
      let direction: Float64Array = rescale(tangent.slice(), side);
      let distance = Z95;
      for (let steps = 0; steps < MOST_STEPS; steps++) {
        const { at, gradient, deviance } = refit(moved(from.at, distance - from.distance, direction), stepper);
        const root = Math.sqrt(deviance);
        if (root < Z95) inside = distance;
        else outside = distance;
        if (Number.isFinite(root)) {
          direction = rescale(moved(at, -1, from.at), 1 / (distance - from.distance));
          from = { at, distance };
        }
        const step = ((Z95 - root) * root) / (total * dot(gradient, direction));
        if (Math.abs(step) < CLOSE_ENOUGH) return estimate + side * (distance + step) * error;
        // Where the refits switch from one of Firth's optima to another, the profile jumps across the limit.
        if (outside - inside < CLOSE_ENOUGH) return estimate + side * outside * error;
        const next = distance + step;
        distance =
          next > inside && next < Math.min(outside, 3 * distance)
            ? next
            : Math.min((inside + outside) / 2, 3 * distance);
      }
      return NaN;
    }

    const starts = [moved(optimum, -estimate / error, tangent), new Float64Array(optimum.length)];
    const [near, zero] = starts.map((start) => objective.evaluate(start).loss);
    const pValue = chiSquaredPValue(refit(starts[near < zero ? 0 : 1], newStepper()).deviance, 1);
    const interval: [number, number] = [end(-1), end(1)];
    return { interval: interval.every(Number.isFinite) ? interval : null, pValue };
  },
};

/** No profile takes fewer evaluations. */
const FEWEST_EVALUATIONS = 12;

/**
 * One for each coefficient of a fit that has inference. Unless they are `insisted` on, they get a fixed amount of work,
 * which is counted and not timed, so that every machine gives the same result. Null if that is not enough.
 */
export function profiles(team: Team, fit: Fit, insisted: boolean): Profile[] | null {
  const { plan, problem, optimum, regressors } = fit;
  const allowance = insisted ? Infinity : AFFORDABLE_WORK / optimum.length / firthWork(problem);
  // A refit is a shorter way than the fit itself, but a profile takes several.
  if (allowance < Math.max(FEWEST_EVALUATIONS, fit.iterations)) return null;

  const curvature = { hessian: fit.curvature!.hessian, factor: fit.curvature!.factor! };
  const units = unitsOf(regressors.design.matrix);
  const input = { problem, method: plan.method, optimum, curvature, units, rebasing: regressors.rebasing, allowance };
  try {
    return team.map(profileTask, input, optimum.length);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
