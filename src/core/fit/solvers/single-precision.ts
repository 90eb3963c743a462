// When a Hessian may be summed in single precision. Gradients never are, so the coefficients keep all their digits.
//
// Such a Hessian is off by under 10⁻⁷ of its diagonal, or by 10⁻⁶ where every row adds the same product, as 0/1 columns
// with no effect do. Its inverse, which gives the standard errors, is then off by that share divided by the least
// eigenvalue of the Hessian scaled to a diagonal of ones.
import { asLoaded } from '../../kernels/matrix';
import { cholesky } from '../../math/cholesky';
import type { Team } from '../../team';
import type { DenseObjective } from '../objective';
import type { Curvature } from './solver';

/** It keeps a standard error within about a millionth of itself. */
const LEAST_EIGENVALUE = 0.05;
/** With fewer number terms, their products are too little of a pass to matter. */
const MANY_NUMBERS = 16;

export const gainsBySinglePrecision = ({ matrix, hessianCost }: DenseObjective): boolean =>
  hessianCost > 0 && asLoaded(matrix).numbers.length >= MANY_NUMBERS;

/** A matrix still has a factor after a share of its diagonal is taken off, if no eigenvalue is under that share. */
export function bearsSinglePrecision(team: Team, curvature: Curvature | undefined): boolean {
  if (!curvature || curvature.terms) return false;
  const lowered = curvature.hessian.slice();
  const size = Math.round(Math.sqrt(lowered.length));
  for (let j = 0; j < size; j++) lowered[j * size + j] *= 1 - LEAST_EIGENVALUE;
  return cholesky(team.kernels, lowered, size).dropped.length === 0;
}
