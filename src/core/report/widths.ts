// How a table's columns share the page, so that neither a long name nor a long figure crowds out the rest.
import { PAGE_WIDTH, textWidth } from '../charts/scene';
import { sum } from '../math/vector';
import type { Table } from './blocks';

/** In pixels. A table's serif letters are narrower than those that are measured, which leaves room. */
const LETTERS = 12;
export const CELL_MARGIN = 4;
export const INDENT = 12;
/** Figures wrap before a column of text is narrower than this. */
const NARROWEST_TEXT = 110;

/** Those that need less than an equal share of the room get what they need, and the others share the rest. */
function within(needs: number[], room: number): number[] {
  let [left, count] = [room, needs.length];
  for (const need of needs.toSorted((a, b) => a - b)) {
    if (need > left / count) return needs.map((own) => Math.min(own, left / count));
    [left, count] = [left - need, count - 1];
  }
  return needs;
}

/** In pixels, which add up to the page's width. */
export function columnWidths({ header, words, rows }: Table): number[] {
  const needs = header.map((title, column) => {
    // A heading may wrap, but not within a word or its line of "(n = 100)".
    const [name, below = ''] = title.split('\n');
    const headings = [...name.split(' ').map((word) => `${word.slice(0, 16)}  `), below];
    const texts = rows.map(({ cells, detail }) => (column === 0 && detail ? `${cells[0]} ${detail}` : cells[column]));
    const widest = Math.max(...[...headings, ...texts].map((text) => textWidth(text, LETTERS)));
    return widest + 2 * CELL_MARGIN + (column === 0 ? INDENT : CELL_MARGIN);
  });
  const texts = needs.slice(0, words);
  const figures = within(needs.slice(words), PAGE_WIDTH - sum(texts.map((need) => Math.min(need, NARROWEST_TEXT))));
  const widths = [...within(texts, PAGE_WIDTH - sum(figures)), ...figures];
  return widths.map((width) => (width * PAGE_WIDTH) / sum(widths));
}
