import type { Axis } from './spec';

const LONGEST_LEVEL = 18;

/** A tick's value is round already, so it needs only its floating-point dust removed. */
export function tickText(value: number, exponentFrom = 1e9): string {
  const round = Number(value.toPrecision(12));
  const size = Math.abs(round);
  return size !== 0 && (size < 1e-3 || size >= exponentFrom)
    ? round.toExponential().replace('e+', 'e')
    : round.toLocaleString('en-US', { maximumFractionDigits: 12 });
}

export function tickLabel({ levels, format = tickText }: Axis, value: number): string {
  if (!levels) return format(value);
  const level = levels[value];
  return level.length > LONGEST_LEVEL ? `${level.slice(0, LONGEST_LEVEL - 1)}…` : level;
}

/** Multiples of 1, 2 or 5 times a power of ten. */
export function evenTicks(min: number, max: number, most: number): number[] {
  const least = (max - min) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step > least)!;
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.floor(max / step) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(12)),
  );
}

/** Round values for a logarithmic axis: powers of ten, with more between them where the range is short. */
export function logTicks(min: number, max: number, most: number): number[] {
  if (max < 2 * min) return max > min ? evenTicks(min, max, most) : [min];
  const [first, last] = [Math.floor(Math.log10(min)), Math.ceil(Math.log10(max))];
  const within = (steps: number[], stride = 1) =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at)
      .filter((power) => power % stride === 0)
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((value) => value >= min && value <= max);
  const dense = [
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
  ].map((steps) => within(steps));
  return dense.find((ticks) => ticks.length <= most) ?? within([1], Math.ceil(within([1]).length / most) || 1);
}
