// Dates as days since 1970, by arithmetic alone, so that SQL can do the same. The method is Howard Hinnant's, in
// "chrono-Compatible Low-Level Date Algorithms": a year starts in March, which puts the leap day at its end.

/** From 1 March of the year 0 to 1970. */
export const DAYS_BEFORE_1970 = 719_468;
/** A number of days further from 1970 than this, about 8,000 years, is no date. */
export const MOST_DAYS = 3_000_000;

const { floor } = Math;

const startOfYear = (year: number) => 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400);

/** Of a month that is counted from 0 for March. */
const startOfMonth = (month: number) => floor((153 * month + 2) / 5);

/** All are NaN if the number is no date. */
export function calendarOf(days: number): { year: number; month: number; day: number } {
  const since = Math.abs(days) <= MOST_DAYS ? floor(days) + DAYS_BEFORE_1970 : NaN;
  // The guess is right, or one too high.
  const guess = floor((since + 2) / 365.2425);
  const year = guess - +(startOfYear(guess) > since);
  const inYear = since - startOfYear(year);
  const month = floor((5 * inYear + 2) / 153);
  return { year: year + +(month > 9), month: month + (month > 9 ? -9 : 3), day: inYear - startOfMonth(month) + 1 };
}

/** NaN if the calendar has no such day. */
export function daysOf(year: number, month: number, day: number): number {
  const early = +(month < 3);
  const days = startOfYear(year - early) + startOfMonth(month - 3 + 12 * early) + day - 1 - DAYS_BEFORE_1970;
  const found = calendarOf(days);
  return found.year === year && found.month === month && found.day === day ? days : NaN;
}

/** From 1 for Monday to 7 for Sunday. 1970 began on a Thursday. */
export const weekdayOf = (days: number): number =>
  Math.abs(days) <= MOST_DAYS ? floor(days) + 4 - 7 * floor((floor(days) + 3) / 7) : NaN;
