// Scores rows that a design did not learn from. A level that it never saw gets its column's average effect.
import type { Design, DesignTerm } from '../design/design';
import type { Matrix, Sample } from '../kernels/matrix';
import { moments } from '../kernels/moments';
import { scoreRows } from '../kernels/rows';
import { dotAt } from '../math/vector';
import type { Team } from '../team';

export interface HeldOutDesign {
  /** The design's terms, and then one for each category's unseen levels. */
  matrix: Matrix;
  /** For each added term, the first of its category's terms, and their shares of the training rows. */
  averages: { first: number; shares: Float64Array }[];
}

export function heldOutDesign(team: Team, { matrix, terms, unseen }: Design, training: Sample): HeldOutDesign {
  if (!unseen.length) return { matrix, averages: [] };
  const { means } = moments(team, matrix, training);
  const added = unseen.map(({ codes, unseenCodes }, i) => {
    const own = matrix.categories.find((category) => category.codes === codes);
    if (!own) return [];
    const isUnseen = new Int32Array(own.terms.length).fill(-1);
    for (const code of unseenCodes) isUnseen[code + 1] = matrix.size + i;
    return [{ codes, terms: isUnseen }];
  });
  const averages = unseen.map(({ feature }) => {
    const isOwn = (term: DesignTerm) => term.feature === feature && term.level !== null;
    const first = Math.max(0, terms.findIndex(isOwn));
    return { first, shares: means.slice(first, terms.findLastIndex(isOwn) + 1) };
  });
  const categories = [...matrix.categories, ...added.flat()];
  return { matrix: { ...matrix, size: matrix.size + unseen.length, categories }, averages };
}

/** Coefficients for the held-out design's matrix, from those of the design. */
export function withAverages({ matrix, averages }: HeldOutDesign, coefficients: Float64Array): Float64Array {
  const size = matrix.size - averages.length;
  const extended = new Float64Array((coefficients.length / size) * matrix.size);
  for (let k = 0; k < coefficients.length / size; k++) {
    const own = coefficients.subarray(k * size, (k + 1) * size);
    extended.set(own, k * matrix.size);
    averages.forEach(
      ({ first, shares }, i) => (extended[k * matrix.size + size + i] = dotAt(own, first, shares, 0, shares.length)),
    );
  }
  return extended;
}

/** The same for a solver's vector, which may end with some `gaps` between cuts. */
export function solverVectorWithAverages(design: HeldOutDesign, at: Float64Array, gaps: number): Float64Array {
  const own = withAverages(design, at.subarray(0, at.length - gaps));
  if (gaps === 0) return own;
  const vector = new Float64Array(own.length + gaps);
  vector.set(own);
  vector.set(at.subarray(at.length - gaps), own.length);
  return vector;
}

export const scoreHeldOut = (
  team: Team,
  design: HeldOutDesign,
  rows: Int32Array,
  coefficients: Float64Array,
): Float64Array => scoreRows(team, design.matrix, rows, withAverages(design, coefficients));
