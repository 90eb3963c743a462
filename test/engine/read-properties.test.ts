import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/core/results/finding';
import { summarise } from '../../src/core/table/summary';
import { locate } from '../../src/engine/reading/locate';
import { fuzzRuns } from '../support/fuzz';
import { cellsOf, readingOf, tableOf } from '../support/table';

const fragment = fc.constantFrom(
  ',',
  ',',
  ',',
  ';',
  '\t',
  '\n',
  '\n',
  '\r\n',
  '\r',
  '"',
  '"',
  '""',
  ' ',
  '1',
  '2.5',
  '1,234',
  '007',
  'a',
  'A.',
  'NA',
  '#',
  'é',
  '😀',
  'sep=;',
);
const messy = fc.array(fragment, { maxLength: 150, size: 'max' }).map((parts) => parts.join(''));

function outcomeOf(content, options = {}, request = {}) {
  try {
    const reading = readingOf(content, options, request);
    const { table } = reading;
    const ranges = locate(
      reading,
      table.findings.flatMap(({ places }) => places),
    );
    return {
      cells: cellsOf(table),
      lines: [...table.lines],
      findings: table.findings,
      summary: summarise(table),
      ranges,
    };
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

test('any split into pieces gives the same table', () => {
  const property = fc.property(
    fc.constantFrom('', 'a,b,c\n1,2,3\n'),
    messy,
    fc.integer({ min: 1, max: 20 }),
    fc.boolean(),
    (start, text, half, wide) => {
      const content = wide ? Buffer.from(`\uFEFF${start}${text}`, 'utf16le') : start + text;
      expect(outcomeOf(content, {}, { pieceBytes: 2 * half })).toEqual(outcomeOf(content));
    },
  );
  fc.assert(property, fuzzRuns(600));
});

test('arbitrary bytes give a table or a refusal', () => {
  const content = fc.oneof(fc.uint8Array({ maxLength: 300 }), fc.string({ unit: 'binary' }), messy);
  const options = fc.record(
    {
      encoding: fc.constantFrom('gbk', 'latin1', 'utf-16le', 'utf-16be'),
      header: fc.boolean(),
      separator: fc.constantFrom(',', '|'),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(content, options, (bytes, chosen) => {
    const outcome = outcomeOf(bytes, chosen);
    if (typeof outcome === 'string') return;
    expect(JSON.parse(JSON.stringify(outcome.summary))).toEqual(outcome.summary);
    for (const cells of outcome.cells.values())
      expect(cells?.length ?? outcome.lines.length).toBe(outcome.lines.length);
  });
  fc.assert(property, fuzzRuns(1500));
});

test('saving a table in another dialect gives the same table', () => {
  const number = fc.integer({ min: -9_999_999, max: 9_999_999 }).map((cents) => cents / 100);
  const label = fc.constantFrom(
    'plain',
    'with, comma',
    'semi;colon',
    'a|b',
    'say "hi"',
    '5"',
    'two\nlines',
    '"\n"',
    'Zürich',
    null,
  );
  const rows = fc.array(fc.tuple(number, label, fc.option(number), fc.constantFrom('yes', 'no')), {
    minLength: 5,
    maxLength: 40,
  });
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
    locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'),
    useGrouping: fc.boolean(),
    title: fc.constantFrom([], [['Report']], [['Report, final', '', '', ''], ['']]),
    padding: fc.constantFrom([], ['', '']),
    encoding: fc.constantFrom('utf8', 'utf16le'),
  });
  const names = ['amount', 'kind', 'other amount', 'outcome'];
  const property = fc.property(rows, dialect, (data, { locale, useGrouping, title, padding, encoding, ...config }) => {
    const format = new Intl.NumberFormat(locale, { useGrouping, minimumFractionDigits: 2 });
    const written = [names, ...data].map((row) => [
      ...row.map((cell) => (typeof cell === 'number' ? format.format(cell) : cell)),
      ...padding,
    ]);
    const table = tableOf(Buffer.from(`\uFEFF${Papa.unparse([...title, ...written], config)}`, encoding));
    expect([...cellsOf(table)]).toEqual(names.map((name, field) => [name, data.map((row) => row[field])]));
  });
  fc.assert(property, fuzzRuns(400));
});
