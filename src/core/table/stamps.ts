// Whether 03/04/2024 is in March or in April, only its column can tell. So a cell is first read into a stamp, which
// keeps its numbers as they were written, and the stamp is later turned into a time.
//
// A stamp is a whole number of 53 bits: the form (2), the year (12), the two other numbers in their written order
// (5 each), and the time of day in UTC (29). A day is added to that last part, since a zone can make it negative.

/** Whether the month is known to come before the day; and if not, whether the year has four digits or two. */
export const Form = { yearFirst: 0, yearLast: 1, shortYear: 2 } as const;

/** The ways to read 03/04/05. */
export type Reading = 'day-first' | 'month-first' | 'year-first';

/** The stamp of a cell that is no date. That of a missing cell is NaN. */
export const NO_DATE = -1;

/** In milliseconds. */
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const CLOCK_RANGE = 2 ** 29;

/** The stamp of a midnight, to which a time of day in milliseconds may be added. */
export function stampOf(form: number, year: number, one: number, other: number): number {
  // Only a year can be above 31, so 99/12/31 starts with it.
  if (form === Form.shortYear && one > 31) return stampOf(Form.yearFirst, fullYear(one), other, year);
  if (one > 31 || other > 31) return NO_DATE;
  return ((form << 22) | (year << 10) | (one << 5) | other) * CLOCK_RANGE + DAY;
}

/** 49 is 2049, and 50 is 1950. */
export const fullYear = (year: number): number => (year >= 100 ? year : year + (year < 50 ? 2000 : 1900));

/** A stamp without its time of day: a small whole number, which the cells of one day share. */
export const dayOf = (stamp: number): number => Math.floor(stamp / CLOCK_RANGE);

export const clockOf = (stamp: number): number => stamp - dayOf(stamp) * CLOCK_RANGE - DAY;

export const formOf = (day: number): number => day >> 22;

function midnight(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(year, month) ? time : NaN;
}

/** When a day starts, in milliseconds since 1970. NaN if the calendar has no such day. */
export function startOf(day: number, reading: Reading): number {
  const [year, one, other] = [(day >> 10) & 4095, (day >> 5) & 31, day & 31];
  if (formOf(day) === Form.yearFirst) return midnight(year, one, other);
  if (reading === 'year-first') return formOf(day) === Form.shortYear ? midnight(fullYear(one), other, year) : NaN;
  return reading === 'day-first' ? midnight(fullYear(year), other, one) : midnight(fullYear(year), one, other);
}
