import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortTagged } from '../../../src/core/metrics/sort';
import { team } from '../../support/team';

test.each([
  ['any size, infinities included', fc.double({ noNaN: true })],
  ['many ties', fc.integer({ min: -3, max: 3 })],
  ['neighbouring numbers', fc.nat(200).map((steps) => 1 + steps * Number.EPSILON)],
  ['the smallest numbers', fc.nat(200).map((steps) => steps * Number.MIN_VALUE)],
])('equals a stable comparison sort on keys of %s', (_, key) => {
  const sorts = fc.property(fc.array(key, { maxLength: 3000, size: 'max' }), (keys) => {
    const tags = Int32Array.from(keys.keys());
    const expected = tags.toSorted((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : a - b));
    const sorted = sortTagged(team, { keys: Float64Array.from(keys), tags });
    expect(sorted).toEqual({ tags: expected, keys: Float64Array.from(expected, (tag) => keys[tag]) });
  });
  fc.assert(sorts, { seed: 1, numRuns: 20 });
});
