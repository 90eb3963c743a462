// Newton's step under L1. Its Hessian covers a working set: the terms that are in the model or near to entering.
// That keeps the matrix small however wide the table is. It has room to spare, so that it is seldom chosen anew.
import { DENSE_TERMS } from '../../limits';
import { addScaled, dot, multiply } from '../../math/vector';
import type { Team } from '../../team';
import { positionsOf, type DenseObjective, type Point } from '../objective';
import { coordinateDescent } from './coordinate-descent';
import type { Stepper } from './newton';
import { secantOf } from './secants';
import type { Curvature } from './solver';

const LEAST_SPARE = 50;

/** A term enters the model when its pull passes 1. The pull of one that is in it, or is free of L1, is infinite. */
function pullsAt({ at, gradient }: Point, l1: Float64Array | null, size: number): Float64Array {
  const pulls = new Float64Array(size);
  for (let start = 0; start < at.length; start += size) {
    for (let term = 0, i = start; term < size; term++, i++) {
      const pull = at[i] !== 0 || !l1?.[i] ? Infinity : Math.abs(gradient[i]) / l1[i];
      if (pull > pulls[term]) pulls[term] = pull;
    }
  }
  return pulls;
}

function countOver(pulls: Float64Array, bound: number): number {
  let count = 0;
  for (let term = 0; term < pulls.length; term++) if (pulls[term] > bound) count++;
  return count;
}

/** The `count` terms that pull most, in their own order. Of equal ones, the earlier are taken. */
function strongest(pulls: Float64Array, count: number): number[] {
  const least = pulls.toSorted()[pulls.length - count];
  let equals = count - countOver(pulls, least);
  return [...pulls.keys()].filter((term) => pulls[term] > least || (pulls[term] === least && equals-- > 0));
}

export function coordinateStepper(team: Team, objective: DenseObjective, borrowed?: Curvature): Stepper {
  // `learn` changes the Hessian in place, so it is a copy.
  let hessian: Float64Array | undefined = borrowed?.hessian.slice();
  let terms = borrowed?.terms ?? [];
  const { size } = objective.matrix;
  let full = false;
  const pick = (vector: Float64Array | null, positions: number[]) =>
    Float64Array.from(positions, (j) => vector?.[j] ?? 0);

  function workingSet(point: Point): number[] {
    const { at } = point;
    const pulls = pullsAt(point, objective.l1, size);
    if (countOver(pulls, 1) === terms.filter((term) => pulls[term] > 1).length) return terms;

    const needed = countOver(pulls, Number.MAX_VALUE);
    const most = Math.floor((DENSE_TERMS * size) / at.length);
    const roomy = needed + Math.max(LEAST_SPARE, needed);
    // A set that is near to all the terms would soon have to be chosen again, with another Hessian.
    const wanted = 3 * roomy > size ? size : roomy;
    full = needed >= most;
    hessian = undefined;
    return strongest(pulls, Math.max(needed, Math.min(most, wanted)));
  }

  return {
    curvature: () => hessian && { hessian, terms },
    needs: undefined,
    refresh: () => (hessian = undefined),
    singular: () => full,

    step(point) {
      terms = workingSet(point);
      hessian ??= objective.hessianOver(point.at, terms);
      const positions = positionsOf(terms, size, point.at.length);
      const [start, gradient, ridge, l1] = [point.at, point.gradient, objective.ridge, objective.l1].map((vector) =>
        pick(vector, positions),
      );
      const end = coordinateDescent(team, { hessian, gradient, ridge, l1 }, start);
      const step = new Float64Array(point.at.length);
      positions.forEach((j, i) => (step[j] = end[i] - start[i]));
      return step;
    },

    /** BFGS: H += y yᵀ / sᵀy − Hs (Hs)ᵀ / sᵀHs, with the ridge's share taken out of y. */
    learn(from, to) {
      const secant = secantOf(from, to);
      if (!hessian || !secant) return;
      const positions = positionsOf(terms, size, to.at.length);
      const s = pick(secant.s, positions);
      const y = Float64Array.from(positions, (j) => secant.y[j] - (objective.ridge?.[j] ?? 0) * secant.s[j]);
      const hs = multiply(hessian, s);
      const [sy, shs] = [dot(s, y), dot(s, hs)];
      if (!(sy > 1e-18 && shs > 1e-18)) return;
      for (let i = 0; i < s.length; i++) {
        const row = hessian.subarray(i * s.length, (i + 1) * s.length);
        addScaled(addScaled(row, y[i] / sy, y), -hs[i] / shs, hs);
      }
    },
  };
}
