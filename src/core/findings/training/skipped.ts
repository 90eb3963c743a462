// Work that was left undone, because it would have taken too long.
import { list } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Evidence, Outcome } from '../evidence';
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

export function skippedProfiles({ noProfiles }: Outcome): Finding[] {
  if (!noProfiles) return [];
  const long = noProfiles === 'too-long';
  const why = long ? 'would take long on a model of this size' : 'take the rows for independent cases';
  return [
    {
      code: 'skipped',
      severity: 'info',
      message: `The intervals and p-values are Wald's, since profile intervals ${why}.`,
      columns: [],
      places: [],
      fixes: long ? [setting('Compute profile intervals', { intervals: 'profile' })] : [],
    },
  ];
}
