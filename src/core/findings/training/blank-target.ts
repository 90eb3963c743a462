import { counted } from '../../format';
import type { Finding } from '../../results/finding';
import type { Selection } from '../../selection/selection';
import { rowPlace } from '../../table/table';
import { firstRows, isMissingAt } from '../marks';

export function blankTarget({ table, target: { column }, unused: { blankTarget: rows } }: Selection): Finding[] {
  if (!rows) return [];
  const [have, were, them] = rows === 1 ? ['has', 'was', 'it'] : ['have', 'were', 'them'];
  return [
    {
      code: 'blank-target',
      severity: 'info',
      message: `${counted(rows, 'row')} ${have} no ${column.name} and ${were} left out of training. The model can predict ${them}.`,
      columns: [column.name],
      places: firstRows(table, (row) => isMissingAt(column, row), 1).map((row) => rowPlace(table, row, column)),
      fixes: [{ title: `Predict the rows with no ${column.name}`, action: 'scoreBlankRows' }],
    },
  ];
}
