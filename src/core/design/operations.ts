// The operations on numbers that expressions and formulas share, each as a loop over one tile of rows.
// NaN is a missing value. It is also what any result becomes that is not finite, and a test gives 1, 0 or NaN.
// A date is its number of days since 1970.
import { calendarOf, daysOf, weekdayOf } from '../math/calendar';

type Loop = (out: Float64Array, a: Float64Array, b: Float64Array, c: Float64Array) => void;

const finite = (value: number) => (value - value === 0 ? value : NaN);

const tested = (holds: boolean, a: number, b: number) => (Number.isNaN(a) || Number.isNaN(b) ? NaN : +holds);

/** A missing number to the power of 0 is missing too. */
const raised = (a: number, b: number) => (b === 2 ? a * a : Number.isNaN(a) ? NaN : a ** b);

// Each has a loop of its own, since one loop that called them all would take ten times as long.
const OPERATIONS = {
  add(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] + b[i]);
  },
  subtract(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] - b[i]);
  },
  multiply(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] * b[i]);
  },
  divide(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] / b[i]);
  },
  /** It has the sign of the divisor. */
  remainder(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] - b[i] * Math.floor(a[i] / b[i]));
  },
  power(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = finite(raised(a[i], b[i]));
  },
  negate(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = -a[i];
  },
  abs(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.abs(a[i]);
  },
  sign(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sign(a[i]);
  },
  sqrt(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(a[i]);
  },
  exp(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = finite(Math.exp(a[i]));
  },
  log(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = finite(Math.log(a[i]));
  },
  log10(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = finite(Math.log10(a[i]));
  },
  sin(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sin(a[i]);
  },
  cos(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.cos(a[i]);
  },
  tan(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.tan(a[i]);
  },
  floor(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.floor(a[i]);
  },
  ceil(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.ceil(a[i]);
  },
  /** A half goes away from zero. */
  round(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sign(a[i]) * Math.floor(Math.abs(a[i]) + 0.5);
  },
  min(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = Math.min(a[i], b[i]);
  },
  max(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = Math.max(a[i], b[i]);
  },

  less(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] < b[i], a[i], b[i]);
  },
  atMost(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] <= b[i], a[i], b[i]);
  },
  greater(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] > b[i], a[i], b[i]);
  },
  atLeast(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] >= b[i], a[i], b[i]);
  },
  equal(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] === b[i], a[i], b[i]);
  },
  /** One side that settles the answer settles it even if the other is missing, as in R and SQL. */
  and(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] === 0 || b[i] === 0 ? 0 : tested(true, a[i], b[i]);
  },
  or(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] || b[i] ? 1 : tested(false, a[i], b[i]);
  },
  not(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = tested(a[i] === 0, a[i], 0);
  },
  /** The value that is not chosen may be missing. */
  if(out, a, b, c) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] ? b[i] : a[i] === 0 ? c[i] : NaN;
  },
  isMissing(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = +Number.isNaN(a[i]);
  },
  coalesce(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = Number.isNaN(a[i]) ? b[i] : a[i];
  },

  /** Of a year, a month and a day. */
  date(out, a, b, c) {
    for (let i = 0; i < out.length; i++) out[i] = daysOf(a[i], b[i], c[i]);
  },
  year(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = calendarOf(a[i]).year;
  },
  month(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = calendarOf(a[i]).month;
  },
  day(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = calendarOf(a[i]).day;
  },
  weekday(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = weekdayOf(a[i]);
  },
} satisfies Record<string, Loop>;

export type Operation = keyof typeof OPERATIONS;

export function operate(operation: Operation, out: Float64Array, [a, b, c]: Float64Array[]): void {
  const loop: Loop = OPERATIONS[operation];
  loop(out, a, b, c);
}
