// A search can learn single rows by heart, and copies of them among the held-out rows would reward it. So where rows are
// copies, by their weights or in the file itself, those with equal inputs stay together as a group does.
import { MANY_REPEATS, unlikelyRepeats } from '../findings/training/duplicate-rows';
import { equalRows } from '../findings/training/equal-rows';
import { sequence } from '../math/shared';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import type { Units } from '../validation/folds';

/** Fewer different rows are a table of counts, from which a fold cannot spare any. */
const PLENTY_OF_ROWS = 200;

export function copiesOf(team: Team, { table, sample, inputs, weightKind }: Selection): Units | null {
  const { rows } = sample;
  if (weightKind !== 'frequency' && unlikelyRepeats(team, table, rows).repeats.length < MANY_REPEATS * rows.length)
    return null;
  const { repeats, originals } = equalRows(team, inputs, rows);
  if (rows.length - repeats.length < PLENTY_OF_ROWS) return null;
  const codes = sequence(table.rows);
  repeats.forEach((row, i) => (codes[row] = originals[i]));
  return { codes, count: table.rows };
}
