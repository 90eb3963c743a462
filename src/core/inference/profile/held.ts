// Refits of a model in which one coefficient is held at a value.
import { againstBaseline, readingAgainstBaseline } from '../../fit/far-baseline';
import { counted, firthObjective, valueSettings } from '../../fit/firth';
import type { Fit } from '../../fit/fit';
import { makeObjective } from '../../fit/objective';
import { readingInSolverTerms, type Rebasing } from '../../fit/rebasing';
import { choleskyStepper } from '../../fit/solvers/cholesky-stepper';
import { newton, type Stepper } from '../../fit/solvers/newton';
import type { Curvature, Start } from '../../fit/solvers/solver';
import { readOut, type Units } from '../../fit/units';
import { solve } from '../../math/cholesky';
import { dot, moved, rescale } from '../../math/vector';
import { Refusal } from '../../results/finding';
import type { Method } from '../../results/model';
import type { Team } from '../../team';

export interface ProfileInput extends Pick<Fit, 'problem' | 'optimum'> {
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

export function holdCoefficient(team: Team, input: ProfileInput, position: number) {
  const { problem, method, optimum, curvature, units, rebasing, baseline, allowance } = input;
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

  /** The same as `tangent`, at a refit. The stepper takes the Hessian there too. */
  function tangentAt(at: Float64Array, stepper: Stepper): Float64Array {
    const point = objective.evaluate(at, 'full');
    stepper.refresh(point);
    const way = choleskyStepper(team, objective, { hessian: point.curvature }).step({ ...point, gradient: held });
    return rescale(way, error / dot(held, way));
  }

  return {
    method,
    objective,
    total,
    /** Its product with the solver's coefficients is the held one, in the file's units. */
    held,
    estimate,
    error,
    tangent,
    /** How many evaluations have been made. */
    spent: () => spent,
    devianceAt: (loss: number) => 2 * total * (loss - lowest),
    holding,
    newStepper,
    refit,
    tangentAt,
  };
}

export type Held = ReturnType<typeof holdCoefficient>;
export type Refit = ReturnType<Held['refit']>;
