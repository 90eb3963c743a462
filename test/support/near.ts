import { expect } from 'vitest';

/** Matches what `expected` lists, with each number within `tolerance` × (1 + its size). */
export function expectMatchNear(actual, expected, tolerance, path = 'value') {
  if (typeof expected === 'number') {
    expect(actual, path).toBeTypeOf('number');
    const error = Math.abs(actual - expected) / (1 + Math.abs(expected));
    expect(error, `${path} is ${actual}, not ${expected}`).toBeLessThanOrEqual(tolerance);
  } else if (typeof expected === 'object' && expected !== null) {
    if (Array.isArray(expected)) expect(actual, path).toHaveLength(expected.length);
    for (const [key, value] of Object.entries(expected))
      expectMatchNear(actual[key], value, tolerance, `${path}.${key}`);
  } else {
    expect(actual, path).toBe(expected);
  }
}
