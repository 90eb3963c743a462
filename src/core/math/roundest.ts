/** The number with the fewest digits from `low` to `high`, and of those the nearest to the middle. */
export function roundest(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number((low / 2 + high / 2).toPrecision(digits));
    if (rounded >= low && rounded <= high) return rounded;
  }
  return low;
}
