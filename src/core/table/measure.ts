// What is kept beside a number column, so that no refit has to look at its rows to describe it.
import { sum } from '../math/vector';
import type { Task, Team } from '../team';
import type { NumberColumn } from './table';

export type Measures = Pick<NumberColumn, 'missing' | 'minimum' | 'maximum' | 'integers' | 'histogram'>;

export const BINS = 20;
const CELLS_PER_PART = 2 ** 20;

/** Fills `found` with the count of missing cells, the minimum and the maximum. */
function scan(values: Float64Array, found: Float64Array): void {
  for (let row = 0, low = Infinity, high = -Infinity; row < values.length; row++) {
    const value = values[row];
    if (value >= low && value <= high) continue;
    if (Number.isNaN(value)) found[0]++;
    if (value < low) found[1] = low = value;
    if (value > high) found[2] = high = value;
  }
}

function hasFraction(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (values[row] > Math.floor(values[row])) return true;
  return false;
}

/** Counts nothing past the end of `counts`, and no missing cell. */
function countBins(values: Float64Array, minimum: number, scale: number, counts: Int32Array): void {
  for (let row = 0, bins = counts.length; row < values.length; row++) {
    const bin = (values[row] - minimum) * scale;
    if (bin < bins) counts[bin | 0]++;
  }
}

export function measure(values: Float64Array): Measures {
  const found = Float64Array.of(0, Infinity, -Infinity);
  scan(values, found);
  const [missing, minimum, maximum] = found;
  const integers = !hasFraction(values);
  if (missing === values.length) return { missing, minimum: 0, maximum: 0, integers, histogram: [] };
  // A few whole numbers get a bin each.
  const counts = new Int32Array(minimum === maximum ? 1 : integers ? Math.min(BINS, maximum - minimum + 1) : BINS);
  countBins(values, minimum, counts.length / (maximum - minimum), counts);
  // What is left over lies at the maximum.
  counts[counts.length - 1] += values.length - missing - sum(counts);
  return { missing, minimum, maximum, integers, histogram: [...counts] };
}

export const measureTask: Task<{ columns: Float64Array[]; together: number }, Measures[]> = {
  name: 'measure',
  run: (_, { columns, together }, part) => columns.slice(part * together, (part + 1) * together).map(measure),
};

export function measureColumns(team: Team, columns: Float64Array[]): Measures[] {
  if (columns.length === 0) return [];
  const together = Math.ceil(CELLS_PER_PART / (columns[0].length + 1));
  return team.map(measureTask, { columns, together }, Math.ceil(columns.length / together)).flat();
}
