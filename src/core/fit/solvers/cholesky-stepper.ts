// Newton's step for a smooth objective: δ = −H⁻¹g.
import { cholesky, solve, type Factor } from '../../math/cholesky';
import { addScaled, dot, largest, rescale } from '../../math/vector';
import type { DenseObjective } from '../objective';
import type { Stepper } from './newton';
import { remember, secantStep, type Secant } from './secants';

/** The curvature that one fit leaves for the next. */
export interface Memory {
  /** Of the row loss alone. */
  hessian?: Float64Array;
  /** The terms that it covers, if not all. */
  terms?: number[];
}

/** An approximate Hessian can ask for a leap into another local optimum. So a step is at most this, or doubles θ. */
const LONGEST_APPROXIMATE_STEP = 5;

/** With `held`, every step keeps heldᵀθ as it is. */
export function choleskyStepper(objective: DenseObjective, memory: Memory = {}, held?: Float64Array): Stepper {
  const secants: Secant[] = [];
  let factor: Factor;
  let across: Float64Array;

  function factorise(hessian: Float64Array): void {
    const { ridge } = objective;
    const size = Math.round(Math.sqrt(hessian.length));
    const total = ridge ? hessian.slice() : hessian;
    ridge?.forEach((weight, j) => (total[j * size + j] += weight));
    factor = cholesky(total, size);
    if (held) across = solve(factor, held);
  }

  function inverse(vector: Float64Array): Float64Array {
    const free = solve(factor, vector);
    return held ? addScaled(free, -dot(held, free) / dot(held, across), across) : free;
  }

  if (memory.hessian) factorise(memory.hessian);
  return {
    ready: memory.hessian !== undefined,
    needs: 'full',
    refresh({ curvature }) {
      factorise((memory.hessian = curvature));
      if (!objective.approximate) secants.length = 0;
    },
    learn: (from, to) => remember(secants, from, to),
    step({ at, gradient }) {
      const step = secantStep(secants, gradient, inverse);
      return objective.approximate
        ? rescale(step, Math.min(1, Math.max(LONGEST_APPROXIMATE_STEP, largest(at)) / largest(step)))
        : step;
    },
    singular: () => factor.dropped.length > 0 && !objective.ridge,
  };
}
