// Firth's method maximises  log likelihood + ½ log det I,  whose optimum is finite on separated data too. Its curvature
// is taken to be XᵀW(1 + h)X, with the leverages h. That is never less than the true one, so its steps are safe.
import { runPass } from '../kernels/pass';
import { cholesky, invert, logDeterminant } from '../math/cholesky';
import { rescale } from '../math/vector';
import type { Team } from '../team';
import { hessianWork, makeObjective, type DenseObjective } from './objective';
import type { Problem } from './problem';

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
