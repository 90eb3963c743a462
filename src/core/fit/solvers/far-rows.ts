// A step that is short in the coefficients may still be long for a row that lies far out. These bound what it does there.
import type { Matrix, NumberTerm } from '../../kernels/matrix';
import { ROW_CURVATURE } from '../objective';

export interface Move {
  at: Float64Array;
  step: Float64Array;
}

/** A change by this share of a coefficient is rounding. A row that it moves much has a score so large that it counts for nothing. */
const ROUNDING = 1e-12;

/** In spreads of a column. */
const VERY_FAR = 1e8;

/**
 * Such a row is a wall in the loss. Newton's method backs away from it steadily when it starts at a slope of 0, but from
 * the fit of other rows it may keep running into it.
 */
export const hasVeryFarRow = ({ numbers }: Matrix): boolean => numbers.some(({ reach }) => reach > VERY_FAR);

/** The most that a row's score changes through one number term, whose coefficient is at `start` + its term. */
function furthestMove({ term, reach }: NumberTerm, { at, step }: Move, start: number): number {
  return reach * Math.max(0, Math.abs(step[start + term]) - ROUNDING * Math.abs(at[start + term]));
}

/**
 * Whether a step moves no row's score by ½. For a Newton step δ on unpenalised data this proves that the classes
 * overlap: the residuals, less wᵢxᵢᵀδ, keep their signs and are orthogonal to X, which separation rules out.
 */
export function movesNoScore({ size, numbers, categories }: Matrix, move: Move): boolean {
  const { step } = move;
  for (let start = 0; start < step.length; start += size) {
    let bound = Math.abs(step[start]);
    for (const number of numbers) bound += furthestMove(number, move, start);
    for (const { terms } of categories) {
      bound += terms.reduce((most, term) => (term < 0 ? most : Math.max(most, Math.abs(step[start + term]))), 0);
    }
    if (!(bound < 0.5)) return false;
  }
  return true;
}

/**
 * The largest share by which a step may change a term's curvature through one far-out row among `rows`. A row's own
 * curvature changes by about as large a share as its score moves.
 */
export function curvatureDrift({ size, numbers }: Matrix, rows: number, hessian: Float64Array, move: Move): number {
  const { length } = move.step;
  let drift = 0;
  for (let start = 0; start < length; start += size) {
    for (const number of numbers) {
      const own = (ROW_CURVATURE * number.reach ** 2) / rows;
      const share = Math.min(1, own / hessian[(start + number.term) * (length + 1)]);
      drift = Math.max(drift, share * furthestMove(number, move, start));
    }
  }
  return drift;
}
