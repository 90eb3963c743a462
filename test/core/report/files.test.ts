// Each kind of file says the same, and keeps the user's text as text.
import { strFromU8, unzipSync } from 'fflate';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { contentOf } from '../../../src/core/report/content';
import { columnWidths } from '../../../src/core/report/widths';
import { writeReport } from '../../../src/core/report/write';
import { csvOf } from '../../support/csv';
import { trainOn } from '../../support/trained';
import { HOSTILE } from '../export/cases';
import { onData, subjectOf } from './reports';

const TEXTS = [
  ...HOSTILE,
  '</svg><script>x</script>',
  '</w:t></w:r>',
  ']]>',
  '&amp;',
  '" onload="x',
  '[Figure 1]',
  '漢字 😀',
  '$&',
];
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const next = random(5);
const columns = Object.fromEntries(TEXTS.map((name) => [quoted(name), () => next().toFixed(2)]));
const levelOf = (at) => (row) => quoted(TEXTS[at + (row % 12)] ?? 'plain');
const TARGET = '<b>y</b>';
const text = csvOf(
  {
    ...columns,
    'bell\u0007\u202e': levelOf(0),
    more: (row) => levelOf(12)(Math.floor(row / 12)),
    [TARGET]: (row) => quoted(TEXTS[+(next() < 0.2 + (row % 12) / 20)]),
  },
  720,
);
const hostile = subjectOf(
  trainOn(text, {
    target: TARGET,
    features: [...TEXTS.map((name) => name.replace('\n', ' ')), 'bell\u0007\u202e', 'more'],
    mergeSpellings: false,
  }),
);
const plain = onData();

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"' };
const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const textOf = (markup) =>
  oneLine(
    markup
      .replace(/<w:br\/>/g, ' ')
      .replace(/<[^>]*>/g, '')
      .replace(/&(#?)(\w+);/g, (_, number, name) => (number ? String.fromCharCode(name) : ENTITIES[name])),
  );
const tagsOf = (markup) => new Set([...markup.matchAll(/<([\w:]+)/g)].map(([, tag]) => tag));
const attributesOf = (markup) =>
  new Set(
    [...markup.matchAll(/<[^>]*>/g)].flatMap(([tag]) => tag.replace(/"[^"]*"/g, '').match(/[\w:-]+(?==)/g) ?? []),
  );

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.validateLink = () => true;
const wordParts = (subject) =>
  Object.entries(unzipSync(writeReport('word', subject))).map(([name, bytes]) => [name, strFromU8(bytes)]);

/** For each kind, its markup and the pattern of a cell. */
const KINDS = {
  html: [(subject) => writeReport('html', subject), /<t[dh][ >][^]*?<\/t[dh]>/g],
  word: [(subject) => new Map(wordParts(subject)).get('word/document.xml'), /<w:tc>[^]*?<\/w:tc>/g],
  markdown: [(subject) => markdown.render(writeReport('markdown', subject)), /<t[dh][ >][^]*?<\/t[dh]>/g],
};

describe.each(Object.entries(KINDS))('%s', (_, [markupOf, cell]) => {
  const [ours, theirs] = [plain, hostile].map(markupOf);

  test('has every cell and every caption of the content', () => {
    const cells = new Set(ours.match(cell).map(textOf));
    const blocks = contentOf(plain);
    const figures = blocks.flatMap(({ rows = [] }) => rows.flatMap((row) => row.cells.slice(1)));
    expect(figures.filter((figure) => !cells.has(figure))).toEqual([]);
    for (const { number, title } of blocks.filter(({ title }) => title))
      expect(textOf(ours)).toContain(`${number}. ${title}`);
    expect(ours.match(/<svg |<wpg:wgp>|<img src="data:image\/svg/g)).toHaveLength(4);
  });

  test('keeps hostile names and levels as text', () => {
    for (const namesOf of [tagsOf, attributesOf])
      expect([...namesOf(ours)]).toEqual(expect.arrayContaining([...namesOf(theirs)]));
    const cells = new Set(theirs.match(cell).map(textOf));
    expect(TEXTS.map(oneLine).filter((name) => !cells.has(name))).toEqual([]);
    expect(cells).toContain('bell\ufffd\ufffd');
    expect(theirs).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
  });
});

test('long figures wrap, and leave the names their room', () => {
  const long = '10,000,000.0000 (9,999,999.9651 to 10,000,000.0301)';
  const rows = [{ cells: ['a name that is long enough to wrap', long, long, '0.05'] }];
  const [name, first, second, p] = columnWidths({ header: ['Column', 'a', 'b', 'p'], words: 1, rows });
  expect(name).toBeCloseTo(110);
  expect([first, p > 30, name + first + second + p]).toEqual([second, true, expect.closeTo(624)]);
});

test('the page loads nothing, and may run nothing', () => {
  const page = writeReport('html', plain);
  expect(page).toContain(`content="default-src 'none'; style-src 'unsafe-inline'"`);
  expect(page).not.toMatch(/src=|href=|url\(|@import|<script/);
});

test('every part of the Word file has its tags closed in order, and no shape is of a negative size', () => {
  for (const [name, xml] of wordParts(hostile)) {
    const open = [];
    for (const [, end, tag, empty] of xml.matchAll(/<(\/?)([\w:]+)[^>]*?(\/?)>/g)) {
      if (end && open.pop() !== tag) throw new Error(`${name} closes ${tag} out of order.`);
      if (!end && !empty) open.push(tag);
    }
    expect(open, name).toEqual([]);
    expect(xml, name).not.toMatch(/ c[xy]="-|NaN|Infinity/);
  }
});
