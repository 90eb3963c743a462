// The quickest way to the optimum of a ridge over searched terms. They are many, and overlap so much that L-BFGS takes
// hundreds of passes for the last digits. One Hessian, even of a part of the rows, cuts those to a handful.
import type { Moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import type { Team } from '../team';
import { makeObjective, type DenseObjective } from './objective';
import { minimise, runNewton } from './solvers/minimise';
import type { Start } from './solvers/solver';
import { nullFit } from './start';
import type { FitTask, Solved } from './task';

/** Chance gives a slope about 0.4 / √rows. With none above this over √rows, a fold's held-out loss has settled. */
const NEAR_SLOPE = 0.1;
const TOLERANCE = 1e-5;
/** With more coefficients a Hessian takes too much memory, and L-BFGS goes all the way. */
const MOST_COEFFICIENTS = 4000;
const SLOPE_WITHOUT_HESSIAN = 1e-7;
/** The ridge settles what so few rows for each coefficient do not. */
const ROWS_PER_COEFFICIENT = 16;

export function solveSearchedTerms(
  team: Team,
  { problem, start, rough }: FitTask,
  { objective, moments, outputs }: { objective: DenseObjective; moments: Moments; outputs: number },
): Solved {
  const first: Start = start ?? { at: nullFit(problem, outputs) };
  const lbfgs = (tolerance: number) =>
    minimise(team, { solver: 'lbfgs', objective, moments, start: first, settings: { tolerance }, rough: true });
  const near = NEAR_SLOPE / Math.sqrt(problem.sample.rows.length);
  if (rough) return { ...lbfgs(near), solver: 'lbfgs', curvature: null };
  if (first.at.length > MOST_COEFFICIENTS) return { ...lbfgs(SLOPE_WITHOUT_HESSIAN), solver: 'lbfgs', curvature: null };

  const { at, iterations } = start ? { at: start.at, iterations: 0 } : lbfgs(near);
  const sample = thinSample(problem.sample, Math.max(4096, ROWS_PER_COEFFICIENT * at.length), 16);
  const { curvature: hessian } = makeObjective(team, { ...problem, sample }).evaluate(at, 'full');
  const end = objective.keepingRows((kept) =>
    runNewton(team, kept, { at, curvature: { hessian } }, { tolerance: TOLERANCE }),
  );
  return {
    solver: 'newton',
    at: end.at,
    iterations: iterations + end.iterations,
    outcome: end.outcome,
    curvature: null,
  };
}
