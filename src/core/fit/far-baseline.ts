// Under softmax, a far-out row can tie its own class's slope to another's. Their difference then has all the curvature, and
// the Hessian loses the digits of their sum. With that row's class as the baseline, the difference is a coefficient itself.
import { sharedIntegers } from '../math/shared';
import { addScaled } from '../math/vector';
import { furthestRow } from './far-terms';
import type { Problem } from './problem';

/** The class that is best as the solver's baseline. It is 0, the model's own, unless a row lies far out. */
export function steadiestBaseline({ family, matrix, sample, labels }: Problem): number {
  const row = family === 'softmax' ? furthestRow(matrix, sample) : null;
  return row === null ? 0 : labels[row];
}

/** The problem in which class 0 and `baseline` have changed places. */
export function withBaseline(problem: Problem, baseline: number): Problem {
  const labels = sharedIntegers(problem.labels.length);
  labels.set(problem.labels.map((label) => (label === baseline ? 0 : label === 0 ? baseline : label)));
  return { ...problem, labels };
}

const ofClass = (vectors: Float64Array, size: number, label: number) =>
  vectors.subarray((label - 1) * size, label * size);

/** The coefficients that give that problem the same probabilities. */
export function againstBaseline({ matrix: { size } }: Problem, baseline: number, at: Float64Array): Float64Array {
  if (baseline === 0) return at;
  const own = ofClass(at, size, baseline);
  const changed = at.map((value, i) => value - own[i % size]);
  addScaled(ofClass(changed, size, baseline), -1, own);
  return changed;
}

/** The vector that reads from those coefficients what `a` reads from the model's. */
export function readingAgainstBaseline({ matrix: { size } }: Problem, baseline: number, a: Float64Array): Float64Array {
  if (baseline === 0) return a;
  const changed = a.slice();
  const own = ofClass(changed, size, baseline).fill(0);
  a.forEach((value, i) => (own[i % size] -= value));
  return changed;
}
