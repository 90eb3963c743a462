// What a derived feature's settings must be together, beyond each one's own bounds. The schema and the form both ask.
import { count } from '../format';
import { LIMITS } from '../limits';

type Request = { kind: string } & ({ column: string } | { columns: string[] } | { rules: { column: string }[][] });

export function columnsOf(feature: Request): string[] {
  if ('rules' in feature) return [...new Set(feature.rules.flat().map(({ column }) => column))];
  return 'columns' in feature ? feature.columns : [feature.column];
}

/** The kind of column that a condition needs, or a feature other than a cross and rules. */
export const readsAs = (part: object) => ('levels' in part || 'except' in part ? 'category' : 'number');

/** Of two requests with one key only the later counts: asking twice is changing one's mind. Rules add up. */
export const keyOf = (feature: Request) =>
  JSON.stringify([feature.kind, 'rules' in feature ? feature.rules : columnsOf(feature).toSorted()]);

export const rises = (values: number[]) => values.every((value, i) => i === 0 || value > values[i - 1]);

/** What is wrong with a list of edges, in words that can follow a colon, or null. */
export function edgesFault(edges: number[]): string | null {
  if (edges.length === 0 || edges.length >= LIMITS.bins) return `it must hold from 1 to ${LIMITS.bins - 1} edges`;
  return rises(edges) ? null : 'each edge must be above the one before it';
}

/** C(columns + degree, degree) − 1, which counts the columns themselves and not the intercept. */
export function countProducts(columns: number, degree: number): number {
  let ways = 1;
  for (let power = 1; power <= degree; power++) ways = (ways * (columns + power)) / power;
  return ways - 1;
}

export function productsFault({ columns, degree }: { columns: string[]; degree: number }): string | null {
  if (new Set(columns.map((name) => name.trim())).size < columns.length) return 'it names a column twice';
  if (columns.length < 2) return 'products need at least two columns. For the powers of one, add a polynomial';
  const terms = countProducts(columns.length, degree);
  if (terms <= LIMITS.products) return null;
  return (
    `the products of ${count(columns.length)} columns up to degree ${degree} are ${count(terms)} terms, and the limit is ` +
    `${count(LIMITS.products)}. Take fewer columns or a lower degree`
  );
}

export const lineFault = ({ from = -Infinity, to = Infinity }: { from?: number; to?: number }) =>
  from < to ? null : 'the upper cap must be above the lower';

/** A ramp is divided by its width. */
export const rampFault = ({ from, to }: { from: number; to: number }) =>
  Number.isFinite(to - from) && Number.isFinite(1 / (to - from)) ? null : 'the two ends of a ramp must differ';

export function knotsFault(knots: number[]): string | null {
  if (knots.length < 2 || knots.length > LIMITS.ramps + 1) return `it must hold from 2 to ${LIMITS.ramps + 1} knots`;
  const sound = rises(knots) && knots.every((to, at) => at === 0 || rampFault({ from: knots[at - 1], to }) === null);
  return sound ? null : 'each knot must be above the one before it';
}

export function levelsFault(levels: string[]): string | null {
  if (levels.length === 0) return 'it must hold a level';
  return new Set(levels).size < levels.length ? 'it names a level twice' : null;
}

export function rulesFault(rules: unknown[][]): string | null {
  if (rules.length === 0 || rules.length > LIMITS.rules) return `it must hold from 1 to ${count(LIMITS.rules)} rules`;
  const sound = rules.every(({ length }) => length > 0 && length <= LIMITS.conditions);
  return sound ? null : `each rule must have from 1 to ${LIMITS.conditions} conditions`;
}
