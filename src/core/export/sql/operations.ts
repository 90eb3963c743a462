// The operations of design/operations.ts in SQL, where NULL is a missing value. PostgreSQL and DuckDB raise an error
// where a result is undefined, overflows or underflows, so the operands are tested first.
import type { Operation } from '../../design/operations';
import { DAYS_BEFORE_1970, MOST_DAYS } from '../../math/calendar';
import type { Dialect } from './dialects';

/** Gives code that is about to be used more than once a name, where that can be done. */
export type Share = (code: string) => string;

/** The logarithms of the sizes that a result may have. The largest leaves room for sums, which are not tested. */
const [SMALLEST, LARGEST] = [-744, 700];
/** Any larger number is whole, and Spark's FLOOR would clip it to an integer. */
const WHOLE = 2 ** 52;

const logSize = (of: string) => `LN(NULLIF(ABS(${of}), 0))`;

/** `value`, unless `size`, the logarithm of its size, is out of range. That is NULL where an operand is 0. */
const inRange = (size: string, value: string) =>
  `CASE WHEN ${size} > ${LARGEST} THEN NULL WHEN ${size} < ${SMALLEST} THEN 0e0 ELSE ${value} END`;

const startOfYear = (year: string) =>
  `(365 * ${year} + FLOOR(${year} / 4e0) - FLOOR(${year} / 100e0) + FLOOR(${year} / 400e0))`;
const startOfMonth = (month: string) => `FLOOR((153 * ${month} + 2) / 5e0)`;

/** A condition as 1 or 0. */
export const asFlag = (dialect: Dialect, condition: string): string =>
  dialect.asNumber(`CAST(${condition} AS INTEGER)`);

/** The operands must be doubles, and safe to multiply. So is the result. */
export function sqlOperations(dialect: Dialect, share: Share): Record<Operation, (...operands: string[]) => string> {
  const double = (code: string) => dialect.asNumber(code);
  const test = (condition: string) => asFlag(dialect, condition);
  /** For an operation that uses its operands more than once. */
  const sharing =
    (print: (...operands: string[]) => string) =>
    (...operands: string[]) =>
      print(...operands.map(share));

  const multiply = sharing((a, b) => inRange(`${logSize(a)} + ${logSize(b)}`, `${a} * ${b}`));
  const divide = sharing((a, b) => inRange(`${logSize(a)} - ${logSize(b)}`, `${a} / NULLIF(${b}, 0)`));
  const floor = sharing((a) => `CASE WHEN ABS(${a}) < ${WHOLE} THEN FLOOR(${a}) ELSE ${a} END`);
  const onlyDates = sharing((a) => `CASE WHEN ABS(${a}) <= ${MOST_DAYS} THEN ${double(`FLOOR(${a})`)} END`);

  /** As math/calendar.ts has it. */
  function calendarOf(days: string) {
    const since = share(`(${onlyDates(days)} + ${DAYS_BEFORE_1970})`);
    const guess = share(double(`FLOOR((${since} + 2) / 365.2425e0)`));
    const year = share(`(${guess} - ${test(`${startOfYear(guess)} > ${since}`)})`);
    const inYear = share(`(${since} - ${startOfYear(year)})`);
    const month = share(double(`FLOOR((5 * ${inYear} + 2) / 153e0)`));
    return {
      year: `(${year} + ${test(`${month} > 9`)})`,
      month: `(${month} + 3 - 12 * ${test(`${month} > 9`)})`,
      day: `(${inYear} - ${startOfMonth(month)} + 1)`,
    };
  }

  return {
    add: (a, b) => `(${a} + ${b})`,
    subtract: (a, b) => `(${a} - ${b})`,
    multiply,
    divide,
    remainder: sharing((a, b) => `(${a} - ${b} * ${floor(divide(a, b))})`),
    power: sharing(
      (a, b) =>
        `CASE WHEN ${a} = 0 AND ${b} < 0 OR ${a} < 0 AND ${b} <> ${floor(b)} THEN NULL ` +
        `ELSE ${inRange(`${b} * ${logSize(a)}`, `POWER(${a}, ${b})`)} END`,
    ),
    negate: (a) => `(0 - ${a})`,
    abs: (a) => `ABS(${a})`,
    sign: (a) => double(`SIGN(${a})`),
    sqrt: sharing((a) => `CASE WHEN ${a} >= 0 THEN SQRT(${a}) END`),
    exp: sharing((a) => inRange(a, `EXP(${a})`)),
    log: sharing((a) => `CASE WHEN ${a} > 0 THEN LN(${a}) END`),
    log10: sharing((a) => `CASE WHEN ${a} > 0 THEN LOG10(${a}) END`),
    sin: (a) => `SIN(${a})`,
    cos: (a) => `COS(${a})`,
    tan: (a) => `TAN(${a})`,
    floor,
    ceil: (a) => `(0 - ${floor(`(0 - ${a})`)})`,
    round: sharing((a) => `(SIGN(${a}) * ${floor(`(ABS(${a}) + 0.5e0)`)})`),
    min: sharing((a, b) => `CASE WHEN ${a} <= ${b} THEN ${a} WHEN ${a} > ${b} THEN ${b} END`),
    max: sharing((a, b) => `CASE WHEN ${a} >= ${b} THEN ${a} WHEN ${a} < ${b} THEN ${b} END`),

    less: (a, b) => test(`${a} < ${b}`),
    atMost: (a, b) => test(`${a} <= ${b}`),
    greater: (a, b) => test(`${a} > ${b}`),
    atLeast: (a, b) => test(`${a} >= ${b}`),
    equal: (a, b) => test(`${a} = ${b}`),
    and: (a, b) => test(`${a} <> 0 AND ${b} <> 0`),
    or: (a, b) => test(`${a} <> 0 OR ${b} <> 0`),
    not: (a) => test(`${a} = 0`),
    if(a, b, c) {
      const condition = share(a);
      return `CASE WHEN ${condition} <> 0 THEN ${b} WHEN ${condition} = 0 THEN ${c} END`;
    },
    isMissing: (a) => test(`${a} IS NULL`),
    coalesce: (a, b) => `COALESCE(${a}, ${b})`,

    date: sharing((year, month, day) => {
      const early = test(`${month} < 3`);
      const [fromMarch, since] = [`(${month} - 3 + 12 * ${early})`, `(${year} - ${early})`].map(share);
      const inYear = `${startOfMonth(fromMarch)} + ${day}`;
      const days = `(${startOfYear(since)} + ${inYear} - ${1 + DAYS_BEFORE_1970})`;
      const conditions = [
        ...[year, month, day].map((part) => `${part} = FLOOR(${part})`),
        `${month} BETWEEN 1 AND 12 AND ${day} >= 1 AND ${inYear} <= ${startOfMonth(`(${fromMarch} + 1)`)}`,
        `${inYear} <= ${startOfYear(`(${since} + 1)`)} - ${startOfYear(since)} AND ABS(${days}) <= ${MOST_DAYS}`,
      ];
      return `CASE WHEN ${conditions.join(' AND ')} THEN ${days} END`;
    }),
    year: (a) => calendarOf(a).year,
    month: (a) => calendarOf(a).month,
    day: (a) => calendarOf(a).day,
    weekday(a) {
      const days = share(onlyDates(a));
      return `(${days} + 4 - 7 * FLOOR((${days} + 3) / 7e0))`;
    },
  };
}
