// Profile-likelihood intervals and likelihood-ratio p-values: hold one coefficient, and refit the others.
// Under Firth's method the full model's penalty is kept, and a refit can have several optima, of which the best counts.
import { familyOf } from '../family/response';
import { againstBaseline, readingAgainstBaseline, steadiestBaseline, withBaseline } from '../fit/far-baseline';
import {
  counted,
  evaluationsFor,
  firthObjective,
  firthOptima,
  firthWork,
  SAME_DEVIANCE,
  scatteredStarts,
  valueSettings,
} from '../fit/firth';
import type { Fit } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import { readingInSolverTerms, type Rebasing } from '../fit/rebasing';
import { choleskyStepper } from '../fit/solvers/cholesky-stepper';
import { newton, type Stepper } from '../fit/solvers/newton';
import type { Curvature, Start } from '../fit/solvers/solver';
import { readOut, unitsOf, type Units } from '../fit/units';
import { cholesky, solve } from '../math/cholesky';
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
  /** The model's class that is the baseline of `problem`, `optimum` and `curvature`. */
  baseline: number;
  /** How many evaluations of the objective each coefficient may take. */
  allowance: number;
  /** Firth's other optima. */
  rivals: Float64Array[];
}

/** A fit whose held coefficient lies `distance` standard errors from the estimate, on one side. */
interface Place {
  at: Float64Array;
  distance: number;
}

/** In standard errors. What is left after the last step is about its square. */
const CLOSE_ENOUGH = 1e-3;
const MOST_STEPS = 60;
/** The way between a place inside the interval and one outside is halved, if so many steps have not done that. */
const STEPS_TO_HALVE = 4;
/** A start with a higher deviance lies behind the wall of a far-out row, from where a refit may never find its way back. */
const WALL = 1e4;
const SIDES = [-1, 1];
/** What intervals that were not asked for may take, in the units of kernels/parts.ts: about two seconds on two cores. */
const AFFORDABLE_WORK = 4e9;
/** The part of that work after which no more of Firth's optima are sought. */
const SEARCH_WORK = AFFORDABLE_WORK / 4;
/** A refit stands when so many other starts have found none better: few if all lead back to it, and many if not. */
const [FEW_STARTS, MANY_STARTS] = [10, 40];
/** A start has led back to a refit if their deviances are this near. */
const LED_BACK = 0.02;

export const profileTask: Task<ProfileInput, Profile> = {
  name: 'profile',
  run(team, { problem, method, optimum, curvature, units, rebasing, baseline, allowance, rivals }, position) {
    // Firth's intercept is refitted afterwards, so the penalised likelihood says nothing about it.
    if (method === 'firth' && position === 0) return { interval: null, pValue: null };
    // Ordered classes hold their first cut before the slopes, and the gaps between cuts after them. Cuts keep Wald's intervals.
    if (familyOf(problem).sharesSlopes && (position === 0 || position >= problem.matrix.size))
      return { interval: null, pValue: null };
    const { total } = problem.sample;
    let spent = 0;
    const objective = counted(method === 'firth' ? firthObjective(team, problem) : makeObjective(team, problem), () => {
      if (++spent > allowance) throw new Refusal('Profile intervals would take long on this model.');
    });
    const reading = readingInSolverTerms(rebasing, readOut(units, optimum.length, position));
    const held = readingAgainstBaseline(problem, baseline, reading);
    // The shortest way to change it, which moves no other class against the model's baseline.
    const lever = againstBaseline(problem, baseline, reading);
    const estimate = dot(held, optimum);
    const along = rescale(solve(curvature.factor, held), 1 / total);
    const error = Math.sqrt(dot(held, along));
    // How the other coefficients follow when this one moves by a standard error.
    const tangent = rescale(along, 1 / error);
    const lowest = objective.evaluate(optimum).loss;
    const settings = valueSettings(problem);
    /** The nearest point at which the coefficient has this value. */
    const holding = (at: Float64Array, value: number) => moved(at, (value - dot(held, at)) / dot(held, lever), lever);

    function newStepper(): Stepper {
      const stepper = choleskyStepper(team, objective, curvature, held);
      // Far out the Hessian is nearly singular, and rounding alone would let a step move the held coefficient.
      return { ...stepper, step: (point) => holding(stepper.step(point), 0) };
    }

    /** It is cut short once `until` evaluations are spent. */
    function refit(start: Start, stepper: Stepper, until = Infinity) {
      const { at, point, gain, outcome } = newton(objective, start, stepper, {
        ...settings,
        until: () => spent >= until,
      });
      const deviance = Math.max(0, 2 * total * (point.loss - gain - lowest));
      return { at, gradient: point.gradient, deviance, outcome };
    }

    /**
     * Goes in a straight line to `distance`, or else a little way into the first wall that a far-out row makes. It goes
     * through one that is too steep to stop in.
     */
    function advance(from: Place, direction: Float64Array, distance: number): Place & Start {
      const placeAt = (to: number) => ({ at: moved(from.at, to - from.distance, direction), distance: to });
      let [clear, blocked] = [from.distance, distance];
      for (let halvings = 0; method !== 'firth' && halvings < MOST_STEPS; halvings++) {
        const place = placeAt(halvings === 0 ? distance : (clear + blocked) / 2);
        const point = objective.evaluate(place.at);
        const deviance = 2 * total * (point.loss - lowest);
        if (deviance < WALL && (halvings === 0 || deviance > WALL / 100)) return { ...place, point };
        if (deviance < WALL) clear = place.distance;
        else blocked = place.distance;
      }
      return placeAt(distance);
    }

    /** The same as `tangent`, at a refit. The stepper takes the Hessian there too. */
    function tangentAt(at: Float64Array, stepper: Stepper): Float64Array {
      const point = objective.evaluate(at, 'full');
      stepper.refresh(point);
      const way = choleskyStepper(team, objective, { hessian: point.curvature }).step({ ...point, gradient: held });
      return rescale(way, error / dot(held, way));
    }

    /** From a place inside the interval, by Newton's method on √deviance, which is nearly linear in the distance. */
    function end(side: number, from: Place, distance: number): Place {
      let stepper = newStepper();
      let walled = false;
      let [inside, outside] = [from, Infinity];
      let direction: Float64Array = rescale(tangent.slice(), side);
      const brackets: number[] = [];
      for (let steps = 0; steps < MOST_STEPS; steps++) {
        const start = advance(from, direction, distance);
        walled ||= start.distance !== distance;
        distance = start.distance;
        let found = refit(start, stepper);
        // It is stuck behind a wall. Moving the held coefficient alone may keep clear of that.
        if (found.outcome !== 'converged' && method !== 'firth') {
          const alone = refit({ at: holding(inside.at, estimate + side * distance * error) }, (stepper = newStepper()));
          if (alone.deviance < found.deviance) found = alone;
        }
        const { at, gradient, deviance } = found;
        const root = Math.sqrt(deviance);
        if (root < Z95) inside = { at, distance };
        else outside = distance;
        if (Number.isFinite(root)) {
          // The path of the refits turns at a wall, so the way that it came no longer says where it goes.
          direction = walled
            ? rescale(tangentAt(at, stepper), side)
            : rescale(moved(at, -1, from.at), 1 / (distance - from.distance));
          from = { at, distance };
        }
        const step = ((Z95 - root) * root) / (total * dot(gradient, direction));
        // At the wall that a far-out row makes, the step is short however far the deviance is from its limit.
        if (Math.abs(step) < CLOSE_ENOUGH && Math.abs(Z95 - root) < 10 * CLOSE_ENOUGH)
          return { at, distance: distance + step };
        // Where the refits switch from one of Firth's optima to another, the profile jumps across the limit.
        // It does so at such a wall too, which stands very near 0, so there the end has to be found more finely.
        const fromZero = Math.abs(estimate / error + side * distance);
        if (outside - inside.distance < CLOSE_ENOUGH * Math.min(1, fromZero)) break;
        const next = distance + step;
        // Across a sharp bend, Newton's steps can swing from side to side and come no nearer.
        brackets.push(outside - inside.distance);
        const swinging = brackets[steps] > (brackets[steps - STEPS_TO_HALVE] ?? Infinity) / 2;
        distance =
          !swinging && next > inside.distance && next < Math.min(outside, 3 * distance)
            ? next
            : Math.min((inside.distance + outside) / 2, 3 * distance);
      }
      return { at: inside.at, distance: outside - inside.distance < CLOSE_ENOUGH ? outside : NaN };
    }

    const starts = [moved(optimum, -estimate / error, tangent), new Float64Array(optimum.length)];
    const [near, zero] = starts.map((start) => objective.evaluate(start));
    const point = near.loss < zero.loss ? near : zero;
    let without = refit({ at: point.at, point }, newStepper());
    const ends = SIDES.map((side) => end(side, { at: optimum, distance: 0 }, Z95));

    /** The first refit from other starts that holds the coefficient at `value`, with a deviance below `limit`. */
    function betterRefit(around: Float64Array, value: number, limit: number, until: number) {
      let alone = true;
      for (const [tried, start] of [around, ...rivals, ...scatteredStarts(around, MANY_STARTS)].entries()) {
        if (spent >= until || (alone && tried > FEW_STARTS + rivals.length)) break;
        const at = holding(start, value);
        if (objective.evaluate(at).loss === Infinity) continue;
        const found = refit({ at }, newStepper(), until);
        if (found.deviance < limit - SAME_DEVIANCE) return refit({ at: found.at }, newStepper());
        alone &&= found.deviance < limit + LED_BACK;
      }
      return null;
    }

    /** Moves an end outwards for as long as another optimum is still inside the limit there. */
    function widen(side: number, last: Place, until: number): Place {
      const goOn = (from: Place) => end(side, from, 1.05 * from.distance);
      // An optimum that is nearly as good as the best belongs in the interval, whatever lies between them.
      for (const at of rivals) {
        if (spent >= until) break;
        const distance = (side * (dot(held, at) - estimate)) / error;
        if (distance > last.distance && 2 * total * (objective.evaluate(at).loss - lowest) < Z95 ** 2)
          last = goOn({ at, distance });
      }
      while (Number.isFinite(last.distance)) {
        const distance = last.distance + CLOSE_ENOUGH;
        const better = betterRefit(last.at, estimate + side * distance * error, Z95 ** 2, until);
        if (!better) break;
        last = goOn({ at: better.at, distance });
      }
      return last;
    }

    if (method === 'firth') {
      // The two ends and the p-value share the search equally.
      const share = (evaluationsFor(problem, SEARCH_WORK) / optimum.length - spent) / 3;
      SIDES.forEach((side, i) => (ends[i] = widen(side, ends[i], spent + share)));
      const until = spent + share;
      for (;;) {
        const better = betterRefit(without.at, 0, without.deviance, until);
        if (!better) break;
        without = better;
      }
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
