// The refusals for a table of which too few rows, classes or columns are left, with what became of the others.
import { count, counted, list } from '../format';
import { FILL_MISSING, leaveOut, USE_EVERY_ROW } from '../options/fixes';
import type { Options } from '../options/options';
import { Refusal, type Fix } from '../results/finding';
import { REASONS, type InputSelection } from './selection';

/** `fault` is followed by a sentence for each reason for which rows were dropped, since that may be its cause. */
export function refusalAfterDropping(fault: string, { incomplete, unused }: InputSelection, options: Options): Refusal {
  const names = incomplete.map(({ column }) => column.name);
  const fixes: Fix[] = names
    .filter((name) => name !== options.weights)
    .slice(0, 3)
    .map((name) => leaveOut([name]));
  if (fixes.length > 0) fixes.push(FILL_MISSING);
  if (unused.filtered > 0) fixes.push(USE_EVERY_ROW);
  const causes = [
    [unused.filtered, `failing the row filter`],
    [
      unused.incomplete,
      `missing cells in ${list(incomplete.map(({ column, rows }) => `${column.name} (${count(rows)})`))}`,
    ],
    [unused.blankTarget, 'a blank target'],
    [unused.excludedClass, 'a class that is left out'],
    [unused.excludedRow, 'a cell that is left out'],
    [unused.zeroWeight, `a 0 in ${options.weights ?? options.trials ?? options.failures}`],
  ] as const;
  const sentences = causes.map(([rows, cause]) =>
    rows === 0 ? '' : ` ${counted(rows, 'row was', 'rows were')} dropped for ${cause}.`,
  );
  return new Refusal(fault + sentences.join(''), fixes);
}

export function requireInputs(selection: InputSelection, options: Options) {
  if (selection.inputs.length > 0) return;
  const reasons = selection.leftOut.map(({ column, reason }) => `${column.name} is ${REASONS[reason]}`);
  const why = reasons.length > 0 ? list(reasons, 10) : 'the file has no other column';
  throw refusalAfterDropping(`There are no usable columns to predict from: ${why}.`, selection, options);
}
