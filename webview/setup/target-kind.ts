// What the options make of the target, which decides the controls that are offered. The last fit may lag behind them.
import { byName } from '../../src/core/format';
import type { TableSummary } from '../../src/core/results/report';
import type { ModelView, PanelState } from '../../src/protocol';

export interface TargetKind {
  family: ModelView['target']['family'];
  /** The last fit's target, if that had this column's values for its classes. */
  fitted: ModelView['target'] | null;
  /** The labels that are not left out. */
  kept: string[];
  /** Every label: in their order if they have one, where one that is left out keeps its place. */
  labels: string[];
  /** The target has three labels or more. */
  many: boolean;
  /** The event that was chosen. It lies dormant while its class is left out. */
  chosen: string | undefined;
  hasEvent: boolean;
}

export function targetKindOf({ options, model }: PanelState, table: TableSummary): TargetKind {
  const { target, trials, failures, ordinal, positive, excludeClasses: left } = options;
  const family = (trials ?? failures) !== undefined ? 'trials' : ordinal === undefined ? undefined : 'ordinal';
  const fitted = model && model.target.column === target && model.target.family !== 'trials' ? model.target : null;
  const levels = table.columns.find(({ name }) => name === target)?.levels?.names;
  // A pooled baseline is no label of the file, and stands for several.
  const known = fitted?.pooled ? (levels ?? fitted.classes.slice(1)) : (fitted?.classes ?? levels ?? []);
  const kept = known.filter((label) => !left.includes(label));
  const all = [...new Set([...(Array.isArray(ordinal) ? ordinal : []), ...kept, ...left])];
  const labels = ordinal === undefined ? all.toSorted(byName) : all;
  const many = fitted?.pooled || kept.length > 2;
  const chosen = positive !== undefined && left.includes(positive) ? undefined : positive;
  const hasEvent = family ? family === 'trials' : !many || chosen !== undefined;
  return { family, fitted, kept, labels, many, chosen, hasEvent };
}
