import { list } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';
import { MOST_NAMES, onHeaders } from '../marks';

export function pooledClasses({ selection: { table, target } }: Evidence): Finding[] {
  if (!target?.pooled.length) return [];
  const { column, classes, pooled } = target;
  const others = pooled.map(({ label }) => label);
  return [
    {
      code: 'pooled-classes',
      severity: 'info',
      message: `${column.name} is modelled as ${classes[1]} against the rest: ${list(others, MOST_NAMES)} count as one class.`,
      ...onHeaders(table, [column.name]),
      fixes: [setting('Model every class', { positive: null })],
    },
  ];
}
