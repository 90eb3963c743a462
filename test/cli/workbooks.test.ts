// fixtures/workbooks/make.py says what each workbook holds.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { listSheets, readSheet } from '../../src/engine/workbook/workbook';
import { cli, cliJson, scratch } from '../support/cli';

const file = scratch();
const fixture = (name) => `test/fixtures/workbooks/${name}`;
const sourceOf = (name) => ({ name, path: fixture(name) });
const study = fixture('study.xlsx');

test.each([
  [
    'cells.xlsx',
    'Cells',
    'day,moment,time,duration,share,price,code,sum,joined,error,two lines\n' +
      '2023-03-26,2023-03-26 01:30:15,01:30:15,30:05:00,7.25%,1234.567,00501,0.3,"a,b",#N/A,"say ""流失"""\n',
  ],
  ['cells.xlsx', 'years', '\n\nshop,Sales 2023,Sales 2024\na,1,2\na,3,4\n\nb,5,6\n'],
  ['cells.xlsx', 'One group', '\nkind,Size width,Size height\na,1,2\nb,3,4\n'],
  ['cells.xlsx', 'One row', 'Name,Name,age\nAnn,Lee,30\nBo,Kim,40\n'],
  ['uncomputed.xlsx', 'Sheet', 'day,twice\n2023-03-26,=2*3\n'],
])('%s [%s] as text', async (name, sheet, text) => {
  expect(new TextDecoder().decode(await readSheet(resolve('dist'), sourceOf(name), sheet))).toBe(text);
});

test('hidden and empty sheets are not offered, and notes come last', async () => {
  const sheets = await listSheets(resolve('dist'), sourceOf('study.xlsx'));
  expect(sheets.map(({ name }) => name)).toEqual(['Visits', 'Later visits', 'Notes']);
});

test('reading can be cancelled', async () => {
  await expect(
    readSheet(resolve('dist'), sourceOf('study.xlsx'), 'Visits', AbortSignal.timeout(1)),
  ).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('a sheet trains as its plain CSV does, and is checked, scored and judged', () => {
  const model = file('study.logit.json');
  const { stdout, stderr } = cli(['train', study, '--target', 'relapsed', '--out', model, '--json']);
  expect(stderr).toContain('Reading the sheet Visits.');
  const { terms, rowsUsed } = JSON.parse(stdout);
  expect(rowsUsed).toBe(120);
  expect(terms.map(({ name, estimate }) => [name, estimate])).toEqual(
    cliJson(['train', fixture('study.csv'), '--target', 'relapsed']).terms.map(({ name, estimate }) => [
      name,
      expect.closeTo(estimate, 7),
    ]),
  );
  expect(cli(['check', '-', '--sheet', 'Visits'], readFileSync(study)).stdout).toContain('date at stdin [Visits]:3');
  const later = [model, study, '--sheet', 'Later visits'];
  expect(cli(['predict', ...later, '--keep', 'seen']).stdout).toMatch(
    /^\uFEFFseen,probability,predicted,note\n2024-01-05,0\./,
  );
  expect(cliJson(['test', ...later])).toMatchObject({ rows: 30, rowsScored: 30 });
});

const bytes = readFileSync(study);
const SHEET = 'xl/worksheets/sheet2.xml';
const withSheet = (content) => zipSync({ ...unzipSync(bytes), [SHEET]: content }, { level: 1 });

/** The size of a part is 22 bytes before its name in the archive's list of parts. */
function withListedSize(size) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(size, copy.lastIndexOf(SHEET) - 22);
  return copy;
}

test.each([
  ['is encrypted', readFileSync(fixture('encrypted.xlsx'))],
  ['old format', readFileSync(fixture('old.xls'))],
  ['is damaged', bytes.subarray(0, 9000)],
  ['is damaged', withSheet(Buffer.from('<worksheet><sheetData><row><c r="A1'))],
  ['is damaged', withListedSize(100)],
  ['is damaged', withListedSize(0)],
  ['and the limit is', withSheet(Buffer.alloc(LIMITS.workbookBytes))],
  ['not an .xlsx workbook', zipSync({ 'a.csv': Buffer.from('a,b') })],
  ['is not a workbook', 'a,b\n1,2\n'],
])('refusal %#: %s', (words, content) => {
  const { status, stderr } = cli(['check', file('book.xlsx', content), '--sheet', 'Visits']);
  expect(stderr).toContain(words);
  expect(status).toBe(2);
});

test.each([
  ['Visit', 'It has Notes, Visits, Later visits, Empty and Hidden'],
  ['Empty', 'is empty'],
])('the sheet %s is refused', (sheet, words) => {
  expect(cli(['check', study, '--sheet', sheet])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
