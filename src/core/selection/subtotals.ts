// A table of counts may have rows of subtotals among the others, as a pivot table does. They count each case again.
import { counted, list } from '../format';
import { writtenName, writtenText } from '../formulas/words';
import { READ_ALL_ROWS, setting } from '../options/fixes';
import { Refusal } from '../results/finding';
import { lineOf, type CategoryColumn } from '../table/table';
import { saysTotal } from '../table/totals';
import type { Counts, InputSelection } from './selection';
import { trialsAt } from './trials';

/** No table of counts is broken down by more. */
const MOST_LEVELS = 1000;
/** Two sums of the same fractional weights may differ by this share. */
const ROUNDING = 1e-6;

/** The codes of a column's levels that say that they are totals, if at least two others are left to add up. */
function totalCodes({ levels }: CategoryColumn): number[] {
  const codes = levels.length > MOST_LEVELS ? [] : [...levels.keys()].filter((code) => saysTotal(levels[code]));
  return levels.length - codes.length >= 2 ? codes : [];
}

/** Refuses rows that say that they are totals, and that hold all the other rows' counts a whole number of times. */
export function refuseSubtotals(
  { table, inputs, sample, weights }: InputSelection,
  labels: CategoryColumn | null,
  counts: Counts | undefined,
  where: string | undefined,
): void {
  if (!weights && !counts) return;
  const suspects = [...inputs, ...(labels ? [labels] : [])]
    .flatMap((column) => (column.kind === 'category' ? [{ column, codes: totalCodes(column) }] : []))
    .filter(({ codes }) => codes.length > 0);
  if (suspects.length === 0) return;

  const isTotal = (row: number) => suspects.some(({ column, codes }) => codes.includes(column.codes[row]));
  const [totals, others] = [true, false].map((wanted) => sample.rows.filter((row) => isTotal(row) === wanted));
  const amounts = counts
    ? [(row: number) => trialsAt(counts, row), (row: number) => counts.events.values[row]]
    : [(row: number) => weights!.values[row]];
  const ratios = amounts.map((amountAt) => {
    const [own, rest] = [totals, others].map((rows) => rows.reduce((total, row) => total + amountAt(row), 0));
    return own / rest;
  });
  const times = Math.round(ratios[0]);
  if (!(times >= 1 && ratios.every((ratio) => Math.abs(ratio - times) < ROUNDING))) return;
  // Rows that all weigh the same are cases, whose classes or groups may well be of one size.
  if (sample.rows.every((row) => amounts.every((amountAt) => amountAt(row) === amountAt(totals[0])))) return;

  const tests = suspects.map(({ column: { name, levels, missing }, codes }) => {
    const test = `${writtenName(name)} not in (${codes.map((code) => writtenText(levels[code])).join(', ')})`;
    return missing > 0 ? `(missing(${writtenName(name)}) or ${test})` : test;
  });
  const filter = [...(where?.trim() ? [`(${where.replace(/^\s*=/, '')})`] : []), ...tests].join(' and ');
  throw new Refusal(
    `${counted(totals.length, 'row holds', 'rows hold')} totals over ${list(suspects.map(({ column }) => column.name))}, ` +
      `as on line ${lineOf(table, totals[0])}, so each case would count ${times + 1} times. ` +
      `Leave them out with the row filter: ${filter}`,
    [setting('Leave out the rows of totals', { where: filter }), READ_ALL_ROWS],
  );
}
