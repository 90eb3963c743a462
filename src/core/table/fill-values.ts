// The extreme numbers that programs write where they have no value, such as 1e20 or the largest integer.

/** The ends of the whole numbers of 16 and 32 bits, without their signs. */
const INTEGER_LIMITS = [2 ** 15 - 1, 2 ** 15, 2 ** 16 - 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];

/** Files have these rounded to any number of digits. */
const LONG_FILLS = [
  // The ends of the whole numbers of 64 bits.
  2 ** 63,
  2 ** 64,
  // netCDF's default.
  9.969209968386869e36,
  // Stata's missing value in single and in double precision.
  2 ** 127,
  2 ** 1023,
  // The largest numbers in single and in double precision, and the latter as map programs cut it short.
  3.4028234663852886e38,
  Number.MAX_VALUE,
  1.79e308,
  1.7e308,
];

/** From this size on, a round number such as 1e20 or 9.99e33 may be a fill value. */
const HUGE = 1e15;

/** The largest number, rounded up so that it no longer parses: 1.79769313486232e308, or a spreadsheet's 1.80E+308. */
export const OVERFLOWED_FILL = /^-?1[.,](?:79\d*|80*)e\+?308$/i;

/** How many digits spreadsheets, C, R and Python usually write. */
const USUAL_DIGITS = [3, 6, 7, 8, 15, 17];

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** The fill value of which `size` is a rounded form, in each precision that it may have been stored in. */
function exactForms(size: number): number[] {
  if (size < HUGE) return [];
  const digits = size.toExponential().replaceAll(/\.|e.*/g, '').length;
  const isRoundedFrom = (exact: number) => rounded(exact, digits) === size;
  const round = rounded(size, 6);
  const candidates = LONG_FILLS.map((fill) => [fill]);
  if (/^(?:1|9|9\.9+)e/.test(round.toExponential())) candidates.unshift([round, Math.fround(round)]);
  return candidates.find((forms) => forms.some(isRoundedFrom)) ?? [];
}

/** Whether programs use this number as a fill value. Only its column can tell whether it is one. */
export const isFillLike = (value: number): boolean =>
  INTEGER_LIMITS.includes(Math.abs(value)) || exactForms(Math.abs(value)).length > 0;

/** A code, and if it is a long fill value, the other numbers that a later file may round it to. */
export function withRoundings(code: number): number[] {
  const sizes = exactForms(Math.abs(code)).flatMap((exact) => USUAL_DIGITS.map((digits) => rounded(exact, digits)));
  return [code, ...sizes.filter(Number.isFinite).map((size) => Math.sign(code) * size)];
}
