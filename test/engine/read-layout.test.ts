import { describe, expect, test } from 'vitest';
import { cellsOf, readingOf, tableOf } from '../support/table';

const LINES = ['dose,arm,cured', '1.5,a,yes', '2,b,no', '3.25,a,no', '4,b,yes', '5.5,a,yes', '6,b,no'];
const [HEADER, ...ROWS] = LINES;
const text = (lines) => `${lines.join('\n')}\n`;
const CLEAN = text(LINES);
const clean = [...cellsOf(tableOf(CLEAN))];
const codesOf = (table) => table.findings.map(({ code }) => code);

test('a clean file', () => {
  const table = tableOf(CLEAN);
  expect(clean).toEqual([
    ['dose', [1.5, 2, 3.25, 4, 5.5, 6]],
    ['arm', ['a', 'b', 'a', 'b', 'a', 'b']],
    ['cured', ['yes', 'no', 'no', 'yes', 'yes', 'no']],
  ]);
  expect([...table.lines]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(table.format).toEqual({ encoding: 'utf-8', separator: ',', decimal: '.', header: true });
  expect(table.findings).toEqual([]);
});

describe('gives the same table as a clean file', () => {
  const semicolons = CLEAN.replaceAll(',', ';').replaceAll('.', ',');
  const quoted = CLEAN.replaceAll(/[^,\n]+/g, '"$&"');
  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['CR CR LF', CLEAN.replaceAll('\n', '\r\r\n')],
    ['mixed line ends', LINES.map((line, i) => line + ['\n', '\r\n', '\r'][i % 3]).join('')],
    ['no final line end', CLEAN.trim()],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['bars', CLEAN.replaceAll(',', '|')],
    ['semicolons and decimal commas', semicolons],
    ['semicolons and decimal points', CLEAN.replaceAll(',', ';')],
    ['tabs and decimal commas', semicolons.replaceAll(';', '\t')],
    ['quoted decimal commas', quoted.replaceAll('.', ',')],
    ['a sep= line', `sep=;\n${semicolons}`],
    ['a byte-order mark before a quote', `\uFEFF${quoted}`],
    ['blank rows', `\n\n${LINES.join('\n\n')}\n  \n\n`],
    ['comma-only rows', text([',,', HEADER, ',,', ...ROWS, ',,', ',,,,', '"","",""'])],
    ['many blank rows first', '\n'.repeat(1000) + CLEAN],
    ['many comma-only rows first', ',,\n'.repeat(1000) + CLEAN],
    ['padding columns', text(LINES.map((line) => `,${line},,,`))],
    ['a padding column in the middle', text(LINES.map((line) => line.replace(',', ',,')))],
    ['a comma after the header', text([`${HEADER},`, ...ROWS])],
    ['a comma after each row', text([HEADER, ...ROWS.map((row) => `${row},`)])],
    ['commas after each row', text([HEADER, ...ROWS.map((row) => `${row},,,`)])],
    ['commas after some rows', text(LINES.map((line, i) => (i % 3 === 2 ? `${line},,` : line)))],
    ['NUL after cells', text([HEADER, ...ROWS.map((row) => row.replaceAll(',', '\0,'))])],
    ['spaces around cells', CLEAN.replaceAll(',', ' ,  ')],
    ['spaces around quoted cells', quoted.replaceAll(',', ' , ').replaceAll('\n', ' \n')],
  ])('%s', (_, content) => {
    const table = tableOf(content);
    expect([...cellsOf(table)]).toEqual(clean);
    expect(table.findings).toEqual([]);
  });

  test.each([
    ['a title', `Trial results\n${CLEAN}`],
    ['a title with a comma', `Trial results, spring\n${CLEAN}`],
    ['a title as wide as the header, then a blank line', `Trial, spring, final\n\n${CLEAN}`],
    ['a title that its commas make as wide as the header', `Trial, spring, final\n${CLEAN}`],
    ['padded titles', `Trial results,,\nExported,2024-01-31,\n,,\n${CLEAN}`],
    ['a title with a number', `Year,2024\n${CLEAN}`],
    ['a title with an unclosed quote', `"Trial results\n${CLEAN}`],
    ['a title with commas over semicolons', `Trial, spring, 2024\n${semicolons}`],
    ['comments', `# made by hand, twice, slowly\n# a, b, c, d, e, f\n${CLEAN}`],
    ['more comments than rows', `${'# one, two\n'.repeat(500)}${CLEAN}`],
    ['more title lines than rows', `${'Some notes\n'.repeat(30)}${CLEAN}`],
    ['a repeated header', text([HEADER, ...ROWS.slice(0, 3), HEADER, ...ROWS.slice(3)])],
  ])('%s, and says so', (_, content) => {
    const table = tableOf(content);
    expect([...cellsOf(table)]).toEqual(clean);
    expect(codesOf(table)).toEqual(['skipped-lines']);
  });

  test('a header written as a comment', () => expect([...cellsOf(tableOf(`# ${CLEAN}`))]).toEqual(clean));
});

describe('the header', () => {
  const namesOf = (content, options = {}) => tableOf(content, options).columns.map(({ name }) => name);

  test('one field short has row names before it', () => {
    const table = tableOf(text([HEADER, ...ROWS.map((row, i) => `"r${i}",${row}`)]));
    expect([...cellsOf(table)].slice(1)).toEqual(clean);
    expect(table.columns.map(({ unnamed, field, headerField }) => [unnamed, field, headerField]).slice(0, 2)).toEqual([
      [true, 0, null],
      [false, 1, 0],
    ]);
  });

  test('one field short above no row names lacks its last name', () => {
    const table = tableOf(`arm,dose\n${'a,1,0\nb,2,1\n'.repeat(10)}`);
    expect([...cellsOf(table).keys()]).toEqual(['arm', 'dose', 'column3']);
    expect(table.findings).toMatchObject([{ code: 'renamed-column', severity: 'warning' }]);
  });

  test('one name long leaves that column empty', () => {
    expect([...cellsOf(tableOf(text([`${HEADER},notes`, ...ROWS])))]).toEqual([
      ...clean,
      ['notes', ROWS.map(() => null)],
    ]);
  });

  test.each([
    ['numbers and labels', text(ROWS), 6],
    ['a title above them', text(['Trial', ...ROWS]), 6],
    ['numbers alone', '1,2,0\n3,4,1\n5,6,0\n', 3],
    ['labels alone', text(['a,x,yes', 'b,y,no', 'a,y,no', 'b,x,yes', 'a,x,no', 'b,y,yes']), 6],
    ['a missing cell in the first row', text(['?,a,yes', ...ROWS]), 7],
    ['a seldom label in the first row', `1,2,c\n${'1,2,a\n3,4,b\n'.repeat(100)}5,6,c\n`, 202],
    ['a rare label in the first row', text(['1,c,yes', ...ROWS]), 7],
  ])('is absent from %s', (_, content, rows) => {
    const table = tableOf(content);
    expect(table.columns.map(({ name }) => name)).toEqual(['column1', 'column2', 'column3']);
    expect(table.rows).toBe(rows);
    expect(table.findings.at(-1).fixes[0].change).toEqual({ kind: 'set', options: { header: true } });
  });

  test('may hold numbers', () => {
    expect(namesOf(text(['2024,arm,cured', ...ROWS]))).toEqual(['2024', 'arm', 'cured']);
    expect(namesOf('2019,2020,y\n1,2,0\n3,4,1\n')).toEqual(['2019', '2020', 'y']);
    expect(namesOf('0,1,2,3\n1.5,2,7,0\n3,4,8,1\n')).toEqual(['0', '1', '2', '3']);
  });

  test('may be above a blank line and a row with a stray word', () => {
    expect(namesOf(text([HEADER, '', 'none,a,yes', ...ROWS]))).toEqual(['dose', 'arm', 'cured']);
  });

  test('may be above labels alone', () => expect(namesOf('p,q\na,x\nb,y\na,y\nb,x\n')).toEqual(['p', 'q']));

  test('may start with # or a blank', () => {
    expect(namesOf(text(['#,arm,cured', ...ROWS]))).toEqual(['#', 'arm', 'cured']);
    expect(namesOf(',y\n0,a\n1,b\n')).toEqual(['column1', 'y']);
  });

  test('may be named or denied', () => {
    expect(namesOf(text(ROWS), { header: true })).toEqual(['1.5', 'a', 'yes']);
    expect(tableOf(CLEAN, { header: false }).rows).toBe(7);
  });

  test('has distinct names', () => {
    const table = tableOf('a,a,a_2,,column4,__proto__,"two\nlines"\n1,2,3,4,5,6,7\n');
    expect([...cellsOf(table).keys()]).toEqual(['a', 'a_3', 'a_2', 'column4_2', 'column4', '__proto__', 'two lines']);
    expect(table.findings).toMatchObject([
      { code: 'renamed-column', columns: ['a_3'], places: [{ line: 0, field: 1 }] },
    ]);
    expect([...table.lines]).toEqual([2]);
  });
});

describe('the separator', () => {
  test.each([
    ['a bar in every row', 'n,tags,y\n1,a|b,0\n2,c|d,1\n3,a|d,0\n', ','],
    ['a semicolon in every row', 'n,tags\n1,a;b\n2,c;d\n3,a;d\n', ','],
    ['a comma in every line', 'name, given;n\nLee, Al;1\nKim, Jo;2\n', ';'],
    ['decimal commas in every row', 'a;b\n1,5;2,5\n3,5;4,5\n', ';'],
    ['one column of decimal commas', 'a\n1,5\n2,5\n', ';'],
  ])('is not misled by %s', (_, content, separator) => expect(tableOf(content).format.separator).toBe(separator));

  test('is found where each row has hundreds of lines', () => {
    const letter = `"${'Dear all, as agreed, and again\n'.repeat(200)}"`;
    const table = tableOf(`letter;n\n${`${letter};1\n`.repeat(5)}`);
    expect([table.format.separator, cellsOf(table).get('n'), table.findings]).toEqual([';', [1, 1, 1, 1, 1], []]);
  });

  test('may be named', () => expect(tableOf('a,b|c\nx,y|z\n', { separator: '|' }).columns[0].name).toBe('a,b'));
});

describe('a bad row', () => {
  const withRow = (row) =>
    tableOf(text([HEADER, ...ROWS.slice(0, 2), row, ...ROWS.slice(2).map((line) => line.replace('a', '"a"'))]));

  test.each(['7,a', '7,a,b,yes', '7,a,b,x,', '7,"a,yes', '"7,a,yes', '7,a,"yes'])(
    '%s is left out and marked',
    (row) => {
      const table = withRow(row);
      expect([...cellsOf(table)]).toEqual(clean);
      expect(table.findings).toMatchObject([{ code: 'ragged-row', places: [{ line: 3, field: null }] }]);
      expect(table.findings[0].message).toContain('line 4');
    },
  );

  test('an unclosed quote that nothing follows takes no other row', () => {
    expect([...cellsOf(tableOf(text([HEADER, '7,"a,yes', ...ROWS])))]).toEqual(clean);
  });

  test.each([
    ['7,5",yes', '5"'],
    ['7,"Big" Joe,yes', '"Big" Joe'],
    ['7,"say "hi" now",yes', 'say "hi" now'],
    ['7,"a, ""b""\r\nc",yes', 'a, "b"\nc'],
  ])('%s is a row', (row, cell) => {
    const table = withRow(row);
    expect(cellsOf(table).get('arm')).toEqual(['a', 'b', cell, 'a', 'b', 'a', 'b']);
    expect(table.findings).toEqual([]);
  });

  test('two stray quotes that take in rows are pointed out', () => {
    const table = tableOf(text([HEADER, ...ROWS, '7,",yes', '8,b,no', '9,",no']));
    expect(table.findings).toMatchObject([{ code: 'ragged-row', places: [{ line: 7 }] }]);
  });

  test('is counted beyond those that are marked', () => {
    const [finding] = tableOf(HEADER + `\n${ROWS.join('\n')}\n1,2`.repeat(150)).findings;
    expect(finding.message).toContain('150 rows');
    expect(finding.places).toHaveLength(100);
  });
});

describe("the target's name shows which line is the header", () => {
  const namesOf = (content, options) => [...cellsOf(tableOf(content, options)).keys()];
  const labels = Array.from({ length: 40 }, (_, i) => `${'xo'[i % 2]},${'xo'[(i >> 1) % 2]},${i % 3 ? 'won' : 'lost'}`);

  test.each([
    ['a title as wide as the header', 'Trial,spring,final\n'],
    ['many settings', Array.from({ length: 20 }, (_, i) => `key${i},value${i},\n`).join('')],
  ])('below %s', (_, above) => {
    const table = CLEAN + text(ROWS).repeat(5);
    expect(cellsOf(tableOf(above + table, { target: 'cured' }))).toEqual(cellsOf(tableOf(table)));
  });

  test('where the other names are labels too', () => {
    expect(namesOf(text(['x,o,result', ...labels]), { target: 'result' })).toEqual(['x', 'o', 'result']);
  });

  test('but a row that holds it stays a row', () => {
    expect(namesOf(text(labels), { target: 'lost' })).toEqual(['column1', 'column2', 'column3']);
    expect(namesOf(text(ROWS), { target: '1.5' })).toEqual(['column1', 'column2', 'column3']);
    expect([...cellsOf(tableOf(CLEAN, { target: 'yes' }))]).toEqual(clean);
  });
});

test('a single row of labels has no header for a model that was trained without one', () => {
  const inputs = ['column1', 'column2'].map((name) => ({ kind: 'category', name, levels: [], numeric: false }));
  expect([...cellsOf(readingOf('old,west\n', {}, { inputs }).table).values()]).toEqual([['old'], ['west']]);
});
