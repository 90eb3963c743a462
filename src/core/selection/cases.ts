// How many cases some rows are, which is what rules of thumb and folds count.
import { classTotals, responseOf } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { sum } from '../math/vector';
import type { Selection } from './selection';

type Rows = Pick<Selection, 'sample' | 'weightKind'>;

/** A row is a case for each unit of its frequency weight, or part of one. Under sampling weights it is one case. */
export function asCases({ sample, weightKind }: Rows): Sample {
  const { rows, weights } = sample;
  if (!weights || weightKind === 'sampling') return { rows, weights: null, total: rows.length };
  const cases = { rows, weights: new Float64Array(rows.length), total: 0 };
  for (let i = 0; i < rows.length; i++) cases.total += cases.weights[i] = Math.ceil(weights[i]);
  return cases;
}

export function casesByClass(rows: Rows & Pick<Selection, 'target'>): number[] {
  const { target, sample } = rows;
  const everyRow = !sample.weights && sample.total === sum(target.counts);
  return everyRow ? target.counts : [...classTotals(responseOf(target, asCases(rows)))];
}

/** Weights that add up to less than the number of rows are shares, and each row is still a case. */
export const countCases = ({ rows, total }: Sample): number => Math.max(rows.length, total);

/** Whether the likelihood is that of independent cases, as the usual standard errors and tests assume. */
export const areIndependent = ({ groups, weightKind }: Pick<Selection, 'groups' | 'weightKind'>): boolean =>
  !groups && weightKind !== 'sampling';
