// The times that a column of dates stands for.
import { evenSpread } from '../math/even-spread';
import { sharedFloats } from '../math/shared';
import { DATE_SHARE, readDate } from './dates';
import { clockOf, DAY, dayOf, Form, formOf, NO_DATE, stampOf, startOf, type Reading } from './stamps';
import type { Column, NumberColumn, Table } from './table';

export type DateOrder = 'day-first' | 'month-first';

export interface Times {
  /** Milliseconds since 1970, and NaN where a cell is missing or unreadable. A time without a zone is taken as UTC. */
  values: Float64Array;
  /** Null if no cell could be read in two ways. */
  order: DateOrder | null;
  /** No order was given and the cells allow both, so `order` is a guess. */
  ambiguous: boolean;
  /** The rows whose cell is neither missing nor a date. */
  unreadable: number[];
}

const JUDGED_ROWS = 200;

/** Of a number such as 20240131, 202401310930 or 20240131093015. */
function stampOfDigits(value: number): number {
  if (Number.isNaN(value)) return NaN;
  const digits = value * (value < 1e8 ? 1e6 : value < 1e12 ? 100 : 1);
  const pair = (place: number) => Math.floor(digits / place) % 100;
  const year = Math.floor(digits / 1e10);
  if (year < 1600 || year >= 2200 || pair(1e4) > 23 || pair(100) > 59 || pair(1) > 59) return NO_DATE;
  const midnight = stampOf(Form.yearFirst, year, pair(1e8), pair(1e6));
  return midnight === NO_DATE ? NO_DATE : midnight + 1000 * (3600 * pair(1e4) + 60 * pair(100) + pair(1));
}

/** Null if a spread of the cells shows that they are other numbers. */
function digitStamps({ values, integers, maximum }: NumberColumn): Float64Array | null {
  if (!integers || maximum < 16000101) return null;
  const present = values.filter((value) => !Number.isNaN(value));
  const judged = evenSpread(present, JUDGED_ROWS).map(stampOfDigits);
  return judged.filter((one) => one !== NO_DATE).length > judged.length / 2 ? values.map(stampOfDigits) : null;
}

function stampsOf(column: Column, named: boolean): Float64Array | null {
  if (column.kind === 'number') return digitStamps(column);
  if (column.kind === 'text') return column.dates || named ? (column.stamps ?? null) : null;
  if (!(column.dates || column.numeric || named)) return null;
  const ofLevel = column.levels.map(readDate);
  if (ofLevel.every((stamp) => stamp === NO_DATE)) return null;
  const stamps = new Float64Array(column.codes.length);
  column.codes.forEach((code, row) => (stamps[row] = code < 0 ? NaN : ofLevel[code]));
  return stamps;
}

/** The number of cells on each written day. Each stamp is that of so many `cells`, or of one. */
function countDays(stamps: Float64Array, cells?: number[]): Map<number, number> {
  const days = new Map<number, number>();
  for (let i = 0; i < stamps.length; i++) {
    const day = dayOf(stamps[i]);
    if (day >= 0) days.set(day, (days.get(day) ?? 0) + (cells?.[i] ?? 1));
  }
  return days;
}

/** How many of the cells a reading makes sense of, and over how long and how many months it spreads them. */
function tryReading(days: [day: number, cells: number][], reading: Reading) {
  const read = days
    .map(([day, cells]) => ({ start: startOf(day, reading), cells }))
    .filter(({ start }) => !Number.isNaN(start))
    .sort((a, b) => a.start - b.start);
  return {
    cells: read.reduce((total, { cells }) => total + cells, 0),
    span: read.length > 0 ? read.at(-1)!.start - read[0].start : 0,
    monthly: read.every(({ start }) => new Date(start).getUTCDate() === 1),
  };
}

/** The reading that makes sense of most cells. `usual` is the guess where nothing speaks for either order. */
function chooseReading(days: [number, number][], usual: DateOrder): { reading: Reading; ambiguous: boolean } {
  const [dayFirst, monthFirst] = [tryReading(days, 'day-first'), tryReading(days, 'month-first')];
  const yearFirst = tryReading(days, 'year-first');
  // Read from the wrong end, 24/01/05 and its neighbours would be the 24th of each month over thirty years.
  const best = dayFirst.cells >= monthFirst.cells ? dayFirst : monthFirst;
  if (yearFirst.cells >= best.cells && days.length > 12 && yearFirst.span < best.span / 3) {
    return { reading: 'year-first', ambiguous: false };
  }
  if (dayFirst.cells !== monthFirst.cells) {
    return { reading: best === dayFirst ? 'day-first' : 'month-first', ambiguous: false };
  }
  const ambiguous = days.some(([day]) => !Object.is(startOf(day, 'day-first'), startOf(day, 'month-first')));
  // The first of each month is more likely than the first twelve days of each January.
  if (dayFirst.monthly === monthFirst.monthly) return { reading: usual, ambiguous };
  return { reading: dayFirst.monthly ? 'day-first' : 'month-first', ambiguous };
}

/** `open` says that some of the days could be read in another way. */
function readingOf(table: Table, column: Column, days: Map<number, number>, order: DateOrder | undefined) {
  const open = [...days].filter(([day]) => formOf(day) !== Form.yearFirst);
  const dotted = column.kind === 'category' && column.levels.some((level) => /^\d\d?\./.test(level));
  const european = dotted || table.format.decimal === ',' || table.format.separator === ';';
  const chosen = order
    ? { reading: order, ambiguous: false }
    : chooseReading(open, european ? 'day-first' : 'month-first');
  return { ...chosen, open: open.length > 0 };
}

/** The number of cells on each written day of a column of dates. */
function daysIn(column: Column): Map<number, number> {
  return column.kind === 'category'
    ? countDays(Float64Array.from(column.levels, readDate), column.counts)
    : countDays(stampsOf(column, false) ?? new Float64Array());
}

/** How `timesOf` would read a column of written dates. The reading is null if nothing in it, and no `order`, calls for one. */
export function readingOfDates(table: Table, column: Column, order?: DateOrder) {
  const days = daysIn(column);
  if (days.size === 0) return null;
  const { reading, ambiguous, open } = readingOf(table, column, days, order);
  return { reading: open || order ? reading : null, ambiguous };
}

/** The first and last year of a column's dates that are written with two digits for it, or null if none is. */
export function shortYearsOf(table: Table, column: Column, order?: DateOrder): [number, number] | null {
  const days = daysIn(column);
  const { reading } = readingOf(table, column, days, order);
  const years = [...days.keys()]
    .filter((day) => formOf(day) === Form.shortYear)
    .map((day) => new Date(startOf(day, reading)).getUTCFullYear());
  const sorted = [...new Set(years)].filter(Number.isFinite).sort((a, b) => a - b);
  return sorted.length > 0 ? [sorted[0], sorted.at(-1)!] : null;
}

/**
 * Null for a column that holds no dates. One that the user `named` as the time holds dates if any cell is one,
 * unless it is a column of numbers.
 */
export function timesOf(table: Table, column: Column, order?: DateOrder, named = false): Times | null {
  const stamps = stampsOf(column, named);
  if (!stamps) return null;
  const days = countDays(stamps);
  const { reading, ambiguous, open } = readingOf(table, column, days, order);

  const starts = new Map([...days.keys()].map((day) => [day, startOf(day, reading)]));
  const values = sharedFloats(table.rows);
  const unreadable: number[] = [];
  let readable = 0;
  stamps.forEach((stamp, row) => {
    values[row] = stamp >= 0 ? starts.get(dayOf(stamp))! + clockOf(stamp) : NaN;
    if (!Number.isNaN(values[row])) readable++;
    else if (!Number.isNaN(stamp)) unreadable.push(row);
  });
  const numbers = column.kind === 'number' || (column.kind === 'category' && column.numeric);
  if (days.size === 0 || (numbers && readable < DATE_SHARE * (readable + unreadable.length))) return null;
  return { values, order: open && reading !== 'year-first' ? reading : null, ambiguous, unreadable };
}

/** What a spreadsheet calls 1970-01-01. */
export const DAY_OF_1970 = 25_569;

export function timesOfDayNumbers({ values: days }: NumberColumn): Times {
  const values = sharedFloats(days.length);
  for (let row = 0; row < days.length; row++) values[row] = 1000 * Math.round(((days[row] - DAY_OF_1970) * DAY) / 1000);
  return { values, order: null, ambiguous: false, unreadable: [] };
}

/** 2024-01-31, with as much of 09:30:15 as is not zero. */
export function formatTime(milliseconds: number): string {
  const [day, clock] = new Date(milliseconds).toISOString().slice(0, 19).split('T');
  return clock === '00:00:00' ? day : `${day} ${clock.replace(/:00$/, '')}`;
}
