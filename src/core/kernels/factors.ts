// A term that is not stored is a product of factors, each a simple function of one of the table's columns.
// The kernels compute it as a tile is loaded, so hundreds of such terms take no more memory than their columns.

/** Factors with the same source object share one fetch of its column. */
export interface NumberSource {
  values: Float64Array;
  /** What NaN becomes, which may be NaN. */
  fill: number;
}

export interface CodeSource {
  codes: Int32Array;
}

export type TermFactor =
  /** (x − origin) × slope, held within least..most. */
  | { kind: 'line'; source: NumberSource; origin: number; slope: number; least: number; most: number }
  /** 1 where x ≤ threshold, and 0 elsewhere and for NaN. With `opposite` it is the other way round. */
  | { kind: 'step'; source: NumberSource; threshold: number; opposite: boolean }
  /** `holds` has 0 or 1 at [code + 1]. */
  | { kind: 'level'; source: CodeSource; holds: Uint8Array };

/** One for each row of the table, or the factors that give them. */
export type TermValues = Float64Array | TermFactor[];

function factorAt(factor: TermFactor, row: number): number {
  if (factor.kind === 'level') return factor.holds[factor.source.codes[row] + 1];
  const { values, fill } = factor.source;
  const x = Number.isNaN(values[row]) ? fill : values[row];
  if (factor.kind === 'step') return +(x <= factor.threshold !== factor.opposite);
  return Math.min(factor.most, Math.max(factor.least, (x - factor.origin) * factor.slope));
}

export function valueAt(values: TermValues, row: number): number {
  if (!Array.isArray(values)) return values[row];
  let product = 1;
  for (const factor of values) product *= factorAt(factor, row);
  return product;
}

export const columnOf = ({ source }: TermFactor) => ('codes' in source ? source.codes : source.values);

/** For a loop outside the kernels. A term that is not stored is computed anew, so keep the result no longer than needed. */
export function allValues(values: TermValues): Float64Array {
  if (!Array.isArray(values)) return values;
  const all = new Float64Array(columnOf(values[0]).length);
  for (let row = 0; row < all.length; row++) all[row] = valueAt(values, row);
  return all;
}

/** Whether two terms are made from the same arrays. */
export function haveSameColumns(a: TermValues, b: TermValues | undefined): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((factor, at) => columnOf(factor) === columnOf(b[at]));
}
