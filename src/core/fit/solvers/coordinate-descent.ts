// Minimises  gᵀ(x − x₀) + ½ (x − x₀)ᵀ(H + diag ridge)(x − x₀) + Σ l1ⱼ |xⱼ|,  one coordinate at a time.
import { cholesky, solve } from '../../math/cholesky';
import { addScaled, dot, rescale } from '../../math/vector';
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
/** A rare level's rows may lie so far out that they have a slope and no curvature. This keeps its moves within the digits. */
const LEAST_CURVATURE = 1e-12;
/** A term depends on others when they leave it less than this share of its curvature. */
const FLAT = 1e-12;
/** A slope under this share of L1's own may be rounding. */
const LEVEL = 1e-6;

export function coordinateDescent(team: Team, quadratic: Quadratic, start: Float64Array): Float64Array {
  const { hessian, l1 } = quadratic;
  const size = start.length;
  const ridge = quadratic.ridge.map((own, j) => Math.max(own, LEAST_CURVATURE - hessian[j * size + j]));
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
      const to = shrink(curvature * x[j] - slope[j], l1[j]) / curvature;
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
    const factor = cholesky(team.kernels, block, count, FLAT);
    const step = solve(factor, downhill);
    // The loss is flat along a term and those that it depends on. If L1 still falls that way, it does so up to a zero.
    for (const a of factor.dropped) {
      const column = Float64Array.from(active, (j) => hessian[active[a] * size + j]).with(a, 0);
      const along = rescale(solve(factor, column), -1).with(a, 1);
      const fall = dot(along, downhill);
      if (Math.abs(fall) <= LEVEL * l1[active[a]] || l1[active[a]] === 0) continue;
      addScaled(step, fall / (FLAT * block[a * count + a]), along);
      break;
    }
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
