// Made-up tables with a few cells that lie very far out.
import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { normalOf, tableFrom } from './simulated';

/** `b` raises the odds a little. One event has `far` there, so that a negative one holds its slope near 0. */
export function withFarCell(rows, far) {
  const next = random(5);
  const normal = normalOf(next);
  return tableFrom(rows, (row) => {
    const [a, b] = [normal(), normal()];
    const y = Number(next() < sigmoid(a + b / 10));
    return row === 1700 ? { a: 0, b: far, y: 1 } : { a: a.toFixed(4), b: b.toFixed(4), y };
  });
}

/** Three classes, of which 1 and 2 are about as likely as each other at any `b`. The first rows are the given ones. */
export function threeClasses(first) {
  const next = random(5);
  const normal = normalOf(next);
  return tableFrom(500, (row) => {
    const b = normal();
    const y = next() < sigmoid(-1 - b / 5) ? 0 : next() < sigmoid(b / 5) ? 2 : 1;
    return first[row] ?? { b: b.toFixed(4), y };
  });
}
