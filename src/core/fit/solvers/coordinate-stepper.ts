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

export function coordinateStepper(team: Team, objective: DenseObjective, borrowed?: Curvature): Stepper {
  // `learn` changes the Hessian in place, so it is a copy.
  let hessian: Float64Array | undefined = borrowed?.hessian.slice();
  let terms = borrowed?.terms ?? [];
  const { size } = objective.matrix;
  let full = false;
  const pick = (vector: Float64Array | null, positions: number[]) =>
    Float64Array.from(positions, (j) => vector?.[j] ?? 0);

  function workingSet({ at, gradient }: Point): number[] {
    // A term enters the model when its pull passes 1.
    const pulls = new Float64Array(size);
    at.forEach((value, i) => {
      const weight = objective.l1?.[i];
      pulls[i % size] = Math.max(pulls[i % size], value || !weight ? Infinity : Math.abs(gradient[i]) / weight);
    });
    const inside = new Set(terms);
    if (!pulls.some((pull, term) => pull > 1 && !inside.has(term))) return terms;

    const ranked = [...pulls.keys()].sort((a, b) => pulls[b] - pulls[a] || 0);
    const needed = ranked.filter((term) => pulls[term] === Infinity).length;
    const most = Math.floor((DENSE_TERMS * size) / at.length);
    const roomy = needed + Math.max(LEAST_SPARE, needed);
    // A set that is near to all the terms would soon have to be chosen again, with another Hessian.
    const wanted = 3 * roomy > size ? size : roomy;
    full = needed >= most;
    hessian = undefined;
    return ranked.slice(0, Math.max(needed, Math.min(most, wanted))).sort((a, b) => a - b);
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
