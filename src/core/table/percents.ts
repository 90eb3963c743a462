// 25% is 25 in a column of percentages, and 0.25 in a column of fractions.

export type PercentScale = 'points' | 'fraction';

export const isPercent = (text: string): boolean => /[%％]/.test(text);

// Rounding to 15 digits makes 45.5% the very double that 0.455 is.
export const toFraction = (points: number): number => Number((points / 100).toPrecision(15));
export const toPoints = (fraction: number): number => Number((fraction * 100).toPrecision(15));

interface Range {
  minimum: number;
  maximum: number;
}

const reachOf = ({ minimum, maximum }: Range) => Math.max(-minimum, maximum);

/** Whether bare numbers in this range are fractions, so that 45% would be 0.45 among them. */
export const looksLikeFractions = (column: Range & { integers: boolean }): boolean =>
  !column.integers && reachOf(column) <= 1.5;

/** For a model that was trained on percentages in this range: bare numbers up to this size may be fractions. */
export const largestFraction = (range: Range): number =>
  Math.min(reachOf(range) / 10, Math.max(1, reachOf(range) / 80));

/** The sizes of some numbers, without the zeros, which are the same on either scale. */
export class Sizes {
  count = 0;
  least = Infinity;
  most = 0;
  private logs = 0;

  add(value: number): void {
    const size = Math.abs(value);
    if (!(size > 0)) return;
    this.count++;
    this.least = Math.min(this.least, size);
    this.most = Math.max(this.most, size);
    this.logs += Math.log(size);
  }

  get typical(): number {
    return Math.exp(this.logs / this.count);
  }
}

/** Whether the bare numbers of a column lie nearer to its percentages once they are multiplied by 100. */
export function areFractions(bare: Sizes, percents: Sizes): boolean {
  if (bare.most > Math.max(1, percents.most / 50)) return false;
  const gap = (factor: number) =>
    Math.max(1, (factor * bare.least) / percents.most, percents.least / (factor * bare.most));
  return gap(100) === gap(1) ? 10 * bare.typical < percents.typical : gap(100) < gap(1);
}
