// Penalised fits along falling strengths, each started where the one before ended.
import type { Moments } from '../kernels/moments';
import { dot, moved } from '../math/vector';
import type { SolverName } from '../options/options';
import { countCases } from '../selection/cases';
import type { Team } from '../team';
import { makeObjective, type DenseObjective, type Point } from './objective';
import { penaltyOf, type Penalised } from './penalty';
import { minimise, runNewton } from './solvers/minimise';
import type { Start } from './solvers/solver';
import { nullFit } from './start';

export interface PathStep {
  at: Float64Array;
  /** The share of the null deviance that it explains. */
  explained: number;
  converged: boolean;
}

/** Where a walk along the path has got to. It is plain data, so that any thread can go on from it. */
export interface PathPosition {
  nullLoss: number;
  start: Start;
  /** The last fit, and its row loss. */
  last: Float64Array;
  lastLoss: number;
  /** For L-BFGS, the point before the start's. */
  earlier?: Point;
  /** The passes that the start's ageing Hessian has cost so far. */
  wasted: number;
}

export interface Stretch {
  lambdas: number[];
  l1Ratio: number;
  solver: SolverName;
  tolerance?: number;
}

/**
 * Newton's last step is taken but not checked, and leaves about a twentieth of this: as near as glmnet's default. The
 * chosen fit is then polished. Where iterations cost nothing, the finer one holds.
 */
const [NEWTON_TOLERANCE, FINE_TOLERANCE] = [4e-3, 1e-4];
/** A gradient on rows that are kept loaded is about this many times as quick, and a Hessian hardly at all. */
const KEPT_SPEED = 3;
/** For the solvers without a Hessian: a tenth of a slope's own sampling error, or what no held-out loss would show. */
const slopeTolerance = (rows: number) => Math.min(5e-4, Math.max(1e-4, 0.03 / Math.sqrt(rows)));

/** That tolerance shrinks with the loss, from where one part in this many is left. */
const UNEXPLAINED_MARGIN = 2;

/** Each walk has a thread to itself, and needs only seven digits. */
const ON_A_PATH = { rough: true, alone: true };

/** `count` strengths in equal ratios, from the weakest that keeps every slope at zero. */
export function strengths(
  team: Team,
  { problem, factors, strengths: multiples, outputs }: Penalised,
  l1Ratio: number,
  count: number,
): number[] {
  const { matrix, sample } = problem;
  const { gradient } = makeObjective(team, problem).evaluate(nullFit(problem, outputs));
  const holds = factors.map((factor, j) => factor * multiples[j]);
  const pull = gradient.reduce(
    (most, g, i) => (holds[i % matrix.size] ? Math.max(most, Math.abs(g) / holds[i % matrix.size]) : most),
    1e-6,
  );
  // No ridge gives exact zeros, so it starts where glmnet's does, and goes on to a tenth of one row's weight.
  const top = (pull / Math.max(l1Ratio, 1e-3)) * (1 + 1e-9);
  const rows = countCases(sample);
  const bottom = l1Ratio > 0 ? top * (rows > matrix.size ? 1e-4 : 1e-2) : Math.min(pull * 1e-4, 0.1 / rows);
  return Array.from({ length: count }, (_, i) => top * (bottom / top) ** (i / (count - 1)));
}

export function walkPath(team: Team, penalised: Penalised, stretch: Stretch, from?: PathPosition) {
  return makeObjective(team, penalised.problem).keepingRows((plain) => {
    let position = from ?? firstPosition(plain, nullFit(penalised.problem, penalised.outputs));
    const steps = stretch.lambdas.map((lambda): PathStep => {
      const objective = plain.withPenalty(penaltyOf(penalised, lambda, stretch.l1Ratio));
      const { next, rowLoss, outcome } =
        stretch.solver === 'newton'
          ? byNewton(team, objective, position, stretch)
          : withoutHessian(team, objective, position, stretch, penalised.moments);
      position = { ...next, lastLoss: rowLoss };
      return { at: next.last, explained: 1 - rowLoss / next.nullLoss, converged: outcome === 'converged' };
    });
    return { steps, position };
  }, ON_A_PATH);
}

function firstPosition(plain: DenseObjective, at: Float64Array): PathPosition {
  const point = plain.evaluate(at);
  return { nullLoss: point.loss, start: { at, point }, last: at, lastLoss: point.loss, wasted: 0 };
}

/** The row loss a short step from a point, to first order. */
function rowLossAt(at: Float64Array, point: Point): number {
  const { loss, gradient } = point.unpenalised ?? point;
  return loss + dot(gradient, moved(at, -1, point.at));
}

function byNewton(team: Team, objective: DenseObjective, position: PathPosition, stretch: Stretch) {
  // An old Hessian is renewed once the extra passes that it has caused would have paid for a new one.
  const renew = position.wasted > KEPT_SPEED * objective.hessianCost;
  const start = renew ? { ...position.start, curvature: undefined } : position.start;
  const tolerance = stretch.tolerance ?? (objective.hessianCost ? NEWTON_TOLERANCE : FINE_TOLERANCE);
  const { at, point, curvature, iterations, outcome } = runNewton(team, objective, start, {
    tolerance,
    maxIterations: 50,
  });

  const wasted = (renew ? 0 : position.wasted) + Math.max(0, iterations - 1);
  const rowLoss = rowLossAt(at, point);
  return { next: { ...position, start: { at: point.at, point, curvature }, last: at, wasted }, rowLoss, outcome };
}

function withoutHessian(
  team: Team,
  objective: DenseObjective,
  position: PathPosition,
  stretch: Stretch,
  moments: Moments,
) {
  // Where little loss is left, the slopes are small long before the optimum.
  const left = Math.min(1, (UNEXPLAINED_MARGIN * position.lastLoss) / position.nullLoss);
  const { solver, tolerance = left * slopeTolerance(countCases(objective.sample)) } = stretch;
  // A point's slopes under a new ridge take no pass, and the last move along the path shows how the next will bend.
  const points = solver === 'lbfgs' ? [position.earlier, position.start.point] : [];
  const known = points.flatMap((point) => (point ? [objective.adopt(point)] : []));
  const { at, point, outcome } = minimise(team, {
    solver,
    objective,
    moments,
    start: position.start,
    settings: { tolerance, known },
  });
  const rowLoss = rowLossAt(at, point!);
  if (solver === 'lbfgs') {
    const start = { at: point!.at, point: point!.unpenalised };
    return { next: { ...position, start, earlier: position.start.point, last: at }, rowLoss, outcome };
  }
  // The next fit most likely lies as far on again.
  const start = { at: moved(at, 1, moved(at, -1, position.last)) };
  return { next: { ...position, start, last: at }, rowLoss, outcome };
}
