import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DESCRIPTIONS, OPTIONS } from '../../../src/core/options/descriptions';
import { parseOptions } from '../../../src/core/options/parse';

test.each(DESCRIPTIONS)('%s is described in full, and is in the manual', (name, description) => {
  const namesSomething = /"names"/.test(JSON.stringify(description.values));
  expect(description.purpose !== undefined).toBe(namesSomething);
  expect(description.optional === true).toBe(description.default === undefined);
  expect(Object.keys(OPTIONS)).toEqual(expect.arrayContaining(Object.keys(description.onlyWith ?? {})));
  expect(readFileSync('docs/options.md', 'utf8')).toContain(`\`${name}\``);
});

test.each([
  [{ folds: 1 }, '"folds": it must be 0, or a whole number from 2 to 100.'],
  [{ lambda: 0 }, '"lambda": it must be a number above 0, or "cv" or "1se".'],
  [{ missing: 'zero' }, '"missing": it must be "drop" or "fill".'],
  [{ threshold: 1.5 }, '"threshold": it must be a number from 0 to 1.'],
  [{ seed: 0.5 }, '"seed": it must be a whole number.'],
  [{ exclude: 'a' }, '"exclude": it must be a list.'],
  [{ positive: 1 }, '"positive": it must be the name of a class, as text.'],
  [
    { derived: [{ kind: 'bins', column: 'a', count: 51 }] },
    '"derived.0.count": it must be a whole number from 2 to 50.',
  ],
  [
    { derived: [{ kind: 'root' }] },
    'the kind must be "log", "polynomial", "bins", "spline", "cross", "products", "line", "ramps", "levels", "missing" or "rules".',
  ],
  [{ kernel: { centers: 3 } }, 'Unknown option "kernel.centers".'],
])('%j is refused with what is allowed', (options, message) => {
  expect(() => parseOptions(options)).toThrow(message);
});
