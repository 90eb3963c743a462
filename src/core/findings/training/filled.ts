import { equation } from '../../collinearity/equations';
import { flaggedColumns, inputOf, isMissingTerm } from '../../design/features';
import { count, list } from '../../format';
import type { Finding } from '../../results/finding';
import { isMissingAt } from '../../table/table';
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
    let cells = rows.length === table.rows ? column.missing : 0;
    if (column.missing && !cells) for (let i = 0; i < rows.length; i++) if (isMissingAt(column, rows[i])) cells++;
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
      fixes: [{ title: 'Leave out incomplete rows instead', change: { kind: 'set', options: { missing: 'drop' } } }],
    },
  ];
}
