import type { Input } from '../../../src/core/results/recipe';

/** The number columns, with flags last: over a flag, every row lies on an edge of the plot. */
export function axisColumns(inputs: Input[]): string[] {
  const numbers = inputs.filter((input) => input.kind === 'number');
  const isFlag = ({ minimum, maximum }: (typeof numbers)[number]) =>
    Number(Number.isInteger(minimum) && maximum === minimum + 1);
  return numbers.sort((a, b) => isFlag(a) - isFlag(b)).map((input) => input.name);
}
