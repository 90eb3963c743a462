import erfc from '@stdlib/math-base-special-erfc';
import gammainc from '@stdlib/math-base-special-gammainc';

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** Two-sided. */
export const normalPValue = (z: number): number => erfc(Math.abs(z) / Math.SQRT2);

export const chiSquaredPValue = (statistic: number, degreesOfFreedom: number): number =>
  statistic > 0 && degreesOfFreedom > 0 ? gammainc(statistic / 2, degreesOfFreedom / 2, true, true) : 1;
