// Profile-likelihood intervals and likelihood-ratio p-values: hold one coefficient, and refit the others.
// Under Firth's method the full model's penalty is kept.
import { firthObjective } from '../fit/firth';
import type { Fit } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import { choleskyStepper } from '../fit/solvers/cholesky-stepper';
import { newton } from '../fit/solvers/newton';
import { readOut, unitsOf } from '../fit/units';
import { factorWork, rowWork } from '../kernels/parts';
import { chiSquaredPValue, Z95 } from '../math/distributions';
import { dot, moved, multiply, rescale } from '../math/vector';
import type { Term } from '../results/model';
import type { Task, Team } from '../team';

type Profile = Pick<Term, 'interval' | 'pValue'>;
type ProfileInput = Pick<Fit, 'problem' | 'method' | 'optimum'> & { hessian: Float64Array; covariance: Float64Array };

/** In standard errors. What is left after the last step is about its square. */
const CLOSE_ENOUGH = 1e-3;
const MOST_STEPS = 60;
/** About ten seconds on two cores. */
const AFFORDABLE_WORK = 2e10;

export const profileTask: Task<ProfileInput, Profile> = {
  name: 'profile',
  run(team, { problem, method, optimum, hessian, covariance }, position) {
    // Firth's intercept is refitted afterwards, so the penalised likelihood says nothing about it.
    if (method === 'firth' && position === 0) return { interval: null, pValue: null };
    const { total } = problem.sample;
    const objective = method === 'firth' ? firthObjective(team, problem) : makeObjective(team, problem);
    const held = readOut(unitsOf(problem.matrix), optimum.length, position);
    const estimate = dot(held, optimum);
    const along = multiply(covariance, held);
    const error = Math.sqrt(dot(held, along));
    // How the other coefficients follow when this one moves by a standard error.
    const tangent = rescale(along, 1 / error);
    const lowest = objective.evaluate(optimum).loss;
    const settings = { tolerance: 1e-4 / Math.sqrt(total), maxIterations: 100, valueOnly: true };
    const newStepper = () => choleskyStepper(objective, { hessian }, held);

    function refit(start: Float64Array, stepper: ReturnType<typeof newStepper>) {
      const { at, point, gain } = newton(objective, start, stepper, settings);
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

/** Whether Firth's profile intervals are quick enough to be made unasked: each takes some 40 evaluations. */
export function profileIsAffordable({ problem: { matrix, sample } }: Fit): boolean {
  const evaluation = 3 * sample.rows.length * rowWork(matrix, true) + 4 * factorWork(matrix.size);
  return 40 * matrix.size * evaluation <= AFFORDABLE_WORK;
}

/** One for each coefficient. */
export function profiles(team: Team, { problem, method, optimum, hessian, covariance }: Fit): Profile[] {
  if (!hessian || !covariance) return [];
  return team.map(profileTask, { problem, method, optimum, hessian, covariance }, optimum.length);
}
