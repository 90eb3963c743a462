// Classes are separated when some coefficients put no row on the wrong side and some row on the right side. The
// likelihood then rises for ever along them, and no maximum-likelihood estimate exists (Albert and Anderson, 1984).
import { DENSE_TERMS } from '../../limits';
import type { Team } from '../../team';
import type { Problem } from '../fit';
import { separatingDirection } from './direction';
import { jointCause, type JointCause } from './joint';
import { allPairs } from './pairs';
import { singleCauses, type LevelCause, type ThresholdCause } from './single';

/** Its `terms` are positions in the problem's matrix. */
export type Cause = LevelCause | ThresholdCause | JointCause;

/** Evidence that no maximum-likelihood estimate exists. */
export interface Separation {
  /** Every column that separates by itself or, if there is none, one set that does so together. */
  causes: Cause[];
}

const isDense = ({ matrix, classes }: Problem) => matrix.size * (classes - 1) <= DENSE_TERMS;

/** Past DENSE_TERMS coefficients, only single columns are tried. */
export function findSeparation(team: Team, problem: Problem): Separation | null {
  const causes = singleCauses(team, problem);
  if (causes.length) return { causes };
  const joint = isDense(problem) && jointCause(team, problem);
  return joint ? { causes: [joint] } : null;
}

export function isSeparated(team: Team, problem: Problem): boolean {
  if (singleCauses(team, problem).length) return true;
  return isDense(problem) && separatingDirection(team, allPairs(team, problem)) !== null;
}
