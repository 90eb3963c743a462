// Counts the doubtful cells of a table that is being scored, by column and by what is doubtful.
import type { LevelCells } from '../design/loops';
import type { Place } from '../results/finding';
import { rowPlace, type Table } from '../table/table';
import type { Team } from '../team';
import { describeDoubt, doubtAt, isFatal, looksLikeCode, textAt, type ColumnBinding, type Doubt } from './cells';

export const MOST_PLACES = 20;

export interface Tally {
  binding: ColumnBinding;
  doubt: Doubt;
  rows: number;
  /** The first few. */
  places: Place[];
  /** The levels that training never saw, or the numbers out of range that look like codes. */
  texts: Set<string>;
}

/** Told from the column's summary, with no pass over its rows. */
function isBeyondDoubt({ input, column, cells }: ColumnBinding): boolean {
  if (column.missing > 0) return false;
  if (input.kind === 'number' && column.kind === 'number') {
    return column.minimum >= input.minimum && column.maximum <= input.maximum;
  }
  return !(cells as LevelCells).positions.includes(-1, 1);
}

function tallyColumn(table: Table, binding: ColumnBinding, rows: Int32Array, unscored: Uint8Array): Tally[] {
  const tallies = new Map<Doubt, Tally>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const doubt = doubtAt(binding, row);
    if (doubt === null) continue;
    if (isFatal(doubt)) unscored[i] = 1;
    let tally = tallies.get(doubt);
    if (!tally) tallies.set(doubt, (tally = { binding, doubt, rows: 0, places: [], texts: new Set() }));
    const isNewLevel = doubt === 'unseen' || doubt === 'no-effect' || doubt === 'averaged';
    if (isNewLevel || (doubt === 'out-of-range' && looksLikeCode(binding, row))) tally.texts.add(textAt(binding, row));
    if (tally.rows++ >= MOST_PLACES) continue;
    tally.places.push({ ...rowPlace(table, row, binding.column), message: `${describeDoubt(binding, row, doubt)}.` });
  }
  return [...tallies.values()];
}

/** `unscored` is 1 at each position whose cells allow no probability. */
export function tallyDoubts(team: Team, table: Table, bindings: ColumnBinding[], rows: Int32Array) {
  const unscored = new Uint8Array(rows.length);
  const tallies = bindings.flatMap((binding) => {
    team.checkpoint();
    return isBeyondDoubt(binding) ? [] : tallyColumn(table, binding, rows, unscored);
  });
  return { tallies, unscored };
}
