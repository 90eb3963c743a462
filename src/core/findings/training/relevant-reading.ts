// How a column was read matters only if the column is used, by itself or in a formula, or if that is why it is not.
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';

export function readingFindings({ file: { table, leftOut } }: Evidence): Finding[] {
  const reasons = new Map(leftOut.map(({ column, reason }) => [column.name, reason]));
  for (const { name } of table.sources ?? []) reasons.delete(name);
  return table.findings.filter(({ code, columns }) => {
    if (!columns.length || code === 'renamed-column') return true;
    return columns.some((name) => {
      const reason = reasons.get(name);
      return !reason || (code === 'stray-text' && reason !== 'chosen' && reason !== 'identifier');
    });
  });
}
