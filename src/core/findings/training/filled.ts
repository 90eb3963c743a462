import { equation } from '../../collinearity/equations';
import { flaggedColumns, inputOf, isMissingTerm } from '../../design/features';
import { count, list } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { countMissing } from '../../selection/rows';
import type { Evidence } from '../evidence';
import { MOST_NAMES, onHeaders } from '../marks';

/** What the terms for having been missing are, and which of them were left out as saying nothing new. */
function missingTerms({ design: { recipe }, regressors }: Evidence['outline']): string {
  const [first, ...others] = flaggedColumns(recipe);
  if (first === undefined) return '';
  const added =
    others.length === 0
      ? ` The term missing(${first}) measures what a blank there says.`
      : ` Terms such as missing(${first}) measure what a blank in each number column says.`;
  const copies = regressors.redundant.filter(({ term }) => isMissingTerm(recipe, term));
  if (copies.length === 0) return added;
  return `${added} Where other terms already tell which rows are blank, those stand for it: ${list(copies.map(equation), 3)}.`;
}

export function filledCells({ file: { table, inputs, sample }, options, outline }: Evidence): Finding[] {
  if (options.missing !== 'fill') return [];
  const { rows } = sample;
  const { recipe } = outline.design;
  const filled = inputs.flatMap((column) => {
    const cells = rows.length === table.rows ? column.missing : countMissing(column, rows);
    return cells ? [{ name: column.name, cells }] : [];
  });
  if (!filled.length) return [];
  filled.sort((a, b) => b.cells - a.cells);
  const parts = filled.map(({ name, cells }, i) => {
    const fill = i <= MOST_NAMES ? inputOf(recipe, name).fill : null;
    const value = typeof fill === 'number' ? `its median (${Number(fill.toPrecision(12))})` : 'a level of their own';
    return `${count(cells)} in ${name} with ${value}`;
  });
  return [
    {
      code: 'filled',
      severity: 'info',
      message: `Missing cells were filled: ${list(parts, MOST_NAMES)}.${missingTerms(outline)}`,
      ...onHeaders(
        table,
        filled.map(({ name }) => name),
      ),
      fixes: [setting('Leave out incomplete rows instead', { missing: 'drop' })],
    },
  ];
}
