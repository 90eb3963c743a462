import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LabelCoder } from '../../../src/core/table/label-coder';
import { fuzzRuns } from '../../support/fuzz';

test('each column numbers its cells as they first occur, however alike they are', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'b', '名'), maxLength: 7 });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), cell), { maxLength: 300, size: 'max' }), (cells) => {
      const coder = new LabelCoder(3);
      const codes = cells.map(([column, text]) => coder.codeOf(column, text));
      const distinct = [0, 1, 2].map((own) => [
        ...new Set(cells.filter(([column]) => column === own).map(([, text]) => text)),
      ]);
      expect(coder.cells).toEqual(distinct);
      expect(codes).toEqual(cells.map(([column, text]) => distinct[column].indexOf(text)));
    }),
    fuzzRuns(200),
  );
});
