// What became of each column of the table.
import type { Inflation } from '../collinearity/study';
import type { Checked } from '../fit/plan';
import type { ColumnReport } from '../results/report';
import { REASONS } from '../selection/selection';

export function listColumns(
  { table, target, inputs, weights, trials, groups, leftOut }: Checked,
  inflations: Inflation[] = [],
): ColumnReport[] {
  const roles = new Map<string, ColumnReport['role']>(inputs.map(({ name }) => [name, 'feature']));
  if (weights) roles.set(weights.name, 'weights');
  if (trials) roles.set(trials.name, 'trials');
  if (groups) roles.set(groups.column.name, 'group');
  if (target) roles.set(target.column.name, 'target');
  const reasons = new Map(leftOut.map(({ column, reason }) => [column.name, REASONS[reason]]));
  const studied = new Map(inflations.map((inflation) => [inflation.name, inflation]));
  return table.columns.map(({ name }) => {
    const { vif = NaN, degreesOfFreedom = 0, partners = [] } = studied.get(name) ?? {};
    const role = roles.get(name) ?? 'left-out';
    return {
      name,
      role,
      reason: reasons.get(name) ?? null,
      vif: Number.isFinite(vif) ? vif : null,
      degreesOfFreedom,
      partners,
    };
  });
}
