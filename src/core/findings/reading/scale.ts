// Numbers whose unit was taken off, or that were put on another scale.
import { readAs } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { quoted } from '../../table/cells';
import type { Rescaled } from '../../table/refine-numbers';
import type { Column, Table } from '../../table/table';
import { onColumn } from './wording';

/** `scoring` says that the scale is a model's. */
export function rescaledPercents(table: Table, column: Column, rescaled: Rescaled | null, scoring: boolean): Finding[] {
  if (rescaled === null) return [];
  const [own, other] = rescaled === 'fractions' ? ['fractions', 'percentages'] : ['percentages', 'fractions'];
  const cause = scoring ? `has ${own}, and the model was trained on ${other}` : 'has both percentages and fractions';
  const reading = rescaled === 'fractions' ? '0.25 was read as 25%' : '25% was read as 0.25';
  return [
    {
      code: 'scale',
      // Only their size says that bare numbers are fractions.
      severity: scoring && rescaled === 'fractions' ? 'warning' : 'info',
      message: `${column.name} ${cause}, so a cell such as ${reading}.`,
      more: 'More percentages and fractions were put on one scale',
      ...onColumn(table, column),
      fixes: [],
    },
  ];
}

export function unitTakenOff(table: Table, column: Column): Finding[] {
  if (column.kind !== 'number' || column.unit === undefined) return [];
  const message = `${column.name} was read as numbers, in the unit ${quoted(column.unit)} of its cells.`;
  const more = 'More columns were read as numbers in their unit';
  return [
    {
      code: 'scale',
      severity: 'info',
      message,
      more,
      ...onColumn(table, column),
      fixes: [readAs(column.name, 'category')],
    },
  ];
}
