import erfc from '@stdlib/math-base-special-erfc';

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** Two-sided. */
export const normalPValue = (z: number): number => erfc(Math.abs(z) / Math.SQRT2);

/**
 * For the nearest whole number of degrees of freedom. With x half the statistic, going from 2a degrees to 2a + 2 adds
 * xᵃ e⁻ˣ / Γ(a + 1) to the tail. Those terms are kept as logarithms, since the first may be too small for a number.
 */
export function chiSquaredPValue(statistic: number, degreesOfFreedom: number): number {
  const degrees = Math.round(degreesOfFreedom);
  if (!(statistic > 0 && degrees > 0)) return 1;
  if (statistic === Infinity) return 0;
  const x = statistic / 2;
  const odd = degrees % 2 === 1;
  let tail = odd ? normalPValue(Math.sqrt(statistic)) : 0;
  let logTerm = odd ? Math.log(2 * Math.sqrt(x / Math.PI)) - x : -x;
  for (let a = odd ? 0.5 : 0; 2 * a < degrees; a++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log(x / (a + 1));
  }
  return Math.min(1, tail);
}
