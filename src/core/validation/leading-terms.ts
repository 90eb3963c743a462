import type { Design } from '../design/design';
import type { Moments } from '../kernels/moments';
import type { Target } from '../selection/selection';

/** The few slopes that a chart draws: the largest per standard deviation in `first`, and among equals in `second`. */
export function leadingTerms(
  { terms }: Design,
  { classes }: Target,
  { deviations }: Moments,
  first: Float64Array,
  second: Float64Array,
  count: number,
): { names: string[]; read: (coefficients: Float64Array) => number[] } {
  const size = terms.length;
  const effect = (coefficients: Float64Array, i: number) => coefficients[i] * deviations[i % size];
  const [major, minor] = [first, second].map((at) => at.map((_, i) => Math.abs(effect(at, i))));
  const positions = [...first.keys()]
    .filter((i) => i % size > 0)
    .sort((a, b) => major[b] - major[a] || minor[b] - minor[a])
    .slice(0, count);
  return {
    names: positions.map(
      (i) => terms[i % size].name + (classes.length > 2 ? ` (${classes[1 + Math.floor(i / size)]})` : ''),
    ),
    read: (coefficients) => positions.map((i) => effect(coefficients, i)),
  };
}
