// Files whose lines are not one header above rows: those of survey tools, spreadsheets and textbooks.
import { describe, expect, test } from 'vitest';
import { locate } from '../../src/engine/reading/locate';
import { cellsOf, readingOf, tableOf } from '../support/table';

const ROWS = Array.from({ length: 24 }, (_, i) => [
  101 + i,
  20 + ((7 * i) % 31),
  (i % 5) + 0.25,
  ['low', 'high', 'mid'][i % 3],
  i % 2,
]);
const NAMES = ['id', 'age', 'dose', 'band', 'cured'];
const HEADER = NAMES.join();
const linesOf = (rows, separator = ',') => rows.map((cells) => `${cells.join(separator)}\n`).join('');
const BODY = linesOf(ROWS);
const COLUMNS = NAMES.map((_, field) => ROWS.map((cells) => cells[field]));

function expectRead(table, names = NAMES) {
  expect([...cellsOf(table)]).toEqual(names.map((name, field) => [name, COLUMNS[field]]));
}

function textAt(content, line, field) {
  const [{ startCharacter, endCharacter }] = locate(readingOf(content), [{ line, field }]);
  return content.split('\n')[line].slice(startCharacter, endCharacter);
}

describe('a header of several rows', () => {
  const ids = NAMES.map((name) => `"{""ImportId"":""${name}""}"`);
  test.each([
    [`${HEADER}\n,Open-Ended Response,Open-Ended Response,Response,Response`, NAMES],
    [`${HEADER}\nYour number,How old are you?,How much?,Which band?,Did it help?\n${ids.join()}`, NAMES],
    [`${HEADER}\nYour number,How old are you?,How much?,Which band?,Did it help?`, NAMES],
    [`${HEADER}\n,years,mg,,`, NAMES],
    [`${HEADER}\n,,(mg),,`, NAMES],
    [`A trial\n${HEADER}\n,years,mg,,`, NAMES],
    [`${HEADER}\n---,---,---,---,---`, NAMES],
    ['id,About you,,,cured\n,age,dose,band,Response', NAMES],
    ['id,About you,,,cured\n,age,dose,band,', NAMES],
    ['id,Before,,After,\n,score,dose,score,cured', ['id', 'Before - score', 'dose', 'After - score', 'cured']],
    ['Patient,,Treatment,,Outcome\nid,age,dose,band,cured', NAMES],
  ])('holds no row: %j', (header, names) => {
    for (const options of [{}, { target: 'cured' }]) {
      const table = tableOf(`${header}\n${BODY}`, options);
      expectRead(table, names);
      expect(new Set(table.findings.map(({ code }) => code))).toEqual(new Set(['skipped-lines']));
    }
  });

  test('names the boxes of a question, whose cells repeat those names', () => {
    const rows = ROWS.map(([id], i) => [id, i % 2 ? 'Radio' : '', i % 3 ? 'TV' : '', i % 5 ? 'Yes' : 'No']);
    const table = tableOf(`ID,Where did you hear of us?,,Would you buy?\n,Radio,TV,Response\n${linesOf(rows)}`);
    expect(table.columns.map(({ name, levels }) => [name, levels?.join()])).toEqual([
      ['ID', undefined],
      ['Radio', '(blank),Radio'],
      ['TV', '(blank),TV'],
      ['Would you buy?', 'No,Yes'],
    ]);
  });

  test('may be two questions above labels', () => {
    expect(
      tableOf(
        `Q1,Q2\nWhich band?,Did it help?\n${linesOf(ROWS.map(([, , , band], i) => [band, i % 2 ? 'yes' : 'no']))}`,
      ).rows,
    ).toBe(24);
  });

  test('is not made of an odd first row, nor against the option', () => {
    expect(tableOf(`${HEADER}\n,unknown,unknown,,\n${BODY}`).rows).toBe(25);
    expect(tableOf(`${HEADER}\n100,old,much,rare,1\n${BODY}`).rows).toBe(25);
    expect(tableOf(`${HEADER}\n,years,mg,,\n${BODY}`, { allRows: true }).rows).toBe(25);
  });
});

const sum = (field) => COLUMNS[field].reduce((total, value) => total + value);

describe('the first rows', () => {
  const totals = `Total,${sum(1)},${sum(2)},,12\n`;
  test.each([
    [totals, '', [1]],
    [`,${sum(1)},${sum(2)},,12\n\n`, '', [1]],
    [`"Grand\nTotal",${sum(1)},,,12\nMean,${(sum(1) / 24).toFixed(1)},,,0.5\n`, '', [1, 3]],
    [totals, totals, [1, 26]],
  ])('are left out if they sum up the others: %j, ending %j', (start, ending, lines) => {
    const content = `${HEADER}\n${start}${BODY}${ending}`;
    const table = readingOf(content, {}, { pieceBytes: 64 }).table;
    expectRead(table);
    expect(table.findings).toMatchObject([{ code: 'skipped-lines', places: lines.map((line) => ({ line })) }]);
    expect(tableOf(content, { allRows: true }).rows).toBe(24 + lines.length);
  });

  test.each([['100,48,4.25,Total,1'], [`100,${sum(1)},1.25,low,0`], [`Total,${sum(1) + 9},${sum(2) + 9},,1`]])(
    'stay otherwise: %s',
    (start) => expect(tableOf(`${HEADER}\n${start}\n${BODY}`).rows).toBe(25),
  );

  test('do not hide a ragged row under the totals', () => {
    const { findings } = tableOf(`${HEADER}\n${totals}100,20\n${BODY}`);
    expect(findings).toMatchObject([{ code: 'skipped-lines' }, { code: 'ragged-row', places: [{ line: 2 }] }]);
  });
});

describe('the last rows', () => {
  test.each([
    [`Total,${sum(1)},${sum(2)},,12`],
    [`,${sum(1)},${sum(2)},,12`],
    [',,,Grand Total,12'],
    [',,,,12'],
    [`\nSumme,${sum(1)},,,12\nMittelwert,${(sum(1) / 24).toFixed(1)},,,0.5\nSource: a survey`],
  ])('are left out if they sum up the others: %j', (ending) => {
    const content = `${HEADER}\n${BODY}${ending}\n`;
    const table = readingOf(content, {}, { pieceBytes: 64 }).table;
    expectRead(table);
    expect(table.findings).toMatchObject([{ code: 'skipped-lines', message: expect.stringContaining('summed up') }]);
    expect(tableOf(content, { allRows: true }).rows).toBeGreaterThan(24);
  });

  test.each([['125,35,2.25,Total,1'], [`125,${sum(1)},1.25,low,0`], ['125,35,2,Average,1']])(
    'stay otherwise: %s',
    (ending) => {
      const others = ending.includes('Average') ? BODY.replaceAll('mid', 'Average') : BODY;
      expect(tableOf(`${HEADER}\n${others}${ending.replace('35,2.25', '48,4.25')}\n`).rows).toBe(25);
    },
  );
});

describe('lines in quotes', () => {
  test.each([',', ';', '\t'])('are read as the rows that they hold, divided by %j', (separator) => {
    expectRead(tableOf(linesOf([NAMES, ...ROWS], separator).replaceAll(/.+/g, '"$&"')));
  });

  test('may be only those with quotes of their own, and their cells are marked', () => {
    const content = 'n,name,y\n"1,""Smith, Jo"",0"\n2,Lee,1\n"3,""Ng, Al"",oops"\n';
    expect(cellsOf(tableOf(content)).get('name')).toEqual(['Smith, Jo', 'Lee', 'Ng, Al']);
    expect([textAt(content, 1, 1), textAt(content, 2, 1), textAt(content, 3, 2)]).toEqual([
      '""Smith, Jo""',
      'Lee',
      'oops',
    ]);
  });

  test('are not a title, or one column of text', () => {
    expectRead(tableOf(`"One, two, three, four, five"\n${HEADER}\n${BODY}`));
    expect(cellsOf(tableOf('name\n"Smith, Jo"\n"Ng, Al"\n')).get('name')).toEqual(['Smith, Jo', 'Ng, Al']);
  });
});

describe('fields divided by spaces', () => {
  const aligned = linesOf(
    [NAMES, ...ROWS].map((cells) => cells.map((cell) => String(cell).padStart(7))),
    '',
  );
  test.each([
    [linesOf([NAMES, ...ROWS], ' ')],
    [aligned],
    [`# From a textbook, page 3\n${aligned.replaceAll('\n', '  \r\n')}\n`],
    [linesOf([NAMES, ...ROWS], ' ').replaceAll('.', ',')],
    [aligned.replace(/ +low/, '\tlow').replace('high      1', 'high      1 # checked')],
  ])('are read (%#)', (content) => expectRead(tableOf(content)));

  test("may be quoted, with row names, as R's write.table leaves them", () => {
    const content = '"home town" "y"\n"1" "New York" 1\n"2" "a \\"b\\"" NA\n"3" "" 0\n';
    expect([...cellsOf(tableOf(content))].slice(1)).toEqual([
      ['home town', ['New York', 'a "b"', null]],
      ['y', [1, null, 0]],
    ]);
    expect(textAt(content, 1, 1)).toBe('"New York"');
  });

  test('are marked without their padding', () => {
    expect([0, 3, 4].map((field) => textAt(aligned, 2, field))).toEqual(['102', 'high', '1']);
  });

  test.each([
    ['city\nNew York\nLos Angeles\n', 1],
    ['a b,c d\n1 2,3 4\n5 6,7 8\n', 2],
    ['a, b, c\n1, 2, 3\n', 3],
    ['a b\tc\nx y\t1\nz w\t2\n', 2],
  ])('are not found in %j', (content, width) => expect(tableOf(content).columns).toHaveLength(width));
});
