import { describe, expect, test } from 'vitest';
import {
  cholesky,
  inverseForm,
  invert,
  logDeterminant,
  PLAIN_MULTIPLIER,
  solve,
} from '../../../src/core/math/cholesky';
import { random } from '../../../src/core/math/random';
import { dot, multiply } from '../../../src/core/math/vector';
import { team } from '../../support/team';
import { expectNear } from '../../support/trained';

/** The products of some random columns. */
function productsOf(size, change = (columns) => columns) {
  const next = random(size);
  const columns = change(
    Array.from({ length: size }, () => Float64Array.from({ length: 2 * size + 3 }, () => next() - 0.5)),
  );
  return Float64Array.from(columns.flatMap((a) => columns.map((b) => dot(a, b))));
}

describe.each([
  ['kernels', team.kernels],
  ['plain loops', PLAIN_MULTIPLIER],
])('with %s', (_, multiplier) => {
  test.each([1, 3, 4, 7, 32, 50, 131, 256])('a matrix of side %i times its inverse is the identity', (size) => {
    const matrix = productsOf(size);
    const factor = cholesky(multiplier, matrix, size);
    const inverse = invert(multiplier, factor);
    const vector = Float64Array.from({ length: size }, (_, i) => (i % 3) - 0.5 * (i % 2) + 1);
    expectNear(multiply(matrix, multiply(inverse, vector)), vector, 1e-11, 1);
    expectNear(multiply(matrix, solve(factor, vector)), vector, 1e-11, 1);
    expectNear([inverseForm(multiplier, factor)(vector)], [dot(vector, multiply(inverse, vector))], 1e-11);
  });

  test('the determinant is that of a matrix worked by hand', () => {
    expect(Math.exp(logDeterminant(cholesky(multiplier, Float64Array.of(2, 1, 0, 1, 2, 1, 0, 1, 2), 3)))).toBeCloseTo(
      4,
      12,
    );
  });

  test('rows that depend on earlier ones are dropped, wherever in a block they lie', () => {
    const copies = [5, 8, 63, 99];
    const matrix = productsOf(100, (all) =>
      all.map((own, j) => (copies.includes(j) ? all[1].map((x, i) => x - 2 * all[j - 1][i]) : own)),
    );
    expect(cholesky(multiplier, matrix, 100, 1e-10).dropped).toEqual(copies);
  });
});
