import { expect, test } from 'vitest';
import { readingOf, tableOf } from '../support/table';

const ROWS = '3,b,1\n4,a,0\n'.repeat(30);
const prose = (characters) => `${'word '.repeat(19)}word\n`.repeat(characters / 100);
const names = Array.from({ length: 2000 }, (_, i) => `x${i}`).join();

test('blank lines do not count towards the limit on cells', () => {
  const row = (value) => `${Array(2000).fill(value).join()}\n`;
  const table = tableOf(`${names}\n${row(1)}${'\n ,\n"",""\n'.repeat(200_000)}${row(2)}`);
  expect([...table.lines, ...table.columns[1999].values]).toEqual([1, 600_002, 1, 2]);
});

test('other lines do', () => {
  const rows = `${Array(2000).fill(1).join()}\n`.repeat(300);
  expect(() => tableOf(`${names}\n${rows}${'1\n'.repeat(600_000)}`)).toThrow('600,300 lines of 2,000 columns');
});

test.each([false, true])('a long quoted cell among the first rows is one cell (preview: %s)', (firstPieceOnly) => {
  const { table } = readingOf(`x,memo,y\n1,a,0\n2,"${prose(3e6)}",1\n${ROWS}`, { target: 'y' }, { firstPieceOnly });
  expect([table.rows, table.columns.length, table.findings]).toEqual([62, 3, []]);
});

test.each([
  [2, ''],
  [602, ROWS.repeat(10)],
])('a quoted cell past the limit on line %i is refused as that', (line, before) => {
  const text = `x,memo,y\n${before}2,"${prose(9e6)}a ""word""\n${prose(9e6)}",1\n${ROWS}`;
  expect(() => tableOf(text, { target: 'y' })).toThrow(`quoted cell that starts on line ${line} is longer`);
});

test('one stray quote in a file as long spoils only its line', () => {
  const table = tableOf(`x,memo,y\n2,"a,1\n${`3,${'word'.repeat(24)},1\n`.repeat(200_000)}4,"b",0\n`);
  expect([table.rows, table.findings[0].places]).toMatchObject([200_001, [{ line: 1 }]]);
});
