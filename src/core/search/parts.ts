// Fits a draft's parts, one at a time, each by a Newton step on its axis's histogram. The intercept moves with each.
import { cholesky, invert, PLAIN_MULTIPLIER, solve } from '../math/cholesky';
import { addScaled, dot } from '../math/vector';
import { totalsOf } from './cuts';
import type { Draft, Part } from './draft';
import { hasLevels, rampTerms, straightTerm } from './shapes';
import { moveByBin, sumByBin, type Workspace } from './workspace';

/** Newton's step can be wild where a class is rare, so it moves no score by more than this. */
const LONGEST_STEP = 2;

/** A part's terms, or null where each level has one. */
export type Terms = Float64Array[] | null;

export function termsOf({ subject: { axes } }: Pick<Workspace, 'subject'>, part: Part): Terms {
  const axis = axes[part.axis];
  return hasLevels(axis)
    ? null
    : [straightTerm(axis, part.logarithm), ...(part.rampVariance > 0 ? rampTerms(axis) : [])];
}

/** One vector's coefficients. */
export function coefficientsOf({ coefficients }: Part, vector: number, vectors: number): Float64Array {
  const width = coefficients.length / vectors;
  return coefficients.subarray(vector * width, (vector + 1) * width);
}

/** Fills `out` with what some coefficients add to the score of each bin. */
export function effectOf(
  terms: Terms,
  coefficients: Float64Array,
  out: Float32Array | Float64Array,
  constant = 0,
): void {
  const size = terms ? terms[0].length : coefficients.length;
  for (let bin = 0; bin < size; bin++) out[bin] = constant + (terms ? 0 : coefficients[bin]);
  for (let j = 0; terms && j < terms.length; j++) {
    for (let bin = 0; bin < size; bin++) out[bin] += coefficients[j] * terms[j][bin];
  }
}

/** What Newton's step adds to the coefficients, and to the intercept. */
interface Step {
  step: Float64Array;
  shift: number;
}

/** The Hessian is diagonal but for the intercept, which is solved for first. */
function stepLevels(histogram: Float64Array, part: Part, own: Float64Array): Step {
  const ridge = part.dependence / part.variance;
  let [slope, bend] = [0, 0];
  for (let bin = 0; bin < own.length; bin++) {
    const settled = histogram[2 * bin + 1] / (histogram[2 * bin + 1] + ridge);
    slope += histogram[2 * bin] - settled * (histogram[2 * bin] - ridge * own[bin]);
    bend += settled * ridge;
  }
  const shift = slope / bend;
  const step = new Float64Array(own.length);
  for (let bin = 0; bin < own.length; bin++) {
    const information = histogram[2 * bin + 1];
    step[bin] = (histogram[2 * bin] - ridge * own[bin] - information * shift) / (information + ridge);
    const settled = information / (information + ridge);
    part.freedom += settled - (ridge * settled ** 2) / bend;
  }
  return { step, shift };
}

/** The terms are centred at their means under the bends, which leaves the intercept to be solved for alone. */
function stepTerms(
  histogram: Float64Array,
  part: Part,
  own: Float64Array,
  terms: Float64Array[],
  counting: boolean,
): Step {
  const [width, size] = [terms.length, terms[0].length];
  const { slope, bend } = totalsOf(histogram, size);
  const ridgeOf = (j: number) => part.dependence / (j === 0 ? part.variance : part.rampVariance);
  const [gradient, means, hessian] = [
    new Float64Array(width),
    new Float64Array(width),
    new Float64Array(width * width),
  ];
  for (let j = 0; j < width; j++) {
    const [term, straight] = [terms[j], terms[0]];
    let [pulled, bent, square, crossed] = [0, 0, 0, 0];
    for (let bin = 0; bin < size; bin++) {
      const weighed = term[bin] * histogram[2 * bin + 1];
      pulled += term[bin] * histogram[2 * bin];
      bent += weighed;
      square += weighed * term[bin];
      crossed += weighed * straight[bin];
    }
    means[j] = bent / bend;
    gradient[j] = pulled - means[j] * slope - ridgeOf(j) * own[j];
    // Wherever a ramp is above 0, every earlier one is 1.
    for (let i = 0; i < j; i++) hessian[j * width + i] = (i === 0 ? crossed : bent) - bent * means[i];
    hessian[j * width + j] = Math.max(0, square - bent * means[j]) + ridgeOf(j);
  }
  if (width === 1) {
    part.freedom += 1 - ridgeOf(0) / hessian[0];
    gradient[0] /= hessian[0];
    return { step: gradient, shift: slope / bend - gradient[0] * means[0] };
  }

  const factor = cholesky(PLAIN_MULTIPLIER, hessian, width);
  const step = solve(factor, gradient);
  if (counting) {
    const inverse = invert(PLAIN_MULTIPLIER, factor);
    for (let j = 0; j < width; j++)
      part[j === 0 ? 'freedom' : 'rampFreedom'] += 1 - ridgeOf(j) * inverse[j * width + j];
  }
  return { step, shift: slope / bend - dot(step, means) };
}

/**
 * Moves one vector's coefficients of a part, and returns the largest change in a score. With `counting`, it adds to the
 * part's degrees of freedom too.
 */
export function stepPart(
  work: Workspace,
  draft: Draft,
  part: Part,
  terms: Terms,
  vector: number,
  counting: boolean,
): number {
  const { histogram, changes, scores } = work;
  const own = coefficientsOf(part, vector, scores.length);
  sumByBin(work, part.axis);
  for (let bin = 0; bin < part.information.length; bin++) part.information[bin] += histogram[2 * bin + 1];
  const { step, shift } = terms ? stepTerms(histogram, part, own, terms, counting) : stepLevels(histogram, part, own);
  effectOf(terms, step, changes, shift);
  const size = part.information.length;
  let longest = 0;
  for (let bin = 0; bin < size; bin++) longest = Math.max(longest, Math.abs(changes[bin]));
  const share = Math.min(1, LONGEST_STEP / longest);
  for (let bin = 0; share < 1 && bin < size; bin++) changes[bin] *= share;
  addScaled(own, share, step);
  draft.intercepts[vector] += share * shift;
  moveByBin(work, part.axis, vector);
  return share * longest;
}
