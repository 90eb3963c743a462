// Minimises  gᵀ(x − x₀) + ½ (x − x₀)ᵀ(H + diag ridge)(x − x₀) + Σ l1ⱼ |xⱼ|,  one coordinate at a time.
import { cholesky, solve } from '../../math/cholesky';
import type { Team } from '../../team';
import { shrink } from '../objective';

export interface Quadratic {
  hessian: Float64Array;
  gradient: Float64Array;
  ridge: Float64Array;
  l1: Float64Array;
}

/** A sweep whose largest gain is below this share of the first sweep's ends the search. */
const SETTLED = 1e-5;
const MOST_SWEEPS = 5000;

export function coordinateDescent(team: Team, quadratic: Quadratic, start: Float64Array): Float64Array {
  const { hessian, ridge, l1 } = quadratic;
  const size = start.length;
  const x = start.slice();
  const slope = quadratic.gradient.slice();

  function move(j: number, to: number): void {
    const change = to - x[j];
    x[j] = to;
    slope[j] += ridge[j] * change;
    for (let i = 0, at = j * size; i < size; i++, at++) slope[i] += change * hessian[at];
  }

  function sweep(): number {
    let most = 0;
    for (let j = 0; j < size; j++) {
      const curvature = hessian[j * size + j] + ridge[j];
      const to = curvature > 0 ? shrink(curvature * x[j] - slope[j], l1[j]) / curvature : x[j];
      if (to === x[j]) continue;
      most = Math.max(most, curvature * (to - x[j]) ** 2);
      move(j, to);
    }
    return most;
  }

  /** Sweeps crawl along collinear terms. This goes straight to the optimum for the present signs, or to a zero. */
  function leap(): void {
    const active = [...x.keys()].filter((j) => x[j] !== 0 || l1[j] === 0);
    const count = active.length;
    const block = new Float64Array(count * count);
    active.forEach((j, a) => {
      for (let b = 0; b <= a; b++) block[a * count + b] = hessian[j * size + active[b]];
      block[a * count + a] += ridge[j];
    });
    const downhill = Float64Array.from(active, (j) => -slope[j] - l1[j] * Math.sign(x[j]));
    const step = solve(cholesky(team.kernels, block, count, 1e-12), downhill);
    const untilZero = active.map((j, a) => (l1[j] > 0 && x[j] * step[a] < 0 ? -x[j] / step[a] : Infinity));
    const length = untilZero.reduce((least, limit) => Math.min(least, limit), 1);
    active.forEach((j, a) => move(j, untilZero[a] === length ? 0 : x[j] + length * step[a]));
  }

  const sweepsPerLeap = Math.ceil(size / 40) + 3;
  const first = sweep();
  for (let sweeps = 1; sweeps < MOST_SWEEPS; sweeps++) {
    team.checkpoint();
    if (sweeps % sweepsPerLeap === 0) leap();
    if (sweep() <= Math.max(SETTLED * first, 1e-30)) break;
  }
  return x;
}
