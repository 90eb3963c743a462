// What a derived feature's settings must be together, beyond each one's own bounds. The schema and the form both ask.
import { count } from '../format';
import { LIMITS } from '../limits';

type Request = { kind: string } & ({ column: string } | { columns: string[] });

export const columnsOf = (feature: Request) => ('columns' in feature ? feature.columns : [feature.column]);

/** Of two requests with one key only the later counts: asking twice is changing one's mind. */
export const keyOf = (feature: Request) => JSON.stringify([feature.kind, columnsOf(feature).toSorted()]);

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
