// Whether a target of whole numbers is a count of events, and which column may then hold its trials or its non-events.
import { sum } from '../math/vector';
import { setting } from '../options/fixes';
import type { Fix } from '../results/finding';
import type { CategoryColumn, NumberColumn, Table } from '../table/table';
import { FAILURES_NAME, TRIALS_NAME } from './column-words';
import { wordsOf } from './names';
import { whyUnusable } from './unusable';

/** With this many values or more, and a handful of rows for each, whole numbers are a count and not classes. */
const MANY_VALUES = 7;
const HANDFUL = 12;

export function looksLikeCount({ levels, counts }: CategoryColumn, hasPartner: boolean): boolean {
  const mean = sum(counts) / counts.length;
  const median = counts.toSorted((a, b) => a - b)[counts.length >> 1];
  return levels.length >= MANY_VALUES && (mean < HANDFUL || (hasPartner && median < HANDFUL));
}

/** Whether one column is the other plus the events, on every row that has all three. */
const exceedsBy = (total: NumberColumn, rest: NumberColumn, events: NumberColumn) =>
  total !== rest && !events.values.some((value, row) => Math.abs(total.values[row] - rest.values[row] - value) > 0);

/** Pearson's, on the rows that have both cells. It is 0 where either is constant. */
function correlation(a: Float64Array, b: Float64Array): number {
  let [rows, sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0, 0];
  for (let row = 0; row < a.length; row++) {
    if (Number.isNaN(a[row] + b[row])) continue;
    rows++;
    sumA += a[row];
    sumB += b[row];
    squaresA += a[row] ** 2;
    squaresB += b[row] ** 2;
    products += a[row] * b[row];
  }
  return (
    (rows * products - sumA * sumB) / Math.sqrt((rows * squaresA - sumA ** 2) * (rows * squaresB - sumB ** 2)) || 0
  );
}

/** Ways to complete a count of events with another column, the likeliest first. */
export function completions(table: Table, events: NumberColumn): { column: string; fix: Fix }[] {
  const others = table.columns.filter(
    (column): column is NumberColumn =>
      column !== events &&
      column.kind === 'number' &&
      column.integers &&
      column.minimum >= 0 &&
      column.maximum > 1 &&
      !whyUnusable(table, column),
  );
  return others
    .map((column) => {
      const { name, values } = column;
      const words = wordsOf(name);
      const isSum = others.some((rest) => exceedsBy(column, rest, events));
      const isRest = others.some((all) => exceedsBy(all, column, events));
      const total =
        isSum || (!isRest && !FAILURES_NAME.test(words) && !events.values.some((value, row) => value > values[row]));
      const title = total
        ? `Model ${events.name} as events among ${name} trials`
        : `Model ${events.name} as events, and ${name} as non-events`;
      const fix = setting(title, total ? { trials: name } : { failures: name });
      const named = (total ? TRIALS_NAME : FAILURES_NAME).test(words);
      // Each reason outweighs all the later ones. More trials tend to have more events.
      const score = 8 * +(isSum || isRest) + 4 * +named + 2 * +total + correlation(events.values, values);
      return { column: name, fix, score };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, 3);
}
