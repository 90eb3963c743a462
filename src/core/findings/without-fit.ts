import { learnDesign } from '../design/learn';
import { dropRedundant } from '../fit/redundancy';
import { DENSE_TERMS } from '../limits';
import type { Options } from '../options/options';
import type { Finding } from '../results/finding';
import { select, selectInputs } from '../selection/select';
import type { Table } from '../table/table';
import type { Team } from '../team';
import { runChecks } from './all';

/** The findings that need no fit. The target is optional. */
export function checkColumns(team: Team, table: Table, options: Options): Finding[] {
  const selection = options.target === undefined ? selectInputs(table, options) : select(table, options);
  const design = learnDesign(team, selection, selection.sample, options);
  const dense = design.matrix.size <= Math.min(DENSE_TERMS, selection.sample.total - 1);
  const reduced = dense ? dropRedundant(team, design, selection.sample) : { design, redundant: [] };
  return runChecks(team, { options, selection, ...reduced }).findings;
}
