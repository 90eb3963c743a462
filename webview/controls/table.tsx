import { render, type ComponentChildren } from 'preact';
import { Copyable } from './copyable';
import { usePage } from './pager';
import { roveRows } from './roving';

export interface Column<Row> {
  title: string;
  hint?: string;
  cell: (row: Row) => ComponentChildren;
  /** Text is set to the left, and figures to the right. */
  text?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  /** A click on a row, or Enter. */
  onPick?: (row: Row) => void;
}

const ROWS_PER_PAGE = 50;

/** The words of a cell, which need not be on the page. */
function textOf(cell: ComponentChildren): string {
  const holder = document.createElement('div');
  render(<>{cell}</>, holder);
  const text = holder.textContent;
  render(null, holder);
  return text;
}

export function Table<Row>({ label, columns, rows, onPick }: Props<Row>) {
  const { page, pager } = usePage(rows, ROWS_PER_PAGE, 'rows');
  const align = (column: Column<Row>) => (column.text ? 'text' : undefined);
  const grid = () => [
    columns.map(({ title }) => title),
    ...rows.map((row) => columns.map(({ cell }) => textOf(cell(row)))),
  ];
  return (
    <>
      <Copyable label={label} grid={grid}>
        <div class="scroll">
          <table aria-label={label} class={onPick && 'pickable'}>
            <thead>
              <tr>
                {columns.map((column, at) => (
                  <th key={at} scope="col" class={align(column)} title={column.hint}>
                    {column.title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody onKeyDown={onPick && roveRows}>
              {page.map((row, position) => (
                <tr
                  key={position}
                  tabIndex={onPick && (position === 0 ? 0 : -1)}
                  onClick={() => onPick?.(row)}
                  onKeyDown={(event) => event.key === 'Enter' && onPick?.(row)}
                >
                  {columns.map((column, at) => (
                    <td key={at} class={align(column)}>
                      {column.cell(row)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Copyable>
      {pager}
    </>
  );
}

/** A bar beside the figure that it draws. `from` and `to` are fractions of its track. */
export function Bar({ from = 0, to, tone = '' }: { from?: number; to: number; tone?: string }) {
  const style = { left: `${100 * Math.min(from, to)}%`, width: `${100 * Math.abs(to - from)}%` };
  return (
    <span class="bar" aria-hidden>
      <span class={tone} style={style} />
    </span>
  );
}
