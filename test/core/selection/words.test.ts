import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordsOf } from '../../../src/core/selection/names';
import { fuzzRuns } from '../../support/fuzz';

test.each([
  ['customerID', 'customer id'],
  ['Customer_Id', 'customer id'],
  ['HbA1c (%)', 'hb a 1 c'],
  ['NuméroClient', 'numero client'],
  ['...', ''],
])('the words of %s are "%s"', (name, words) => expect(wordsOf(name)).toBe(words));

test('a name in ASCII has the same words beside one that is not', () => {
  const names = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom('a', 'B', '1', '_', ' ') }));
  fc.assert(
    fc.property(names, (name) => {
      expect(wordsOf(`${name} é`)).toBe(`${wordsOf(name)} e`.trim());
    }),
    fuzzRuns(500),
  );
});
