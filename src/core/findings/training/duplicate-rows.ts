// Rows that repeat in every column, far more often than the columns' own variety would make them.
import { counted, percent } from '../../format';
import type { Finding } from '../../results/finding';
import type { InputColumn } from '../../selection/selection';
import { lineOf, rowPlace, type Table } from '../../table/table';
import type { Team } from '../../team';
import type { Evidence } from '../evidence';
import { equalRows } from './equal-rows';

/** Related columns agree more often than independent ones, hence the wide margin. */
const TIMES_CHANCE = 20;
/** A single repeat counts only if chance would hardly ever give one. */
const UNLIKELY = 0.001;
/** Once chance would give fewer repeats, the other columns cannot change the verdict. */
const NEGLIGIBLE = 1e-6;
export const MANY_REPEATS = 0.05;
const PROBED = 128;
const MOST_MARKED = 5;

/** The chance that two rows agree in this column. */
function agreement(column: InputColumn, rows: Int32Array): number {
  if (column.kind === 'category') {
    return [column.missing, ...column.counts].reduce((sum, cells) => sum + (cells / column.codes.length) ** 2, 0);
  }
  const size = Math.min(PROBED, rows.length);
  const probe = new Float64Array(size).map((_, i) => column.values[rows[Math.floor((i * rows.length) / size)]]).sort();
  let pairs = 0;
  for (let i = 1, run = 0; i < size; i++) pairs += run = Object.is(probe[i], probe[i - 1]) ? run + 1 : 0;
  // No pair among so few rows does not show that there is none among many.
  return Math.max(pairs, 0.5) / ((size * (size - 1)) / 2);
}

/** The rows that repeat an earlier one, if chance does not explain them. */
export function unlikelyRepeats(team: Team, table: Table, rows: Int32Array): ReturnType<typeof equalRows> {
  const none = { repeats: [], originals: [] };
  // The cells of a text column are not kept, and nearly all of them differ.
  const columns = table.columns.filter((column) => column.kind !== 'text');
  if (columns.length < table.columns.length || rows.length < 2) return none;
  let expected = rows.length ** 2 / 2;
  const chances = columns.map((column) => {
    const chance = expected > NEGLIGIBLE ? agreement(column, rows) : 1;
    expected *= chance;
    return { column, chance };
  });
  if (TIMES_CHANCE * expected > rows.length) return none;
  const mostVariedFirst = chances.sort((a, b) => a.chance - b.chance).map(({ column }) => column);
  const { repeats, originals } = equalRows(team, mostVariedFirst, rows);
  return repeats.length > TIMES_CHANCE * expected + (expected > UNLIKELY ? 1 : 0) ? { repeats, originals } : none;
}

export function duplicateRows({ team, file: { table, sample } }: Evidence): Finding[] {
  const { repeats, originals } = unlikelyRepeats(team, table, sample.rows);
  if (repeats.length === 0) return [];
  const share = repeats.length / sample.rows.length;
  const repeat = repeats.length === 1 ? 'repeats an earlier row' : 'repeat earlier rows';
  return [
    {
      code: 'duplicate-rows',
      severity: share >= MANY_REPEATS ? 'warning' : 'info',
      message:
        `${counted(repeats.length, 'row')} (${percent(share)}) ${repeat} in every column. ` +
        'All were kept: accidental copies make intervals too narrow and held-out scores too good.',
      columns: [],
      places: repeats.slice(0, MOST_MARKED).map((row, i) => ({
        ...rowPlace(table, row),
        message: `This row repeats line ${lineOf(table, originals[i])} (${counted(repeats.length, 'repeated row')} in all).`,
      })),
      fixes: [],
    },
  ];
}
