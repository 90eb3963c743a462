// Work that was left undone, because it would have taken too long.
import { list } from '../../format';
import type { Finding } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';

export function skippedColumns({ selection: { table }, collinearity: { columns, skipped } }: Evidence): Finding[] {
  if (!skipped.length) return [];
  const common = { code: 'skipped' as const, severity: 'info' as const, fixes: [] };
  if (!columns.length) {
    return [{ ...common, message: 'Collinearity was not checked: there are too many terms.', columns: [], places: [] }];
  }
  const message = `Collinearity was checked without ${list(skipped)}, which ${skipped.length === 1 ? 'has' : 'have'} too many levels.`;
  return [{ ...common, message, ...onHeaders(table, skipped) }];
}

export function skippedProfiles({ intervals }: Model, wanted: boolean): Finding[] {
  if (!wanted || intervals === 'profile') return [];
  return [
    {
      code: 'skipped',
      severity: 'info',
      message:
        "The intervals and p-values are Wald's, since profile intervals would take long on a model of this size.",
      columns: [],
      places: [],
      fixes: [{ title: 'Compute profile intervals', change: { kind: 'set', options: { intervals: 'profile' } } }],
    },
  ];
}
