/** The position of the value closest to `wanted`: the first of equals. */
export function nearest(values: readonly number[], wanted: number): number {
  return values.reduce(
    (best, value, at) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? at : best),
    0,
  );
}
