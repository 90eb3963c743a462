import { counted } from '../../format';
import type { Finding } from '../../results/finding';
import { firstRows, isMissingAt, rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';

export function blankTarget({ file: { table, target, unused } }: Evidence): Finding[] {
  const rows = unused.blankTarget;
  if (!target || !rows) return [];
  const { column } = target;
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
