// Profile-likelihood intervals and likelihood-ratio p-values: hold one coefficient, and refit the others.
// Under Firth's method the full model's penalty is kept.
import { familyOf } from '../../family/response';
import { againstBaseline, steadiestBaseline, withBaseline } from '../../fit/far-baseline';
import { evaluationsFor, firthOptima, firthWork } from '../../fit/firth';
import type { Fit } from '../../fit/fit';
import { makeObjective } from '../../fit/objective';
import { unitsOf } from '../../fit/units';
import { cholesky } from '../../math/cholesky';
import { chiSquaredPValue, Z95 } from '../../math/distributions';
import { moved } from '../../math/vector';
import { Refusal } from '../../results/finding';
import type { Term } from '../../results/model';
import type { Task, Team } from '../../team';
import { holdCoefficient, type ProfileInput } from './held';
import { bestWithout, widen } from './other-optima';
import { walkToEnd } from './walk';

export type Profile = Pick<Term, 'interval' | 'pValue'>;

const SIDES = [-1, 1];
/** What intervals that were not asked for may take, in the units of kernels/parts.ts: about two seconds on two cores. */
const AFFORDABLE_WORK = 4e9;
/** The part of that work after which no more of Firth's optima are sought. */
const SEARCH_WORK = AFFORDABLE_WORK / 4;

export const profileTask: Task<ProfileInput, Profile> = {
  name: 'profile',
  run(team, input, position) {
    const { problem, method, optimum, rivals } = input;
    // Firth's intercept is refitted afterwards, so the penalised likelihood says nothing about it.
    if (method === 'firth' && position === 0) return { interval: null, pValue: null };
    // Ordered classes hold their first cut before the slopes, and the gaps between cuts after them. Cuts keep Wald's intervals.
    if (familyOf(problem).sharesSlopes && (position === 0 || position >= problem.matrix.size))
      return { interval: null, pValue: null };
    const coefficient = holdCoefficient(team, input, position);
    const { objective, estimate, error, tangent, spent, newStepper, refit } = coefficient;

    const starts = [moved(optimum, -estimate / error, tangent), new Float64Array(optimum.length)];
    const [near, zero] = starts.map((start) => objective.evaluate(start));
    const point = near.loss < zero.loss ? near : zero;
    let without = refit({ at: point.at, point }, newStepper());
    const ends = SIDES.map((side) => walkToEnd(coefficient, side, { at: optimum, distance: 0 }, Z95));

    if (method === 'firth') {
      // The two ends and the p-value share the search equally.
      const share = (evaluationsFor(problem, SEARCH_WORK) / optimum.length - spent()) / 3;
      const nextSearch = () => ({ coefficient, rivals, until: spent() + share });
      SIDES.forEach((side, i) => (ends[i] = widen(nextSearch(), side, ends[i])));
      without = bestWithout(nextSearch(), without);
    }
    const [low, high] = SIDES.map((side, i) => estimate + side * ends[i].distance * error);
    return {
      interval: Number.isFinite(high - low) ? [low, high] : null,
      pValue: chiSquaredPValue(without.deviance, 1),
    };
  },
};

/** The fit as the refits take it. */
function seenFrom(team: Team, fit: Fit, baseline: number): Pick<ProfileInput, 'problem' | 'optimum' | 'curvature'> {
  if (baseline === 0) {
    const { problem, optimum, curvature } = fit;
    return { problem, optimum, curvature: { hessian: curvature!.hessian, factor: curvature!.factor! } };
  }
  const problem = withBaseline(fit.problem, baseline);
  const optimum = againstBaseline(problem, baseline, fit.optimum);
  const hessian = makeObjective(team, problem).evaluate(optimum, 'full').curvature;
  return { problem, optimum, curvature: { hessian, factor: cholesky(team.kernels, hessian, optimum.length) } };
}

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

  const baseline = steadiestBaseline(problem);
  const units = unitsOf(regressors.design.matrix);
  const rivals = plan.method === 'firth' ? firthOptima(team, problem, optimum).filter((at) => at !== optimum) : [];
  const input = {
    ...seenFrom(team, fit, baseline),
    baseline,
    method: plan.method,
    units,
    rebasing: regressors.rebasing,
    allowance,
    rivals,
  };
  try {
    return team.map(profileTask, input, optimum.length);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
