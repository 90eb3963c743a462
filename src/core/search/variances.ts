// Learns each part's prior variance from the rows, by MacKay's rule: the squares of its coefficients over the degrees
// of freedom that they took. A part that adds nothing so shrinks to nothing. Each is drawn towards those of its kind.
import { sum } from '../math/vector';
import type { Axis } from './axes';
import type { Draft, Part } from './draft';
import { hasLevels } from './shapes';

/** Where the search starts: for a straight term, per standard deviation; for a level or a 0/1 term; and for a ramp. */
export const FIRST_VARIANCES = { straight: 0.1, level: 0.1, ramp: 0.02 };
type Kind = keyof typeof FIRST_VARIANCES;

/** What a part's kind counts for, in degrees of freedom. */
const LIKENESS = 0.5;
/** A part is fitted with the others held still, so it takes more freedom than it seems to where columns are correlated. */
const CAUTION: Record<Kind, number> = { straight: 3, level: 2, ramp: 1 };
/** That holds for a category's first few degrees of freedom. Its many rare levels are like no other column. */
const MOST_DOUBTED = 5;

export const kindOf = (axis: Axis): Kind => (axis.kind === 'number' && axis.size > 2 ? 'straight' : 'level');

interface Group {
  squares: number;
  freedom: number;
  variance: number;
}

/** One variance for all the groups. */
function learnTogether(groups: Group[], kind: Kind): number[] {
  const squares = sum(groups.map((group) => group.squares)) + FIRST_VARIANCES[kind];
  const variance = squares / (sum(groups.map(({ freedom }) => freedom)) + 1);
  return groups.map(() => variance);
}

function learnApart(groups: Group[], kind: Kind, vectors: number): number[] {
  // The geometric mean of the kind, in which each part counts by its freedom.
  const logarithms = sum(groups.map(({ freedom, variance }) => freedom * Math.log(variance)));
  const usual = Math.exp(
    (logarithms + Math.log(FIRST_VARIANCES[kind])) / (sum(groups.map(({ freedom }) => freedom)) + 1),
  );
  return groups.map(({ squares, freedom }) => {
    const doubted = (CAUTION[kind] - 1) * Math.min(freedom, MOST_DOUBTED * vectors);
    return (squares + LIKENESS * usual) / (Math.max(0, freedom + doubted) + LIKENESS);
  });
}

/** The sums of the squares of a part's coefficients, for the straight terms or levels and for the ramps. */
function squaresOf(part: Part, axis: Axis, vectors: number): [number, number] {
  const width = hasLevels(axis) ? 1 : part.coefficients.length / vectors;
  const squares: [number, number] = [0, 0];
  part.coefficients.forEach((coefficient, j) => (squares[+(j % width > 0)] += coefficient ** 2));
  return squares;
}

export function learnVariances({ parts, alike, intercepts }: Draft, axes: Axis[]): void {
  const vectors = intercepts.length;
  const squares = (part: Part) => squaresOf(part, axes[part.axis], vectors);
  for (const kind of ['straight', 'level'] as const) {
    const own = parts.filter((part) => kindOf(axes[part.axis]) === kind);
    const groups = own.map((part) => ({ squares: squares(part)[0], freedom: part.freedom, variance: part.variance }));
    (alike ? learnTogether : learnApart)(groups, kind, vectors).forEach((variance, i) => (own[i].variance = variance));
  }
  const curved = parts.filter(({ rampVariance }) => rampVariance > 0);
  const groups = curved.map((part) => ({
    squares: squares(part)[1],
    freedom: part.rampFreedom,
    variance: part.rampVariance,
  }));
  learnApart(groups, 'ramp', vectors).forEach((variance, i) => (curved[i].rampVariance = variance));
}
