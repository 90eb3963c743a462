// A row that lies far out in several terms, as in the powers of one column, swamps all their products. The terms then look
// alike, and the Hessian loses what the other rows say of them. So the row is left in the term where it lies furthest, and
// each other term is rebased by the multiple of that one which makes it 0 there. That hardly changes it in the other rows.
import { valueAt } from '../kernels/factors';
import type { Matrix, NumberTerm, Sample } from '../kernels/matrix';
import { largest } from '../math/vector';
import type { Team } from '../team';
import { withResiduals, type Rebased } from './rebasing';

/** In spreads of a term. The square of such a value costs a sum of products half its digits. */
const FAR = 1e4;
/** A difference that is this small a share of its parts is rounding. */
const ROUNDING = 1e-14;

interface FarTerm {
  term: number;
  /** What is left of it, in each of the sample's rows. */
  values: Float64Array;
  /** The largest of those, without its sign. */
  reach: number;
  /** How much of each other term has been taken from it, if any has. */
  weights?: Float64Array;
}

function farTerm({ term, values: given, centre, scale }: NumberTerm, { rows }: Sample): FarTerm {
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = (valueAt(given, rows[i]) - centre) / scale;
  return { term, values, reach: largest(values) };
}

const placeOfReach = ({ values, reach }: FarTerm) => values.findIndex((value) => Math.abs(value) === reach);

/** The row that lies furthest out in any term, or null if none lies far. */
export function furthestRow({ numbers }: Matrix, sample: Sample): number | null {
  const far = numbers.filter(({ reach }) => reach > FAR).sort((a, b) => b.reach - a.reach);
  return far.length > 0 ? sample.rows[placeOfReach(farTerm(far[0], sample))] : null;
}

/** Rounding would leave a far row with a large value of no meaning, so there the difference is exactly 0. */
function subtract(values: Float64Array, weight: number, other: Float64Array): void {
  for (let i = 0; i < values.length; i++) {
    const left = values[i] - weight * other[i];
    values[i] = Math.abs(left) > ROUNDING * Math.abs(values[i]) ? left : 0;
  }
}

/** Gaussian elimination with complete pivoting, on the far values alone. The terms must be independent. */
export function withFarRowsApart(team: Team, matrix: Matrix, sample: Sample): Rebased {
  let rebased: Rebased = { matrix, rebasing: [] };
  const far = matrix.numbers.filter(({ reach }) => reach > FAR);
  if (far.length < 2) return rebased;

  const waiting = far.map((number) => farTerm(number, sample));
  while (waiting.length > 0) {
    team.checkpoint();
    const pivot = waiting.sort((a, b) => a.reach - b.reach).pop()!;
    const { term, values, weights } = pivot;
    if (weights) rebased = withResiduals(rebased, { term, weights, scale: 1 }, sample, values);
    const row = placeOfReach(pivot);
    for (const other of waiting.filter((each) => Math.abs(each.values[row]) > FAR)) {
      other.weights ??= new Float64Array(matrix.size);
      other.weights[term] = other.values[row] / values[row];
      subtract(other.values, other.weights[term], values);
      other.reach = largest(other.values);
    }
  }
  return rebased;
}
