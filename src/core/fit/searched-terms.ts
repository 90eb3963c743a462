// The quickest way to the optimum of a ridge over searched terms. They are many, and overlap so much that L-BFGS takes
// hundreds of passes for the last digits. One Hessian, even of a part of the rows or of each class alone, cuts those to a handful.
import type { Moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import type { Team } from '../team';
import { makeObjective, type DenseObjective } from './objective';
import { blocksCost, solveByBlocks } from './solvers/by-blocks';
import { minimise, runNewton } from './solvers/minimise';
import type { Start } from './solvers/solver';
import { nullFit } from './start';
import type { FitTask, Solved } from './task';

/** Chance gives a slope about 0.4 / √rows. With none above this over √rows, a fold's held-out loss has settled. */
const NEAR_SLOPE = 0.1;
const [TOLERANCE, ROUGH_TOLERANCE] = [1e-5, 3e-3];
/**
 * With more coefficients a Hessian takes too much memory, and L-BFGS goes all the way. Without the classes' blocks it then
 * takes no head start, so that the same options end at the very same point.
 */
const MOST_COEFFICIENTS = 4000;
const SLOPE_WITHOUT_HESSIAN = 1e-5;
const SLOPE_BY_BLOCKS = 1e-8;
/** The ridge settles what so few rows for each coefficient do not. */
const ROWS_PER_COEFFICIENT = 16;
const LEAST_HESSIAN_ROWS = 4096;
/** Neighbouring rows are quicker to read, so the Hessian's come in runs. */
const RUN_OF_ROWS = 16;

export function solveSearchedTerms(
  team: Team,
  { problem, start, rough }: FitTask,
  { objective, moments, outputs }: { objective: DenseObjective; moments: Moments; outputs: number },
): Solved {
  const fromNothing = { at: nullFit(problem, outputs) };
  const large = fromNothing.at.length > MOST_COEFFICIENTS;
  if (!rough && Number.isFinite(blocksCost(objective, outputs))) {
    const end = solveByBlocks(team, objective, (start ?? fromNothing).at, { tolerance: SLOPE_BY_BLOCKS });
    return { ...end, solver: 'lbfgs', curvature: null };
  }
  const first: Start = large && !rough ? fromNothing : (start ?? fromNothing);
  const lbfgs = (tolerance: number, on = objective) =>
    minimise(team, { solver: 'lbfgs', objective: on, moments, start: first, settings: { tolerance }, rough: true });
  const rows = problem.sample.rows.length;
  const near = NEAR_SLOPE / Math.sqrt(rows);
  const hessianRows = Math.max(LEAST_HESSIAN_ROWS, ROWS_PER_COEFFICIENT * first.at.length);
  const rowsToSpare = 4 * hessianRows <= rows;
  // A fold takes a Hessian only where a small part of its rows will do for one.
  const dear = large || (rough && !rowsToSpare);
  if (dear) return { ...lbfgs(rough ? near : SLOPE_WITHOUT_HESSIAN), solver: 'lbfgs', curvature: null };

  const sample = thinSample(
    problem.sample,
    Math.max(hessianRows, Math.min(rows / 8, (2 * rows) / objective.hessianCost)),
    RUN_OF_ROWS,
  );
  const onSample = makeObjective(team, { ...problem, sample }).withPenalty(objective);
  // A Hessian serves to the end only if it is taken near the optimum.
  const comeNear = () => (rowsToSpare ? lbfgs(NEAR_SLOPE / Math.sqrt(sample.rows.length), onSample) : lbfgs(near));
  const { at, iterations } = start ? { at: first.at, iterations: 0 } : comeNear();
  const { curvature: hessian } = onSample.evaluate(at, 'full');
  const goal = rough ? { tolerance: ROUGH_TOLERANCE, valueOnly: true } : { tolerance: TOLERANCE };
  const end = objective.keepingRows((kept) => runNewton(team, kept, { at, curvature: { hessian } }, goal));
  return {
    solver: 'newton',
    at: end.at,
    iterations: iterations + end.iterations,
    outcome: end.outcome,
    curvature: null,
  };
}
