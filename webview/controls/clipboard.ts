// A table for the clipboard: as HTML, which a word processor takes, and as tab-separated text. No cell is ever a formula.
import { escaped } from '../../src/core/report/markup';
import { guarded, isFormula } from '../../src/core/table/guard';

/** The header, and then the rows. */
export type Grid = string[][];

/** Figures such as "-0.5 to 0.3", which a spreadsheet would try to work out. */
const NEGATIVE_FIGURES = /^-\d(?:[\d.,%e ()-]| to )*$/;

function safe(cell: string): string {
  const text = cell.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return isFormula(text) && NEGATIVE_FIGURES.test(text) ? text.replaceAll('-', '−') : guarded(text);
}

/** A spreadsheet takes off a cell's quotes, and would then run what is within. */
const quoted = (text: string) => (text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text);

export function clipboardOf(grid: Grid): Record<'text/html' | 'text/plain', string> {
  const cells = grid.map((row) => row.map(safe));
  const [header, ...rows] = cells;
  const line = (tag: string, row: string[]) =>
    `<tr>${row.map((text) => `<${tag}>${escaped(text)}</${tag}>`).join('')}</tr>`;
  return {
    'text/html': `<meta charset="utf-8"><table><thead>${line('th', header)}</thead><tbody>${rows.map((row) => line('td', row)).join('')}</tbody></table>`,
    'text/plain': cells.map((row) => `${row.map(quoted).join('\t')}\n`).join(''),
  };
}
