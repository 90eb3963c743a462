import type { Options } from '../../src/core/options';
import type { ColumnReport } from '../../src/core/report';

export type Use = Pick<ColumnReport, 'role' | 'reason'>;

/** Each column's part. The options speak first, since the last report lags behind them during a refit. */
export function columnUses(options: Options, reports: readonly ColumnReport[]): (name: string) => Use {
  const reported = new Map(reports.map((report) => [report.name, report]));
  const excluded = new Set(options.exclude);
  const named = new Set(options.features ?? options.include);
  return (name) => {
    const report = reported.get(name);
    if (name === options.target) return { role: 'target', reason: null };
    if (name === options.weights) return { role: 'weights', reason: null };
    if (excluded.has(name) || (options.features && !named.has(name))) return { role: 'left-out', reason: null };
    return report?.role === 'left-out'
      ? { role: 'left-out', reason: report.reason }
      : { role: 'feature', reason: null };
  };
}
