import { sharedIntegers } from '../math/shared';
import type { CategoryColumn, NumberColumn } from './table';

/** One level for each distinct value, in numeric order. */
export function asCategory(column: NumberColumn): CategoryColumn {
  const { name, unnamed, field, headerField, missing, values } = column;
  const codes = sharedIntegers(values.length);
  const seen = new Map<number, number>();
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let code = Number.isNaN(value) ? -1 : seen.get(value);
    if (code === undefined) seen.set(value, (code = seen.size));
    codes[row] = code;
  }
  const sorted = Float64Array.from(seen.keys()).sort();
  const ranks = new Int32Array(sorted.length);
  sorted.forEach((value, rank) => (ranks[seen.get(value)!] = rank));
  const counts = Array.from(sorted, () => 0);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[(codes[row] = ranks[codes[row]])]++;
  const levels = Array.from(sorted, String);
  return {
    kind: 'category',
    name,
    unnamed,
    field,
    headerField,
    missing,
    codes,
    levels,
    counts,
    numeric: true,
    dates: false,
  };
}
