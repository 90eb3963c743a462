// All that a solver sees. It minimises  f(θ) + Σ l1ⱼ |θⱼ|,  where  f(θ) = mean row loss + ½ Σ ridgeⱼ θⱼ².
import { classTotals, familyOf } from '../family/response';
import { keepingRows, type Keeping } from '../kernels/kept-rows';
import { keepTerms, type Matrix, type Sample } from '../kernels/matrix';
import { factorWork, rowWork } from '../kernels/parts';
import { runPass, type Pass, type Sums } from '../kernels/pass';
import { addScaled, dot, rescaleEach } from '../math/vector';
import type { Team } from '../team';
import { orderedPass } from './ordered';
import { countCoefficients, countGaps, type Problem } from './problem';

/** f and its gradient. A full `curvature` is that of the row loss alone, so that it holds for any ridge. */
export interface Point extends Sums {
  at: Float64Array;
  /** The loss's rounding error, where that is more than a sum's. */
  noise?: number;
  /** The same without the ridge, if there is one. */
  unpenalised?: Point;
}

/** A weight for each coefficient, or null for none. */
export interface Penalty {
  ridge: Float64Array | null;
  l1: Float64Array | null;
}

export interface Objective extends Penalty {
  sample: Sample;
  /** With `single`, a full Hessian may have fewer digits: see solvers/single-precision.ts. */
  evaluate(at: Float64Array, curvature?: Pass['curvature'], single?: boolean): Point;
  /** Calls `work` with the same objective on each of some parts of its rows. */
  inParts<T>(samples: Sample[], work: (parts: Objective[]) => T): T;
}

/** What Newton's method needs beyond that. */
export interface DenseObjective extends Objective {
  matrix: Matrix;
  /** What a Hessian and its factor cost, in gradients. */
  hessianCost: number;
  /** Its Hessian is only near the true one, and comes with every point. */
  approximate: boolean;
  /** The row loss's Hessian over only these terms of every output. The others' coefficients must be 0. */
  hessianOver(at: Float64Array, terms: number[]): Float64Array;
  withPenalty(penalty: Penalty): DenseObjective;
  /** A point that was evaluated under another penalty, as this objective sees it. That takes no pass over the rows. */
  adopt(point: Point): Point;
  /** Calls `work` with the same objective, made quicker for many passes by keeping its rows loaded. */
  keepingRows<T>(work: (objective: DenseObjective) => T, how?: Pick<Keeping, 'rough'> & Pick<Pass, 'alone'>): T;
}

export const NO_PENALTY: Penalty = { ridge: null, l1: null };

/** A row's curvature, p (1 − p), is at most this. */
export const ROW_CURVATURE = 0.25;

/** About a millisecond: below it, saving a Hessian saves nothing worth having. */
const TRIFLING_WORK = 1e6;

/** The work of one gradient, in the units of kernels/parts.ts. */
export function gradientWork(problem: Problem): number {
  return problem.sample.rows.length * rowWork(problem.matrix, false) * familyOf(problem).outputs;
}

/** The work of one Hessian, which has a block for each pair of outputs, and of its factor. */
export function hessianWork(problem: Problem): number {
  const { outputs, sharesSlopes } = familyOf(problem);
  const block = problem.sample.rows.length * rowWork(problem.matrix, true);
  return block * (sharesSlopes ? outputs : (outputs * (outputs + 1)) / 2) + factorWork(countCoefficients(problem));
}

function addRidge(point: Point, ridge: Float64Array, curvature: Pass['curvature']): Point {
  const { at } = point;
  const pull = rescaleEach(ridge.slice(), at);
  const loss = point.loss + dot(pull, at) / 2;
  if (curvature === 'diagonal') addScaled(point.curvature, 1, ridge);
  if (typeof curvature === 'object') addScaled(point.curvature, 1, rescaleEach(ridge.slice(), curvature));
  return { ...point, loss, gradient: addScaled(pull, 1, point.gradient), unpenalised: point };
}

export function makeObjective(
  team: Team,
  problem: Problem,
  loss = familyOf(problem).rowLoss(problem.labels),
): DenseObjective {
  const { matrix, labels } = problem;
  /** What the kernels see of it. */
  const columns = { ...matrix, size: matrix.size - countGaps(problem) };
  const work = hessianWork(problem);
  const hessianCost = work < TRIFLING_WORK ? 0 : work / gradientWork(problem);

  function objective(penalty: Penalty, rows: Pick<Pass, 'sample' | 'kept' | 'alone'>): DenseObjective {
    const { ridge, l1 } = penalty;
    const { sample } = rows;
    const totals = loss.kind === 'neighbours' ? classTotals({ ...problem, sample }) : null;
    const run = (pass: Pass) => (totals ? orderedPass(team, pass, totals) : runPass(team, pass));
    const withRidge = (point: Point, curvature?: Pass['curvature']) =>
      ridge ? addRidge(point, ridge, curvature) : point;
    return {
      ridge,
      l1,
      matrix,
      sample,
      hessianCost,
      approximate: false,
      withPenalty: (other) => objective(other, rows),
      evaluate: (at, curvature, single) =>
        withRidge({ at, ...run({ ...rows, matrix, loss, coefficients: at, curvature, single }) }, curvature),
      adopt: (point) => withRidge(point.unpenalised ?? point),
      inParts: (samples, use) =>
        keepingRows(team, { matrix: columns, labels, samples }, (tiles) =>
          use(samples.map((part, i) => objective(penalty, { sample: part, kept: tiles[i] }))),
        ),
      keepingRows(use, { rough, alone } = {}) {
        if (rows.kept) return use(objective(penalty, rows));
        return keepingRows(team, { matrix: columns, labels, samples: [sample], rough }, ([kept]) =>
          use(objective(penalty, { sample, kept, alone })),
        );
      },
      hessianOver(at, terms) {
        if (terms.length === matrix.size)
          return run({ ...rows, matrix, loss, coefficients: at, curvature: 'full' }).curvature;
        const coefficients = Float64Array.from(positionsOf(terms, matrix.size, at.length), (j) => at[j]);
        return run({ matrix: keepTerms(matrix, terms), sample, loss, coefficients, curvature: 'full' }).curvature;
      },
    };
  }
  return objective(NO_PENALTY, { sample: problem.sample });
}

/** Where some terms' coefficients stand in a vector of `length`, output by output. */
export function positionsOf(terms: number[], size: number, length: number): number[] {
  return Array.from({ length: length / size }, (_, k) => terms.map((term) => k * size + term)).flat();
}

/** Σ l1ⱼ |θⱼ| */
export function l1Norm({ l1 }: Penalty, at: Float64Array): number {
  let sum = 0;
  for (let j = 0; l1 && j < at.length; j++) sum += l1[j] * Math.abs(at[j]);
  return sum;
}

export const valueOf = (penalty: Penalty, point: Point): number => point.loss + l1Norm(penalty, point.at);

/** `value`, moved by up to `limit` towards zero. */
export const shrink = (value: number, limit: number): number =>
  value > limit ? value - limit : value < -limit ? value + limit : 0;

/** The smallest subgradient: zero at the optimum, with or without L1. */
export function slopeOf({ l1 }: Penalty, { at, gradient }: Point): Float64Array {
  return l1 ? gradient.map((g, j) => (at[j] === 0 ? shrink(g, l1[j]) : g + l1[j] * Math.sign(at[j]))) : gradient;
}

/** A gradient step, and then L1's proximal step. */
export function descend({ l1 }: Penalty, at: Float64Array, rate: number, gradient: Float64Array): Float64Array {
  const next = new Float64Array(at.length);
  for (let j = 0; j < at.length; j++) next[j] = shrink(at[j] - rate * gradient[j], l1 ? rate * l1[j] : 0);
  return next;
}
