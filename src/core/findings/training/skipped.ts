import type { CollinearityStudy } from '../../collinearity/study';
import { list } from '../../format';
import type { Finding } from '../../results/finding';
import type { Table } from '../../table/table';
import { onHeaders } from '../marks';

export function skippedColumns(table: Table, { columns, skipped }: CollinearityStudy): Finding[] {
  if (!skipped.length) return [];
  const common = { code: 'skipped' as const, severity: 'info' as const, fixes: [] };
  if (!columns.length) {
    return [{ ...common, message: 'Collinearity was not checked: there are too many terms.', columns: [], places: [] }];
  }
  const message = `Collinearity was checked without ${list(skipped)}, which ${skipped.length === 1 ? 'has' : 'have'} too many levels.`;
  return [{ ...common, message, ...onHeaders(table, skipped) }];
}
