import { createHash } from 'node:crypto';
import { truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { parseOptions } from '../../src/core/options/parse';
import { Refusal } from '../../src/core/results/finding';
import { locate } from '../../src/engine/reading/locate';
import { readTable } from '../../src/engine/reading/read-table';
import { scratch } from '../support/cli';
import { onPosix } from '../support/platform';
import { cellsOf, readingOf, sourceOf, tableOf } from '../support/table';
import { team } from '../support/team';

const file = scratch();
const readPath = (path, request = {}) => readTable(team, { name: 'data.csv', path }, parseOptions({}), request);
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function refusalOf(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('It was not refused');
}

describe('encodings', () => {
  const text = 'n,名\r\n1,上ਊ\r\n2,😀\r\n';
  test.each([
    ['utf-8', bytes(`\uFEFF${text}`)],
    ['utf-16le', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['utf-16be', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('the byte-order mark of %s wins', (encoding, content) => {
    const { table } = readingOf(content, { encoding: 'gbk' }, { pieceBytes: 6 });
    expect(table.format.encoding).toBe(encoding);
    expect(cellsOf(table).get('名')).toEqual(['上ਊ', '😀']);
  });

  test.each([
    ['latin1', [0x80, 0xe9], '€é'],
    ['gbk', [0xca, 0xc7], '是'],
    ['shift_jis', [0x83, 0x7c], 'ポ'],
  ])('%s is read when it is named', (encoding, cell, expected) => {
    expect(cellsOf(tableOf(bytes('n|x\n1|', cell, '\n'), { encoding })).get('x')).toEqual([expected]);
  });

  test.each([
    [bytes('n,x\n', '1,a\n'.repeat(500), '2,', [0xe9], '\n'), {}, /Line 502 .* encoding/],
    [bytes('n,x\n1,', [0xe4, 0xb8]), {}, /Line 2 .* encoding/],
    [Buffer.from('n,x\n1,a\n', 'utf16le'), {}, /encoding/],
    ['n,x\n1,a\n', { encoding: 'klingon' }, /"klingon" is not a known encoding/],
  ])('what does not decode is refused, with a choice of encodings', (content, options, message) => {
    const refusal = refusalOf(() => readingOf(content, options, { pieceBytes: 64 }));
    expect(refusal.message).toMatch(message);
    expect(refusal.fixes).toMatchObject([{ action: 'chooseEncoding' }]);
  });
});

describe('refusals name their cause', () => {
  test.each([
    ['', {}, 'is empty'],
    ['\uFEFF \n,,\n', {}, 'is empty'],
    ['a,b\n', {}, 'no rows'],
    [bytes('PK', [3, 4, 20, 0]), {}, 'Excel workbook'],
    [bytes([0x89], 'PNG\r\n', [0x1a, 0x0a, 0, 0]), {}, 'binary'],
    ['x:y\n1:0\n2:1\n', { target: 'y' }, 'comma, semicolon, tab, bar or spaces'],
    ['age,y\n1,0\n', { categorical: ['agee'] }, '"agee"'],
    ['age,y\n1,0\n', { numeric: ['size'] }, '"size"'],
    [`${'a,'.repeat(LIMITS.columns)}a\n`, {}, 'limit is 50,000'],
  ])('%#', (content, options, cause) => expect(refusalOf(() => tableOf(content, options)).message).toContain(cause));

  test('a missing file and a folder', () => {
    expect(refusalOf(() => readPath(file('none.csv'))).message).toContain('no such file');
    expect(refusalOf(() => readPath(file(''))).message).toContain('folder');
  });

  onPosix('a file past the limit', 'a sparse file, which takes no 8 GiB of the disk', () => {
    test('is not read', () => {
      const path = file('sparse.csv');
      writeFileSync(path, '');
      truncateSync(path, LIMITS.bytes + 1);
      expect(refusalOf(() => readPath(path)).message).toContain('limit');
    });
  });
});

describe('a reading is kept', () => {
  const source = sourceOf(`rank,area,kids\n${'1,EU,0\n2,NA,1\n'.repeat(20)}3,AS,3+\n`);
  const idle = { ...team, map: () => expect.unreachable('The file was parsed again') };
  const previous = readTable(team, source, parseOptions({}));
  const again = (crew, options, from = previous) => readTable(crew, source, parseOptions(options), { previous: from });

  test('when nothing that affects it changes', () => expect(again(idle, { penalty: 'l2' })).toBe(previous));

  test('when the target changes, or numbers become levels, and back', () => {
    const changed = again(idle, { target: 'area', categorical: ['rank'] });
    expect(changed.table.columns.map(({ levels }) => levels)).toEqual([['1', '2', '3'], ['AS', 'EU'], undefined]);
    expect(again(idle, {}, changed).table).toEqual(tableOf(source.bytes));
  });

  test('but not when a column needs the words that it dropped', () => {
    expect(again(team, { categorical: ['kids'] }).table.columns[2].levels).toEqual(['0', '1', '3+']);
  });

  test('but not when the file changes', () => {
    const path = file('changing.csv');
    writeFileSync(path, 'a,b\n1,2\n');
    const before = readPath(path);
    expect(readPath(path, { previous: before })).toBe(before);
    writeFileSync(path, 'a,b\n1,2\n3,4\n');
    const after = readPath(path, { previous: before });
    expect(after.table.rows).toBe(2);
    expect(after.hash).not.toBe(before.hash);
  });

  test('but the first piece never stands for the whole', () => {
    const large = sourceOf(`a,b\n${'1234567890,1234567890\n'.repeat(200_000)}`);
    const first = readTable(team, large, parseOptions({}), { firstPieceOnly: true });
    expect(first.table.rows).toBeLessThan(100_000);
    expect(readTable(team, large, parseOptions({}), { previous: first }).table.rows).toBe(200_000);
  });
});

test("the hash is SHA-256 of the blocks' own", () => {
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  expect(readingOf('a,b\n1,2\n').hash).toBe(sha256(sha256('a,b\n1,2\n')));
});

test('thousands of columns share a buffer', () => {
  const row = (cell) => `${Array.from({ length: 5000 }, (_, i) => cell(i)).join(',')}\n`;
  const table = tableOf(row((i) => `g${i}`) + row((i) => i / 4).repeat(3));
  expect(new Set(table.columns.map(({ values }) => values.buffer)).size).toBe(1);
  expect(cellsOf(table).get('g4999')).toEqual([1249.75, 1249.75, 1249.75]);
});

// With an odd length of line, a break falls on each side of some power of two, and across it.
describe.each(['utf8', 'utf16le'])('a long file in %s', (encoding) => {
  test.each(['1,230\r\n', '1,2300\r', '1,2300\n'])('has every line %j counted once', (line) => {
    const reading = readingOf(Buffer.from(`\uFEFFa,b\n${line.repeat(100_000)}`, encoding));
    expect(reading.file.lines.at(-1)).toBe(100_001);
    expect(reading.table.lines).toEqual(Int32Array.from({ length: 100_000 }, (_, row) => row + 1));
  });
});

describe.each(['\n', '\r\n', '\r'])('locate, with %j', (newline) => {
  const text = '\uFEFFname, "a,b" ,n\n😀名,"two\nlines, ""quoted""",7\n\nx,,8\ny,"open,9\n'.replaceAll('\n', newline);
  test.each([4, 1024])('in pieces of %d bytes', (pieceBytes) => {
    const places = [
      [4, 1],
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
      [1, 2],
      [1, null],
      [4, 9],
      [5, null],
    ];
    const ranges = locate(
      readingOf(text, {}, { pieceBytes }),
      places.map(([line, field]) => ({ line, field })),
    );
    expect(ranges.map((range) => Object.values(range))).toEqual([
      [4, 2, 4, 2],
      [0, 0, 0, 4],
      [0, 6, 0, 11],
      [1, 0, 1, 3],
      [1, 4, 2, 18],
      [2, 19, 2, 20],
      [1, 0, 2, 20],
      [4, 0, 4, 4],
      [5, 0, 5, 9],
    ]);
  });
});
