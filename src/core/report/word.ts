// A report as a Word document, with real headings, captions and tables that can be edited.
import { sum } from '../math/vector';
import type { Numbered, Table } from './blocks';
import { escaped } from './markup';
import { CELL_MARGIN, columnWidths, INDENT } from './widths';
import { drawingXml } from './word-drawing';
import { packDocument, twips, type Style } from './word-package';

/** A table of no more rows is kept on one page. */
const SHORT_TABLE = 25;

const BOLD = '<w:b/>';
const GREY = '<w:color w:val="555555"/>';
const KEEP = '<w:keepNext/>';

function run(text: string, letters = ''): string {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => `<w:t xml:space="preserve">${escaped(line.replaceAll('\t', ' '))}</w:t>`);
  return `<w:r>${letters && `<w:rPr>${letters}</w:rPr>`}${lines.join('<w:br/>')}</w:r>`;
}

const paragraph = (style: Style, runs: string, layout = '') =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/>${layout}</w:pPr>${runs}</w:p>`;
const caption = (number: string, title: string, layout: string) =>
  paragraph('Caption', run(`${number}. `, BOLD) + run(title), layout);

const notesOf = (notes: string[]) => paragraph('TableNote', run(notes.join(' ')), '<w:keepLines/>');

/** `eighths` of a point wide. */
const rule = (side: string, eighths: number) =>
  `<w:${side} w:val="single" w:sz="${eighths}" w:space="0" w:color="000000"/>`;

function tableXml(table: Table): string {
  const { spans, header, words, rows } = table;
  const widths = columnWidths(table).map(twips);
  const aligned = (column: number) => (column < words ? '' : '<w:jc w:val="right"/>');
  const cell = (width: number, settings: string, runs: string, layout: string) =>
    `<w:tc><w:tcPr><w:tcW w:w="${width}" w:type="dxa"/>${settings}</w:tcPr>${paragraph('TableText', runs, layout)}</w:tc>`;
  const row = (cells: string[], repeated = false) =>
    `<w:tr><w:trPr><w:cantSplit/>${repeated ? '<w:tblHeader/>' : ''}</w:trPr>${cells.join('')}</w:tr>`;
  const underlined = `<w:tcBorders>${rule('bottom', 4)}</w:tcBorders>`;

  let first = 0;
  const over = spans?.map(({ title, columns }) =>
    cell(
      sum(widths.slice(first, (first += columns))),
      `<w:gridSpan w:val="${columns}"/>${title && underlined}`,
      run(title, BOLD),
      `${KEEP}<w:jc w:val="center"/>`,
    ),
  );
  const headings = header.map((title, column) =>
    cell(widths[column], `${underlined}<w:vAlign w:val="bottom"/>`, run(title, BOLD), KEEP + aligned(column)),
  );
  const body = rows.map(({ cells, detail, indented }, at) => {
    const keep =
      rows.length <= SHORT_TABLE || at === rows.length - 1 || (!indented && rows[at + 1].indented) ? KEEP : '';
    const lead = cell(
      widths[0],
      '',
      run(cells[0]) + (detail ? run(` ${detail}`, GREY) : ''),
      keep + (indented ? `<w:ind w:left="${twips(INDENT)}"/>` : ''),
    );
    return row([
      lead,
      ...cells.slice(1).map((text, other) => cell(widths[other + 1], '', run(text), keep + aligned(other + 1))),
    ]);
  });
  const margins = ['left', 'right'].map((side) => `<w:${side} w:w="${twips(CELL_MARGIN)}" w:type="dxa"/>`).join('');
  return [
    `<w:tbl><w:tblPr><w:tblW w:w="${sum(widths)}" w:type="dxa"/><w:tblBorders>${rule('top', 10)}${rule('bottom', 10)}</w:tblBorders>`,
    `<w:tblLayout w:type="fixed"/><w:tblCellMar>${margins}</w:tblCellMar></w:tblPr>`,
    `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('')}</w:tblGrid>`,
    over ? row(over, true) : '',
    row(headings, true),
    ...body,
    '</w:tbl>',
  ].join('');
}

export function writeWord(blocks: Numbered[]): Uint8Array {
  let shapes = 0;
  function blockXml(block: Numbered): string {
    switch (block.kind) {
      case 'title':
        return paragraph('Title', run(block.text));
      case 'subtitle':
        return paragraph('Subtitle', run(block.text, GREY));
      case 'heading':
        return paragraph('Heading1', run(block.text));
      case 'paragraph':
        return paragraph('Normal', run(block.text));
      case 'warning':
        return paragraph('Normal', run(block.text, BOLD));
      case 'table':
        return caption(block.number, block.title, KEEP) + tableXml(block) + notesOf(block.notes);
      case 'figure': {
        const { number, title, scene, notes } = block;
        const drawing = paragraph(
          'Normal',
          `<w:r>${drawingXml(scene, number, title, () => ++shapes)}</w:r>`,
          `${KEEP}<w:spacing w:before="200" w:after="0"/>`,
        );
        return drawing + caption(number, title, `${KEEP}<w:spacing w:before="0" w:after="0"/>`) + notesOf(notes);
      }
    }
  }
  return packDocument(blocks.map(blockXml).join('\n'));
}
