// Numbers whose point or comma could mean something else.
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { Shown, type Decimal } from '../../table/cells';
import { FEW, isDoubtful, type Census } from '../../table/kinds';
import { headerPlace, type Column, type Table } from '../../table/table';
import { firstFew, onColumn } from './wording';

export function bothMarks(table: Table, column: Column, { shown }: Census): Finding[] {
  if (!(shown & Shown.point && shown & Shown.comma)) return [];
  const message = `${column.name} has both decimal points and decimal commas. Each cell was read by the mark that it shows.`;
  return [{ code: 'decimal-mark', severity: 'warning', message, ...onColumn(table, column), fixes: [] }];
}

/** For a file in which no cell proves the decimal mark. Nobody doubts 5.123 in a file with commas or spaces between its cells. */
export function assumedMark(table: Table, columns: { column: Column; census: Census }[]): Finding[] {
  const { separator, decimal } = table.format;
  const doubtful = columns.filter(({ census }) =>
    separator === ',' || separator === ' ' ? census.shown & Shown.doubtfulComma : isDoubtful(census),
  );
  if (doubtful.length === 0) return [];
  const mark: Decimal = doubtful[0].census.shown & Shown.doubtfulComma ? ',' : '.';
  const other = decimal === '.' ? ',' : '.';
  const names = doubtful.map(({ column }) => column.name);
  const [taken, left] = mark === decimal ? ['a decimal', 'a thousands'] : ['a thousands', 'a decimal'];
  return [
    {
      code: 'decimal-mark',
      severity: mark === decimal ? 'info' : 'warning',
      message: `In ${firstFew(names)}, the "${mark}" of a number such as 5${mark}123 was read as ${taken} mark. If it is ${left} mark, set the decimal mark to "${other}".`,
      columns: names.slice(0, FEW),
      places: doubtful.slice(0, FEW).map(({ column }) => headerPlace(table, column)),
      fixes: [setting(`Read "${mark}" as ${left} mark`, { decimal: other })],
    },
  ];
}
