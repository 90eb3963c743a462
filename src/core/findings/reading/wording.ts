// What the findings of reading share: short lists of cells and lines, and a finding's place on a column.
import { list } from '../../format';
import type { Finding } from '../../results/finding';
import { quoted } from '../../table/cells';
import type { Words } from '../../table/kinds';
import { headerPlace, type Column, type Table } from '../../table/table';

export const LISTED = 5;

/** `total` counts the items, of which only the first may have been kept. */
export const firstFew = (items: string[], total = items.length): string =>
  total > LISTED ? `${items.slice(0, LISTED).join(', ')} and others` : list(items);

export function onLines(places: { line: number }[], total: number): string {
  const numbers = places.map(({ line }) => String(line + 1));
  return `${total === 1 ? 'line' : 'lines'} ${firstFew(numbers, total)}`;
}

export const examples = ({ counts }: Words): string => firstFew([...counts.keys()].map(quoted));

export const onColumn = (table: Table, column: Column): Pick<Finding, 'columns' | 'places'> => ({
  columns: [column.name],
  places: [headerPlace(table, column)],
});
