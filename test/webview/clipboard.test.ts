import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { clipboardOf } from '../../webview/controls/clipboard';

/** As a spreadsheet reads them. */
const pasted = (grid) => Papa.parse(clipboardOf(grid)['text/plain'], { delimiter: '\t', skipEmptyLines: true }).data;

test('a table pastes with its rows and columns, whatever its cells hold', () => {
  const grid = [
    ['Term', 'Estimate'],
    ['two\nlines\tand a tab', '-1.5'],
    ['"quoted" <b>&', '+2e-3'],
  ];
  expect(pasted(grid)).toEqual([grid[0], ['two lines and a tab', '-1.5'], grid[2]]);
  expect(clipboardOf(grid)['text/html']).toContain(
    '<tr><td>&#34;quoted&#34; &#60;b&#62;&#38;</td><td>+2e-3</td></tr></tbody></table>',
  );
});

test.each([
  '=1+1',
  ' =1+1',
  '\t@SUM(A1)',
  '+A1',
  '-2+3+cmd|x',
  '\0=1',
  '"=1+1"',
  'a\t=1',
  'a\n=1',
  '-1-(2)',
  '-0.5 to -0.3',
])('%j is no formula', (cell) => {
  const cells = [...pasted([['name'], [cell]]).flat(), clipboardOf([['name'], [cell]])['text/html'].split('<td>')[1]];
  expect(cells).toHaveLength(3);
  expect(cells.filter((text) => /^\s*[=@+-]/.test(text))).toEqual([]);
});

test('a negative interval still reads as one', () => {
  expect(pasted([['-0.5 to -0.3']])).toEqual([['−0.5 to −0.3']]);
});
