// Newton's step for a smooth objective: δ = −H⁻¹g.
import { cholesky, solve, type Factor } from '../../math/cholesky';
import { addScaled, dot, rescale } from '../../math/vector';
import type { Team } from '../../team';
import type { DenseObjective } from '../objective';
import { cautiousLength } from './line-search';
import type { Stepper } from './newton';
import { remember, secantStep, type Secant } from './secants';
import type { Curvature } from './solver';

/** The share by which a singular Hessian's diagonal is raised, which is just clear of rounding. */
const DAMPING = 1e-12;
/** Stands in for a curvature of 0. */
const LEAST_CURVATURE = 1e-100;

/** Secants are all that ever corrects an approximate Hessian, so many are kept. */
const LONG_MEMORY = 100;
/** A search that has taken more steps is in a valley far flatter than the approximate Hessian says. */
const STEPS_TO_A_VALLEY = 20;

/** A step can throw a rare level's rows so far that they have a slope and no curvature. This lets the next bring them back. */
function damped(hessian: Float64Array, size: number): Float64Array {
  const raised = hessian.slice();
  for (let j = 0; j < raised.length; j += size + 1) raised[j] += DAMPING * raised[j] + LEAST_CURVATURE;
  return raised;
}

/** With `held`, every step keeps heldᵀθ as it is. */
export function choleskyStepper(
  team: Team,
  objective: DenseObjective,
  borrowed?: Curvature,
  held?: Float64Array,
): Stepper {
  const { ridge } = objective;
  const secants: Secant[] = [];
  let hessian: Float64Array | undefined;
  let factor: Factor;
  /** What steps are solved with: `factor`, unless that lacks a term. */
  let whole: Factor;
  let across: Float64Array;

  function take(curvature: Curvature): void {
    hessian = curvature.hessian;
    const size = Math.round(Math.sqrt(hessian.length));
    const total = ridge ? hessian.slice() : hessian;
    ridge?.forEach((weight, j) => (total[j * size + j] += weight));
    factor = (!ridge && curvature.factor) || cholesky(team.kernels, total, size);
    whole = factor.dropped.length > 0 ? cholesky(team.kernels, damped(total, size), size) : factor;
    if (held) across = solve(whole, held);
  }

  function inverse(vector: Float64Array): Float64Array {
    const free = solve(whole, vector);
    return held ? addScaled(free, -dot(held, free) / dot(held, across), across) : free;
  }

  /** The inverse, scaled to the curvature that the last step met. */
  function flattened({ y, sy }: Secant) {
    const scale = Math.max(1, sy / dot(y, inverse(y)));
    return (vector: Float64Array) => rescale(inverse(vector), scale);
  }

  if (borrowed) take(borrowed);
  return {
    curvature: () => hessian && { hessian, factor: ridge ? undefined : factor },
    needs: 'full',
    refresh({ curvature }) {
      take({ hessian: curvature });
      if (!objective.approximate) secants.length = 0;
    },
    learn: (from, to) => remember(secants, from, to, objective.approximate ? LONG_MEMORY : undefined),
    step({ at, gradient }) {
      const step = secantStep(
        secants,
        gradient,
        secants.length > STEPS_TO_A_VALLEY ? flattened(secants.at(-1)!) : inverse,
      );
      // An approximate Hessian can ask for a leap into another local optimum.
      return objective.approximate ? rescale(step, cautiousLength(at, step)) : step;
    },
    singular: () => factor.dropped.length > 0 && !objective.ridge,
  };
}
