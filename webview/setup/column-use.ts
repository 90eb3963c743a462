import type { Options } from '../../src/core/options/options';
import type { ColumnReport } from '../../src/core/results/report';

export type Use = Pick<ColumnReport, 'role' | 'reason'>;

function wishes({ target, weights, group, trials, failures, exclude, features, include }: Options) {
  const excluded = new Set(exclude);
  const named = new Set(features ?? include);
  return (name: string) => {
    if (name === target) return 'target';
    if (name === weights) return 'weights';
    if (name === trials || name === failures) return 'trials';
    if (name === group) return 'group';
    if (excluded.has(name) || (features && !named.has(name))) return 'left-out';
    return named.has(name) ? 'named' : 'open';
  };
}

/** The column that groups the rows: the one that is named, or the last fit's guess while the options still allow it. */
export function groupOf(options: Options, fitted: Options, reports: readonly ColumnReport[]): Options['group'] {
  if (options.group !== undefined || fitted.group !== undefined) return options.group;
  const guess = reports.find(({ role }) => role === 'group')?.name;
  return guess !== undefined && wishes(options)(guess) === wishes(fitted)(guess) ? guess : undefined;
}

/** Each column's part. The last fit lags behind the options, so it speaks only of columns that they treat as it did. */
export function columnUses(options: Options, fitted: Options, reports: readonly ColumnReport[]): (name: string) => Use {
  const reasons = new Map(reports.map(({ name, reason }) => [name, reason]));
  const [now, then] = [wishes({ ...options, group: groupOf(options, fitted, reports) }), wishes(fitted)];
  return (name) => {
    const wish = now(name);
    if (wish !== 'named' && wish !== 'open') return { role: wish, reason: null };
    const reason = (wish === then(name) && reasons.get(name)) || null;
    return { role: reason ? 'left-out' : 'feature', reason };
  };
}
