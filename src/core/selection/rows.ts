// Which rows are modelled, and what a column holds on them.
import type { Sample } from '../kernels/matrix';
import { sharedFloats, sharedIntegers } from '../math/shared';
import type { CategoryColumn, NumberColumn, Table } from '../table/table';
import type { InputColumn, Selection } from './selection';

/** The rows whose `skipped` is 0, or without it every row. */
export function sampleOf(table: Table, skipped: Uint8Array | null, column: NumberColumn | null): Sample {
  let count = table.rows;
  if (skipped) for (let row = 0; row < skipped.length; row++) count -= skipped[row];
  const rows = sharedIntegers(count);
  for (let row = 0, next = 0; next < count; row++) if (!skipped || skipped[row] === 0) rows[next++] = row;
  if (!column) return { rows, weights: null, total: count };
  const weights = sharedFloats(count);
  let total = 0;
  for (let i = 0; i < count; i++) total += weights[i] = column.values[rows[i]];
  return { rows, weights, total };
}

/** Then the weights' scale changes nothing, and their total is the number of rows. */
export function withMeanWeightOne({ rows, weights, total }: Sample): Sample {
  const scaled = sharedFloats(rows.length);
  for (let i = 0; i < rows.length; i++) scaled[i] = (weights![i] * rows.length) / total;
  return { rows, weights: scaled, total: rows.length };
}

/** How many of `rows` have no cell in the column. Each of them is set to 1 in `marks`. */
export function countMissing(column: InputColumn, rows: Int32Array, marks?: Uint8Array): number {
  if (column.missing === 0) return 0;
  const values = column.kind === 'number' ? column.values : null;
  const codes = column.kind === 'category' ? column.codes : null;
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    if (values ? !Number.isNaN(values[rows[i]]) : codes![rows[i]] >= 0) continue;
    count++;
    if (marks) marks[rows[i]] = 1;
  }
  return count;
}

/** The rows of `sample` that have a cell in each of the columns. */
export function completeRows(
  table: Table,
  sample: Sample,
  columns: InputColumn[],
  weights: NumberColumn | null,
): Pick<Selection, 'sample' | 'incomplete'> {
  const gappy = columns.filter((column) => column.missing > 0);
  if (gappy.length === 0) return { sample, incomplete: [] };
  const skipped = new Uint8Array(table.rows).fill(1);
  for (let i = 0; i < sample.rows.length; i++) skipped[sample.rows[i]] = 0;
  const incomplete = gappy
    .map((column) => ({ column, rows: countMissing(column, sample.rows, skipped) }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => b.rows - a.rows);
  return { sample: sampleOf(table, skipped, weights), incomplete };
}

/** Missing cells aside. It is [∞, −∞] if they all are. */
export function rangeOn(values: Float64Array, rows: Int32Array): [number, number] {
  let [least, greatest] = [Infinity, -Infinity];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return [least, greatest];
}

/** At [code + 1], 1 if one of `rows` has that code. The search ends once `enough` codes are found. */
export function codesOn({ codes, levels, missing }: CategoryColumn, rows: Int32Array, enough = Infinity): Uint8Array {
  const found = new Uint8Array(levels.length + 1);
  let wanted = Math.min(enough, levels.length + +(missing > 0));
  for (let i = 0; i < rows.length && wanted > 0; i++) {
    const slot = codes[rows[i]] + 1;
    if (found[slot] === 1) continue;
    found[slot] = 1;
    wanted--;
  }
  return found;
}

/** At [code + 1], the weight of the sample's rows with that code. */
export function weighCodes(
  { codes, levels }: Pick<CategoryColumn, 'codes' | 'levels'>,
  { rows, weights }: Sample,
): Float64Array {
  const sums = new Float64Array(levels.length + 1);
  for (let i = 0; i < rows.length; i++) sums[codes[rows[i]] + 1] += weights ? weights[i] : 1;
  return sums;
}
