import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { outdatedEntry } from '../../../src/core/options/outdated';
import { parseOptions } from '../../../src/core/options/parse';
import { select } from '../../../src/core/selection/select';
import { csvOf } from '../../support/csv';
import { tableOf } from '../../support/table';

const table = tableOf(csvOf({ x: (i) => (i * 7) % 11, g: (i) => 'uvw'[i % 3], y: (i) => ['no', 'yes'][i % 2] }, 40));
const KEPT = { target: 'y', penalty: 'l1', seed: 7 };

/** Drops outdated entries until the options are accepted. The fixes are copied, as they are between threads. */
function mended(options, notes: string[] = []) {
  try {
    select(table, options);
    return { options, notes };
  } catch (error) {
    const entry = outdatedEntry(structuredClone(error.fixes));
    if (!entry) throw error;
    return mended(applyChange(options, entry.change), [...notes, entry.note]);
  }
}

const log = (column) => ({ kind: 'log', column });

test.each([
  [{ exclude: ['a', 'g', 'b'] }, { exclude: ['g'] }, /no longer has a and b to leave out/],
  [{ features: ['a', 'x'] }, { features: ['x'] }, /no longer has a/],
  [{ weights: 'n' }, {}, /no longer has n to use as the row weights/],
  [{ derived: [log('x'), { kind: 'cross', columns: ['x', 'a'] }] }, { derived: [log('x')] }, /no longer has a/],
  [{ references: [{ column: 'a', level: 'u' }] }, {}, /no longer has a/],
  [{ references: [{ column: 'g', level: 'z' }] }, {}, /g no longer has the level z/],
  [{ references: [{ column: 'x', level: '1' }] }, {}, /x now holds numbers/],
  [{ excludeClasses: ['yse'], positive: 'no' }, { positive: 'no' }, /y no longer has the class yse to leave out/],
  [{ positive: 'maybe', threshold: 0.2 }, {}, /class maybe to be the event/],
])('%j becomes %j, with one note', (before, after, note) => {
  expect(mended(parseOptions({ ...KEPT, ...before }))).toEqual({
    options: parseOptions({ ...KEPT, ...after }),
    notes: [expect.stringMatching(note)],
  });
});

test('without the target nothing is dropped, as the whole file may have been misread', () => {
  expect(() => mended(parseOptions({ target: 'z', exclude: ['a'] }))).toThrow('no column "z" to be the target');
});
