// records.ts calls Papa.Parser, which papaparse does not document. So its version is pinned, and these tests hold what
// records.ts needs of the class. They must pass before the pin moves.
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { fuzzRuns } from '../../support/fuzz';

const config = (fastMode) => ({ delimiter: ',', newline: '\n', fastMode });
const parse = (text, fastMode = false) => new Papa.Parser(config(fastMode)).parse(text, 0, false);
const codes = ({ errors }) => errors.map(({ code }) => code);

test('the version is pinned exactly', () => {
  expect(manifest.devDependencies.papaparse).toMatch(/^\d+\.\d+\.\d+$/);
});

test.each([false, true])('one parser, used again and again, agrees with Papa.parse (fastMode %s)', (fastMode) => {
  const parser = new Papa.Parser(config(fastMode));
  const texts = fc.string({ unit: fc.constantFrom('a', '1', ',', '"', '\n', ' ', '#'), maxLength: 30 });
  fc.assert(
    fc.property(texts, (text) => {
      const [own, documented] = [parser.parse(text, 0, false), Papa.parse(text, config(fastMode))];
      expect([own.data, codes(own)]).toEqual([documented.data, codes(documented)]);
    }),
    fuzzRuns(500),
  );
});

test('a final line break adds an empty record, and blank lines are kept', () => {
  expect(parse('a,"b""c"\n\nd\n').data).toEqual([['a', 'b"c'], [''], ['d'], ['']]);
});

test('an open quote and a misplaced one have different codes', () => {
  expect(codes(parse('a,"b\n'))).toEqual(['MissingQuotes']);
  expect(codes(parse('"Big" Joe,b\n'))).toContain('InvalidQuotes');
});

test('fast mode takes quotes for text', () => {
  expect(parse('"a,b"', true).data).toEqual([['"a', 'b"']]);
});
