import type { Design } from '../design/design';
import { familyFor } from '../family/response';
import type { Moments } from '../kernels/moments';
import type { Target } from '../selection/selection';

/** The few slopes that a chart draws: the largest per standard deviation in `first`, and among equals in `second`. */
export function leadingTerms(
  { terms }: Design,
  target: Target,
  { deviations }: Moments,
  first: Float64Array,
  second: Float64Array,
  count: number,
): { names: string[]; read: (coefficients: Float64Array) => number[] } {
  const size = terms.length;
  const family = familyFor(target);
  const nameOf = (i: number) => {
    const label = family.classOfOutput(Math.floor(i / size));
    return terms[i % size].name + (label === null ? '' : ` (${target.classes[label]})`);
  };
  const effect = (coefficients: Float64Array, i: number) => coefficients[i] * deviations[i % size];
  const [major, minor] = [first, second].map((at) => at.map((_, i) => Math.abs(effect(at, i))));
  const positions = [...first.keys()]
    .filter((i) => i % size > 0 && (i < size || !family.sharesSlopes))
    .sort((a, b) => major[b] - major[a] || minor[b] - minor[a])
    .slice(0, count);
  return {
    names: positions.map(nameOf),
    read: (coefficients) => positions.map((i) => effect(coefficients, i)),
  };
}
