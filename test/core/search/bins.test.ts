// The search's bins, and its kernels against plain loops.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { random } from '../../../src/core/math/random';
import { roundest } from '../../../src/core/math/roundest';
import { sequence } from '../../../src/core/math/shared';
import { binEdges, binOf, describeBins } from '../../../src/core/search/number-bins';
import { moveByRule, placeRule } from '../../../src/core/search/rules';
import { moveByBin, openWorkspace, sumByBin } from '../../../src/core/search/workspace';
import { team } from '../../support/team';
import { expectNear } from '../../support/trained';

test.each([
  [157.3, 163.1, 160],
  [0.01234, 0.0124, 0.0124],
  [-3, 8, 0],
  [-1260, -1190, -1200],
  [7.25, 7.25, 7.25],
])('the roundest number from %d to %d is %d', (low, high, expected) => expect(roundest(low, high)).toBe(expected));

test('no bin is empty, and each holds its own value', () => {
  const cell = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -3, max: 90 }),
    fc.constantFrom(0, 100),
  );
  const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 600, size: 'max' }), (cells) => {
    const sorted = Float64Array.from(cells).sort();
    const edges = binEdges(sorted);
    const { values, shares } = describeBins(sorted, edges);
    expect(values.map((value) => binOf(Float64Array.from(edges), value))).toEqual([...values.keys()]);
    expect(Math.min(...shares)).toBeGreaterThan(0);
    expect(values.length).toBeLessThanOrEqual(48);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([2, 17, 256])('the kernels agree with plain loops on %i bins', (size) => {
  const [next, rows] = [random(size), 203];
  const axes = [0, 1].map(() => ({
    size,
    values: [...sequence(size)],
    bins: Uint16Array.from({ length: rows }, () => next() * size),
  }));
  const subject = { axes, labels: new Int32Array(rows), classWeights: [1, 1] };
  const work = openWorkspace(team, subject, [{ rows: sequence(rows), weights: null, total: rows }, null], 1, 1);
  const { slopes, bends, call, list, quarters } = work;
  for (let i = 0; i < rows; i++) [slopes[i], bends[i]] = [next() - 0.5, next()];
  const histogramOf = (axis, shareOf) => {
    const sums = new Float64Array(2 * size);
    axes[axis].bins.forEach((bin, i) => {
      sums[2 * bin] += slopes[i] * shareOf(i);
      sums[2 * bin + 1] += bends[i] * shareOf(i) ** 2;
    });
    return sums;
  };
  sumByBin(work, 1);
  expectNear(
    work.histogram.slice(0, 2 * size),
    histogramOf(1, () => 1),
    1e-12,
    1,
  );

  placeRule(work, 0, [
    { axis: 0, from: size - 1, to: 0 },
    { axis: 1, bins: [1], except: true },
  ]);
  const shareOf = (i) => work.bytes[work.sharesOf(0) + i] / 255;
  const exact = Array.from(axes[0].bins, (bin, i) => (axes[1].bins[i] === 1 ? 0 : 1 - bin / (size - 1)));
  expectNear(
    exact.map((_, i) => shareOf(i)),
    exact,
    1 / 255,
    1,
  );

  const count = call.listRows(work.sharesOf(0), slopes.byteOffset, bends.byteOffset, work.learned, list);
  work.histogram.fill(0);
  call.sumListByBins(
    ...[0, 1, 1, 0].map((axis) => work.bins[axis]),
    list,
    count,
    quarters[0].byteOffset,
    quarters[0].byteLength,
  );
  [0, 1, 1, 0].forEach((axis, i) => expectNear(quarters[i].slice(0, 2 * size), histogramOf(axis, shareOf), 1e-6, 1));

  const before = slopes.slice(0, rows);
  work.changes.forEach((_, bin) => (work.changes[bin] = bin / size));
  moveByBin(work, 0, 0);
  moveByRule(work, 0, 0, 2, -1);
  const changes = exact.map((_, i) => axes[0].bins[i] / size + 2 * shareOf(i) - 1);
  expectNear(work.scores[0].slice(0, rows), changes, 1e-6, 1);
  expectNear(
    slopes.slice(0, rows),
    changes.map((change, i) => before[i] - bends[i] * change),
    1e-6,
    1,
  );
});
