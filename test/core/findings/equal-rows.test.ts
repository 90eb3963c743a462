import { expect, test } from 'vitest';
import { equalRows } from '../../../src/core/findings/training/equal-rows';
import { random } from '../../../src/core/math/random';
import { team } from '../../support/team';

test.each([1, 2, 5, 9])('over %i columns, the repeats are those that comparing text finds', (width) => {
  const next = random(width);
  const cells = () => Array.from({ length: 5000 }, () => Math.floor(next() * 4) - 1);
  const columns = Array.from({ length: width }, (_, j) =>
    j % 2
      ? { kind: 'category', codes: Int32Array.from(cells()) }
      : { kind: 'number', values: Float64Array.from(cells(), (cell) => (cell < 0 ? NaN : cell / 10)) },
  );
  const rows = Int32Array.from({ length: 2500 }, (_, i) => 2 * i);
  const firsts = new Map();
  const expected = { repeats: [], originals: [] };
  for (const row of rows) {
    const key = columns.map(({ values, codes }) => (values ?? codes)[row]).join();
    if (!firsts.has(key)) firsts.set(key, row);
    else {
      expected.repeats.push(row);
      expected.originals.push(firsts.get(key));
    }
  }
  expect(expected.repeats.length).toBeGreaterThan(0);
  expect(equalRows(team, columns, rows)).toEqual(expected);
});
