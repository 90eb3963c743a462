// Firth's method maximises  log likelihood + ½ log det I,  whose optimum is finite on separated data too. Its curvature
// is taken to be XᵀW(1 + h)X, with the leverages h. That is never less than the true one, so its steps are safe.
import { keepTerms } from '../kernels/matrix';
import { runPass } from '../kernels/pass';
import { cholesky, invert, logDeterminant } from '../math/cholesky';
import { random } from '../math/random';
import { rescale } from '../math/vector';
import type { Team } from '../team';
import { hessianWork, makeObjective, type DenseObjective } from './objective';
import type { Problem } from './problem';
import { runNewton } from './solvers/minimise';
import type { Solution } from './solvers/solver';

/** Only Newton's method takes it. */
export function firthObjective(team: Team, problem: Problem): DenseObjective {
  const { matrix, sample, labels } = problem;
  const plain = makeObjective(team, problem);
  return {
    ...plain,
    approximate: true,

    evaluate(at) {
      const point = plain.evaluate(at, 'full');
      const factor = cholesky(team.kernels, point.curvature, matrix.size);
      if (factor.dropped.length) return { ...point, loss: Infinity };
      const inverse = rescale(invert(team.kernels, factor), 1 / sample.total);
      const { gradient, curvature } = runPass(team, {
        matrix,
        sample,
        loss: { kind: 'firth', labels, inverse },
        coefficients: at,
        curvature: 'full',
      });
      // A determinant loses digits as the variances are inflated, which they greatly are where few rows are in doubt.
      const inflation = at.reduce(
        (sum, _, j) => sum + inverse[j * (at.length + 1)] * point.curvature[j * (at.length + 1)],
        0,
      );
      return {
        at,
        gradient,
        curvature,
        noise: 1e-13 * inflation,
        loss: point.loss - logDeterminant(factor) / (2 * sample.total),
      };
    },
  };
}

/** Firth's penalty pulls probabilities towards ½. This keeps the slopes and makes the predicted events add up. */
export function refitIntercept(team: Team, problem: Problem, slopes: Float64Array): Float64Array {
  const objective = makeObjective(team, problem);
  const withIntercept = (intercept: number) => slopes.with(0, intercept);
  // Newton's method on one coefficient. A step that leaves the range known to hold the root gives way to bisection.
  let [low, high, intercept] = [-Infinity, Infinity, slopes[0]];
  for (let i = 0, step = Infinity; i < 100 && Math.abs(step) > 1e-12; i++) {
    const { gradient, curvature } = objective.evaluate(withIntercept(intercept), 'diagonal');
    if (gradient[0] > 0) high = intercept;
    else low = intercept;
    const newton = intercept - Math.max(-2, Math.min(2, gradient[0] / curvature[0] || 0));
    step = (newton >= low && newton <= high ? newton : (low + high) / 2) - intercept;
    intercept += step;
  }
  return withIntercept(intercept);
}

/** The work of one evaluation of that objective: two Hessians, the leverages, and the inverse. */
export const firthWork = (problem: Problem): number => 3 * hessianWork(problem);

/** What an evaluation costs however few the rows are, in the units of kernels/parts.ts. */
const OVERHEAD_WORK = 3e4;

/** How many evaluations of that objective some work pays for. */
export const evaluationsFor = (problem: Problem, work: number): number => work / (firthWork(problem) + OVERHEAD_WORK);

/**
 * Optima differ in which rows they leave in doubt. Most are steeper fits than `around`, with a boundary that is
 * turned or shifted. These starts are scattered in that way, and are the same every time.
 */
export function scatteredStarts(around: Float64Array, count: number): Float64Array[] {
  const next = random(1);
  const between = (low: number, high: number) => low + (high - low) * next();
  return Array.from({ length: count }, () => {
    const steepness = Math.exp(between(-0.5, 2.5));
    const turn = 2.5 * next() ** 2;
    const shift = Math.exp(between(0, 3));
    return around.map((value) => steepness * value * (1 + between(-turn, turn)) + between(-shift, shift));
  });
}

/** Enough to tell one optimum from another by its value. */
export const valueSettings = ({ sample }: Problem) => ({
  tolerance: 1e-4 / Math.sqrt(sample.total),
  maxIterations: 100,
  valueOnly: true,
});

/** Optima whose deviances differ by less than this are taken to be the same. */
export const SAME_DEVIANCE = 1e-4;
const MOST_STARTS = 20;
/** About a tenth of a second. */
const SEARCH_WORK = 1e8;
/** Hardly any start reaches an optimum in fewer evaluations. */
const EVALUATIONS_OF_A_START = 10;
/** Fewer pay for one or two starts, which seldom find anything. */
const FEWEST_EVALUATIONS = 100;

/** So many terms' own fits are tried as starts. */
const STARTS_OF_ONE_TERM = 3;

/** Where one term tells the classes apart, an optimum may rest on it alone, far from those in which all terms share. */
function startsOfOneTerm(team: Team, problem: Problem, count: () => void, until: () => boolean): Float64Array[] {
  const { size } = problem.matrix;
  const fits: { at: Float64Array; loss: number }[] = [];
  for (let term = 1; term < size && !until(); term++) {
    const own = counted(firthObjective(team, { ...problem, matrix: keepTerms(problem.matrix, [0, term]) }), count);
    const { at, loss } = runNewton(team, own, { at: new Float64Array(2) }, { ...valueSettings(problem), until });
    fits.push({ at: new Float64Array(size).with(0, at[0]).with(term, at[1]), loss });
  }
  fits.sort((a, b) => a.loss - b.loss);
  return fits.slice(0, STARTS_OF_ONE_TERM).map(({ at }) => at);
}

/** The objective is not convex. These are `found` and the other optima that a fixed amount of work finds, best first. */
export function firthOptima(team: Team, problem: Problem, found: Float64Array): Float64Array[] {
  let left = evaluationsFor(problem, SEARCH_WORK);
  if (left < FEWEST_EVALUATIONS) return [found];
  const objective = counted(firthObjective(team, problem), () => left--);
  const settings = { ...valueSettings(problem), until: () => left < 0 };
  const optima = [{ at: found, loss: objective.evaluate(found).loss }];
  function tryFrom(start: Float64Array): void {
    if (left < EVALUATIONS_OF_A_START || objective.evaluate(start).loss === Infinity) return;

    const { at, loss, outcome } = runNewton(team, objective, { at: start }, settings);
    const isNew = optima.every((other) => 2 * problem.sample.total * Math.abs(other.loss - loss) > SAME_DEVIANCE);
    if (outcome === 'converged' && isNew) optima.push({ at, loss });
  }
  scatteredStarts(found, MOST_STARTS).forEach(tryFrom);
  startsOfOneTerm(team, problem, () => left--, settings.until).forEach(tryFrom);
  return optima.sort((a, b) => a.loss - b.loss).map(({ at }) => at);
}

/** The same objective, which calls `count` before each evaluation. */
export function counted(objective: DenseObjective, count: () => void): DenseObjective {
  return {
    ...objective,
    evaluate(at, curvature) {
      count();
      return objective.evaluate(at, curvature);
    },
  };
}

/** Solves from `start`, and again from the best optimum if that is another. */
export function atBestOptimum<End extends Omit<Solution, 'loss'>>(
  team: Team,
  problem: Problem,
  start: Float64Array,
  solve: (start: Float64Array) => End,
): End {
  const first = solve(start);
  if (first.outcome !== 'converged') return first;
  const [best] = firthOptima(team, problem, first.at);
  if (best === first.at) return first;
  const second = solve(best);
  return second.outcome === 'converged' ? { ...second, iterations: first.iterations + second.iterations } : first;
}
