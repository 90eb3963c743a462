// Copying a stretch of a column, unwanted rows and all, is several times quicker than fetching rows one by one.

/** At most this many rows are copied for each that is wanted. */
export const SPARSEST = 8;
/** Starting a copy costs about as much as fetching this many rows. */
const COPY_COST = 16;
/** A longer run of unwanted rows ends a stretch. */
const LONGEST_GAP = 64;

/**
 * The stretches that hold the rows, as start and end in turn, or null if the rows are better fetched one by one.
 * Either way `picks` gets each row's position in what is fetched, and its padding repeats the first row.
 */
export function planFetch(rows: Int32Array, picks: Int32Array): number[] | null {
  const stretches = [rows[0]];
  let skipped = rows[0];
  picks.fill(0);
  for (let i = 1; i < rows.length; i++) {
    const gap = rows[i] - rows[i - 1];
    if (gap < 0 || gap > LONGEST_GAP) {
      stretches.push(rows[i - 1] + 1, rows[i]);
      skipped += gap - 1;
    }
    picks[i] = rows[i] - skipped;
  }
  stretches.push(rows[rows.length - 1] + 1);
  if (picks[rows.length - 1] < SPARSEST * rows.length && (stretches.length / 2) * COPY_COST <= rows.length)
    return stretches;
  for (let i = 0; i < rows.length; i++) picks[i] = i;
  return null;
}

export function copyStretches<Cells extends Float64Array | Int32Array>(
  column: Cells,
  stretches: number[],
  to: Cells,
  at: number,
): void {
  for (let i = 0; i < stretches.length; i += 2) {
    to.set(column.subarray(stretches[i], stretches[i + 1]), at);
    at += stretches[i + 1] - stretches[i];
  }
}
