import { expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { field, normalOf, tableFrom } from '../../support/simulated';
import { expectNear, fitOn } from '../../support/trained';

// From R: glm, and under L1 Newton's steps with the signs held.
test.each([
  [{}, [-9.4518099, 2.4548099, 10.909939]],
  [{ penalty: 'l1', lambda: 1e-6 }, [-9.4467718, 2.4516411, 10.87231]],
])('a rare level of little weight, which the first step throws far out, comes back with %o', (options, estimates) => {
  const next = random(5);
  const normal = normalOf(next);
  const text = tableFrom(2000, (row) => {
    const a = normal();
    const [rare, y] = row < 4 ? [1, row % 2] : [0, Number(next() < sigmoid(2 * a - 5))];
    return { a: a.toFixed(4), rare, w: rare ? 0.001 : y ? 1 : 60, y };
  });
  const { model } = fitOn(text, { weights: 'w', ...options });
  expect(model.converged).toBe(true);
  expectNear(field(model, 'estimate'), estimates, 1e-6);
});

// From glmnet on each column alone. The objective is lower with inches.
test('of one measure in two units, L1 keeps the one that fits better', () => {
  const next = random(1);
  const normal = normalOf(next);
  const text = tableFrom(300, () => {
    const a = normal();
    const cm = 170 + 10 * a;
    return { cm: cm.toFixed(5), inches: (cm / 2.54).toFixed(5), y: Number(next() < sigmoid(a)) };
  });
  const { model } = fitOn(text, { penalty: 'l1', lambda: 0.01 });
  expect(model.converged).toBe(true);
  expectNear(field(model, 'estimate'), [-14.210489, 0, 0.21241319], 1e-6);
});
