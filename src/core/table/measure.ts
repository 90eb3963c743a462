// What is kept beside a number column, so that no refit has to look at its rows to describe it.
import type { Task, Team } from '../team';
import type { NumberColumn } from './table';

export type Measures = Pick<NumberColumn, 'missing' | 'minimum' | 'maximum' | 'integers' | 'histogram'>;

export const BINS = 20;
const CELLS_PER_PART = 2 ** 20;

/** Fills `found` with the count of missing cells, 1 if there is a fraction, the minimum and the maximum. */
function scan(values: Float64Array, found: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) found[0]++;
    else if (found[1] === 0 && value !== Math.floor(value)) found[1] = 1;
    if (value < found[2]) found[2] = value;
    if (value > found[3]) found[3] = value;
  }
}

function countBins(values: Float64Array, minimum: number, scale: number, counts: Int32Array): void {
  for (let row = 0; row < values.length; row++) {
    const bin = (values[row] - minimum) * scale;
    if (!Number.isNaN(values[row])) counts[bin < counts.length ? bin | 0 : counts.length - 1]++;
  }
}

export function measure(values: Float64Array): Measures {
  const found = Float64Array.of(0, 0, Infinity, -Infinity);
  scan(values, found);
  const [missing, fractions, minimum, maximum] = found;
  const integers = fractions === 0;
  if (missing === values.length) return { missing, minimum: 0, maximum: 0, integers, histogram: [] };
  // A few whole numbers get a bin each.
  const counts = new Int32Array(minimum === maximum ? 1 : integers ? Math.min(BINS, maximum - minimum + 1) : BINS);
  countBins(values, minimum, counts.length / (maximum - minimum), counts);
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
