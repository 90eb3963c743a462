// The operations of design/operations.ts in exported TypeScript. A module gets the functions that it calls.
import type { Operation } from '../../design/operations';
import { MOST_DAYS } from '../../math/calendar';

/** Those that `Math` has, with the same rule for a missing value. */
const IN_MATH = ['abs', 'sign', 'sqrt', 'sin', 'cos', 'tan', 'floor', 'ceil', 'min', 'max'] as const;

const one = (body: string) => `(a: number): number => ${body}`;
const two = (body: string) => `(a: number, b: number): number => ${body}`;
const compared = (sign: string) => two(`(Number.isNaN(a) || Number.isNaN(b) ? NaN : Number(a ${sign} b))`);
const partOfDate = (part: string) =>
  one(`(Math.abs(a) <= ${MOST_DAYS} ? new Date(Math.floor(a) * 86400000).${part} : NaN)`);

const FUNCTIONS: Record<Exclude<Operation, (typeof IN_MATH)[number]>, string> = {
  add: two('finite(a + b)'),
  subtract: two('finite(a - b)'),
  multiply: two('finite(a * b)'),
  divide: two('finite(a / b)'),
  remainder: two('finite(a - b * Math.floor(a / b))'),
  power: two('(Number.isNaN(a) ? NaN : finite(b === 2 ? a * a : a ** b))'),
  negate: one('-a'),
  exp: one('finite(Math.exp(a))'),
  log: one('finite(Math.log(a))'),
  log10: one('finite(Math.log10(a))'),
  round: one('Math.sign(a) * Math.floor(Math.abs(a) + 0.5)'),
  less: compared('<'),
  atMost: compared('<='),
  greater: compared('>'),
  atLeast: compared('>='),
  equal: compared('==='),
  and: two('(a === 0 || b === 0 ? 0 : a && b ? 1 : NaN)'),
  or: two('(a || b ? 1 : a === 0 && b === 0 ? 0 : NaN)'),
  not: one('(Number.isNaN(a) ? NaN : Number(a === 0))'),
  if: '(a: number, b: number, c: number): number => (a ? b : a === 0 ? c : NaN)',
  isMissing: one('Number(Number.isNaN(a))'),
  coalesce: two('(Number.isNaN(a) ? b : a)'),
  date: `(year: number, month: number, day: number): number => {
    const date = new Date(0);
    const days = date.setUTCFullYear(year, month - 1, day) / 86400000;
    const exists = date.getUTCFullYear() === year && date.getUTCMonth() + 1 === month && date.getUTCDate() === day;
    return exists && Math.abs(days) <= ${MOST_DAYS} ? days : NaN;
  }`,
  year: partOfDate('getUTCFullYear()'),
  month: partOfDate('getUTCMonth() + 1'),
  day: partOfDate('getUTCDate()'),
  weekday: partOfDate('getUTCDay() || 7'),
};

/** Prints calls, and afterwards the declarations that they need. */
export function operationPrinter() {
  const used = new Map<string, string>();
  return {
    call(this: void, operation: Operation, operands: string[]): string {
      const own = operation in FUNCTIONS;
      if (own) used.set(operation, FUNCTIONS[operation as keyof typeof FUNCTIONS]);
      return `${own ? 'op' : 'Math'}.${operation}(${operands.join(', ')})`;
    },
    declarations(): string {
      if (used.size === 0) return '';
      const members = [...used].map(([operation, code]) => `  ${operation}: ${code},\n`).join('');
      const finite = members.includes('finite(') ? `const finite = ${one('(Number.isFinite(a) ? a : NaN)')};\n\n` : '';
      return `${finite}/** NaN is a missing value, and a test gives 1 or 0. */\nconst op = {\n${members}};`;
    },
  };
}
