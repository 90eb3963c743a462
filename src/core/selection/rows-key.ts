import type { Selection } from './selection';

/** A hash of the rows used, their labels and their weights. */
export function rowsKey({ sample: { rows, weights, total }, target }: Selection): string {
  // Classes count by name, so that choosing the other event changes nothing.
  const sorted = target.classes.toSorted();
  const ranks = Int32Array.from(target.classes, (label) => sorted.indexOf(label));
  const { labels } = target;
  let hash = 0;
  let weighted = 0;
  for (let i = 0; i < rows.length; i++) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + rows[i] * 101 + ranks[labels[rows[i]]];
    if (weights) weighted += weights[i] * (hash & 0xff);
  }
  return JSON.stringify([target.column.name, rows.length, total, hash >>> 0, weighted]);
}
