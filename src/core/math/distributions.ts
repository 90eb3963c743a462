/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

/** Below this the series loses under two digits to its subtraction, and above it the fraction's depth is enough. */
const FAR_TAIL = 2.5;
const DEPTH = 60;

/**
 * Two-sided, from Abramowitz and Stegun's 26.2.11 and 26.2.14. With φ the density, the area from 0 to x is
 * φ(x) (x + x³/3 + x⁵/(3·5) + …), and the area beyond x is φ(x) / (x + 1/(x + 2/(x + 3/(x + …)))).
 */
export function normalPValue(z: number): number {
  const x = Math.abs(z);
  const twiceDensity = Math.sqrt(2 / Math.PI) * Math.exp((-x * x) / 2);
  let nested = x;
  if (x < FAR_TAIL) {
    for (let k = DEPTH; k > 0; k--) nested = x + (nested * x * x) / (2 * k + 1);
    return 1 - twiceDensity * nested;
  }
  for (let k = DEPTH; k > 0; k--) nested = x + k / nested;
  return twiceDensity / nested;
}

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
