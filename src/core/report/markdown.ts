// A report as Markdown. Its figures are SVG, and stand at the end of the file so that the text stays readable.
import type { Numbered, Table } from './blocks';
import { escapeMarkdown } from './escape-markdown';
import { printable, svgOf } from './markup';

const text = (plain: string) => escapeMarkdown(printable(plain));
const captionOf = (number: string, title: string) => `**${number}.** ${text(title)}`;

/** Markdown has one row of headings, so one that spans several is said in each. */
function tableLines({ spans = [], header, words, rows }: Table): string {
  const over = spans.flatMap(({ title, columns }) => Array<string>(columns).fill(title));
  const lines = [
    header.map((title, column) =>
      text(over[column] ? `${over[column]} ${title[0].toLowerCase()}${title.slice(1)}` : title),
    ),
    header.map((_, column) => (column < words ? '---' : '---:')),
    ...rows.map(({ cells: [first, ...others], detail, indented }) => [
      (indented ? '&emsp;' : '') + text(detail ? `${first}, ${detail}` : first),
      ...others.map(text),
    ]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function blockParts(block: Numbered): string[] {
  switch (block.kind) {
    case 'title':
      return [`# ${text(block.text)}`];
    case 'heading':
      return [`## ${text(block.text)}`];
    case 'subtitle':
    case 'paragraph':
      return [text(block.text)];
    case 'warning':
      return [`**${text(block.text)}**`];
    case 'table':
      return [captionOf(block.number, block.title), tableLines(block), text(block.notes.join(' '))];
    case 'figure':
      return [
        `![${text(block.title)}][${block.number}]`,
        captionOf(block.number, [`${block.title}.`, ...block.notes].join(' ')),
      ];
  }
}

function base64(plain: string): string {
  return btoa(Array.from(new TextEncoder().encode(plain), (byte) => String.fromCharCode(byte)).join(''));
}

export function writeMarkdown(blocks: Numbered[]): string {
  const pictures = blocks.flatMap((block) =>
    block.kind === 'figure'
      ? `[${block.number}]: data:image/svg+xml;base64,${base64(svgOf(block.scene, block.title))}`
      : [],
  );
  return `${[...blocks.flatMap(blockParts).filter(Boolean), ...pictures].join('\n\n')}\n`;
}
