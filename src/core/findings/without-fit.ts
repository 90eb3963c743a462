// Check Columns: the findings that need no fit. The target is optional.
import type { Options } from '../options/options';
import { outlineOf } from '../planning/outline';
import type { Finding, Fix } from '../results/finding';
import { likelyTarget } from '../selection/guess-target';
import { select, selectInputs } from '../selection/select';
import { timeOf } from '../selection/time';
import type { Table } from '../table/table';
import type { Team } from '../team';
import { runChecks } from './all';

/** Before a target is chosen it is checked as one more column, but leaving it out is never the remedy. */
function sparing(target: string | null, findings: Finding[]): Finding[] {
  const leavesItOut = (fix: Fix) =>
    'change' in fix && fix.change.kind === 'leaveOut' && fix.change.columns.includes(target!);
  return findings.map((finding) => ({
    ...finding,
    fixes: finding.fixes.filter((fix) => !leavesItOut(fix)),
    ...(finding.members && { members: sparing(target, finding.members) }),
  }));
}

export function checkColumns(team: Team, table: Table, options: Options): Finding[] {
  const chosen = options.target !== undefined;
  const selection = chosen ? select(table, options) : selectInputs(table, options);
  const { findings } = runChecks(team, {
    selection,
    time: timeOf(selection, options),
    options,
    outline: outlineOf(team, selection, options),
  });
  return chosen ? findings : sparing(likelyTarget(table), findings);
}
