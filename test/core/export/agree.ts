import { expect } from 'vitest';
import { EXPORTS } from '../../../src/core/export/formats';
import { expectNear } from '../../support/trained';

export const exported = (id, model, report?) => EXPORTS.find((format) => format.id === id).write(model, report);

/** SQL gives the event's probability alone, or else every class's, and NULL where a row has none. */
export function expectSqlAgrees(results, { model, rows, expected, ordinary }) {
  const { classes } = model.target;
  expect(expected.slice(0, ordinary).every(({ label }) => label !== null)).toBe(true);
  expect(results).toHaveLength(rows.length);
  expected.forEach(({ probabilities }, i) => {
    const wanted = classes.map((_, k) => probabilities[k] ?? null).slice(classes.length === 2 ? 1 : 0);
    expectNear(results[i], wanted, 5e-10, 1, JSON.stringify(rows[i].slice(0, 8)));
  });
}
