// A report as one page that needs no other file, and that may run and load nothing.
import { PAGE_WIDTH } from '../charts/scene';
import type { Numbered, Table } from './blocks';
import { REPORT_MARK } from './formats';
import { escaped, svgOf } from './markup';
import { columnWidths } from './widths';

/** Tables have the three rules of a journal's, and no others. */
const STYLE = `
:root { color-scheme: only light; }
body { max-width: 720px; margin: 48px auto; padding: 0 20px; background: #fff; color: #111;
  font: 16px/1.5 Charter, Cambria, Georgia, 'Times New Roman', serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.7em; line-height: 1.2; }
h2 { margin: 2em 0 0.6em; font-size: 1.2em; break-after: avoid; }
.subtitle { margin: 0.4em 0 0; color: #555; }
figure { margin: 1.6em 0 2.2em; overflow-x: auto; }
figure:has(svg), tr { break-inside: avoid; }
svg { display: block; width: 100%; height: auto; margin-bottom: 0.4em; }
caption, figcaption { font-size: 15px; text-align: left; }
caption { padding-bottom: 6px; }
table { width: 100%; min-width: 680px; table-layout: fixed; border-collapse: collapse; border-bottom: 1.5px solid #111; font-size: 14px; line-height: 1.3;
  font-variant-numeric: lining-nums tabular-nums; }
thead { border-top: 1.5px solid #111; border-bottom: 0.75px solid #111; }
th, td { padding: 3px 0 3px 6px; text-align: right; vertical-align: top; }
thead th { padding-block: 5px; vertical-align: bottom; white-space: pre-line; }
tbody th { font-weight: normal; }
th[colspan]:not(:empty) { text-align: center; background: linear-gradient(#111, #111) no-repeat bottom right / calc(100% - 20px) 1px;
  print-color-adjust: exact; }
.text { text-align: left; }
.text:first-child { padding-left: 0; }
.indented > .text:first-child { padding-left: 1.2em; }
.detail { color: #555; }
.notes { margin: 6px 0 0; color: #333; font-size: 12.5px; line-height: 1.4; break-before: avoid; }
@page { margin: 22mm; }
@media print { body { margin: 0; padding: 0; max-width: none; zoom: 0.87; } figure { overflow: visible; } }
`;

/** Where room is short, a figure in brackets goes to the next line whole, unless it is very long. */
const figureHtml = (text: string) => escaped(text).replace(/\(.{1,24}\)/, (inner) => inner.replaceAll(' ', '\u00a0'));

const captionOf = (number: string, title: string) => `<b>${number}.</b> ${escaped(title)}`;
const notesOf = (notes: string[]) => (notes.length > 0 ? `<p class="notes">${escaped(notes.join(' '))}</p>` : '');

function tableHtml(table: Table & Numbered): string {
  const { number, title, spans, header, words, rows, notes } = table;
  const widths = columnWidths(table).map((width) => `<col style="width: ${((100 * width) / PAGE_WIDTH).toFixed(1)}%">`);
  function cell(tag: string, text: string, column: number, scope = '', detail = ''): string {
    const classes = column < words ? 'text' : '';
    const small = detail && ` <span class="detail">${escaped(detail)}</span>`;
    return `<${tag}${scope && ` scope="${scope}"`}${classes && ` class="${classes}"`}>${column < words ? escaped(text) : figureHtml(text)}${small}</${tag}>`;
  }
  const over = spans?.map((span) => `<th scope="colgroup" colspan="${span.columns}">${escaped(span.title)}</th>`);
  const body = rows.map(({ cells: [first, ...others], detail, indented }) => {
    const cells = [cell('th', first, 0, 'row', detail), ...others.map((text, at) => cell('td', text, at + 1))];
    return `<tr${indented ? ' class="indented"' : ''}>${cells.join('')}</tr>`;
  });
  return [
    `<figure><table><caption>${captionOf(number, title)}</caption><colgroup>${widths.join('')}</colgroup>`,
    `<thead>${over ? `<tr>${over.join('')}</tr>` : ''}<tr>${header.map((text, at) => cell('th', text, at, 'col')).join('')}</tr></thead>`,
    `<tbody>\n${body.join('\n')}\n</tbody></table>${notesOf(notes)}</figure>`,
  ].join('\n');
}

function blockHtml(block: Numbered): string {
  switch (block.kind) {
    case 'title':
      return `<h1>${escaped(block.text)}</h1>`;
    case 'subtitle':
      return `<p class="subtitle">${escaped(block.text)}</p>`;
    case 'heading':
      return `<h2>${escaped(block.text)}</h2>`;
    case 'paragraph':
      return `<p>${escaped(block.text)}</p>`;
    case 'warning':
      return `<p><strong>${escaped(block.text)}</strong></p>`;
    case 'table':
      return tableHtml(block);
    case 'figure': {
      const { number, title, scene, notes } = block;
      return `<figure>${svgOf(scene, title)}\n<figcaption>${captionOf(number, title)}${notesOf(notes)}</figcaption></figure>`;
    }
  }
}

export function writeHtml(blocks: Numbered[], title: string): string {
  return `<!doctype html>
${REPORT_MARK}
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
</head>
<body>
${blocks.map(blockHtml).join('\n')}
</body>
</html>
`;
}
