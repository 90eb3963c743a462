// How much each piece of a draft matters: to second order, the log-likelihood that would be lost without it.
import { sum } from '../math/vector';
import type { Draft, Part } from './draft';
import { coefficientsOf, effectOf, termsOf } from './parts';
import type { Subject } from './workspace';

/** Half the sum of squares of some effects under the bends, about their mean, or about their line on `straight`. */
function spreadOf(effects: Float64Array, information: Float64Array, straight?: Float64Array): number {
  const total = sum(information) || 1;
  function product(a: Float64Array, b: Float64Array): number {
    let [ofA, ofB, ofBoth] = [0, 0, 0];
    for (let bin = 0; bin < a.length; bin++) {
      ofA += information[bin] * a[bin];
      ofB += information[bin] * b[bin];
      ofBoth += information[bin] * a[bin] * b[bin];
    }
    return ofBoth - (ofA * ofB) / total;
  }
  const explained = straight ? product(effects, straight) ** 2 / product(straight, straight) || 0 : 0;
  return Math.max(0, product(effects, effects) - explained) / 2;
}

/** Of all of a part, or with `curve` of what it has beyond the column's own straight line. */
export function gainOfPart(subject: Subject, part: Part, vectors: number, curve = false): number {
  const { size, values } = subject.axes[part.axis];
  const [terms, effects] = [termsOf({ subject }, part), new Float64Array(size)];
  let gain = 0;
  for (let vector = 0; vector < vectors; vector++) {
    effectOf(terms, coefficientsOf(part, vector, vectors), effects);
    gain += spreadOf(
      effects,
      part.information,
      curve ? Float64Array.from(values, (value) => value - values[0]) : undefined,
    );
  }
  return gain / vectors;
}

/** For each axis: its part's gain, and its share of that of its rules. */
export function importances(subject: Subject, { parts, rules, intercepts }: Draft): Float64Array {
  const gains = new Float64Array(subject.axes.length);
  for (const part of parts) gains[part.axis] = gainOfPart(subject, part, intercepts.length);
  for (const { cuts, gain } of rules) for (const { axis } of cuts) gains[axis] += Math.max(0, gain) / cuts.length;
  return gains;
}
