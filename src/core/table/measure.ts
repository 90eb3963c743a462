// What is kept beside a number column, so that no refit has to look at its rows to describe it.
import type { Task, Team } from '../team';
import type { NumberColumn } from './table';

export type Measures = Pick<NumberColumn, 'missing' | 'minimum' | 'maximum' | 'integers' | 'histogram'>;

const BINS = 20;
const CELLS_PER_PART = 2 ** 20;

function measure(values: Float64Array): Measures {
  let missing = 0;
  let minimum = Infinity;
  let maximum = -Infinity;
  let integers = true;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) missing++;
    else if (integers && value !== Math.floor(value)) integers = false;
    if (value < minimum) minimum = value;
    if (value > maximum) maximum = value;
  }
  if (missing === values.length) return { missing, minimum: 0, maximum: 0, integers, histogram: [] };
  // A few whole numbers get a bin each.
  const bins = minimum === maximum ? 1 : integers ? Math.min(BINS, maximum - minimum + 1) : BINS;
  const counts = new Int32Array(bins);
  const scale = bins / (maximum - minimum);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!Number.isNaN(value)) counts[Math.min(bins - 1, (value - minimum) * scale) | 0]++;
  }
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
