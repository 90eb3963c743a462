// Refuses cells that cannot be weights, or counts of events and trials. Rows that fail the row filter may hold anything.
import { writtenName } from '../formulas/words';
import { readAs, setting } from '../options/fixes';
import { Refusal } from '../results/finding';
import { isNumber, quoted } from '../table/cells';
import { cellText, firstRows, lineOf, type Column, type NumberColumn, type Table } from '../table/table';
import type { Counts } from './selection';

/** The first row that the row filter keeps, and whose value passes the test. */
const firstWith = (table: Table, { values }: NumberColumn, holds: (value: number, row: number) => boolean) =>
  firstRows(table, (row) => holds(values[row], row), 1).at(0);

const hasFraction = (value: number) => value % 1 > 0;

export const areWhole = (table: Table, column: NumberColumn): boolean =>
  column.integers || firstWith(table, column, hasFraction) === undefined;

/** `demand` is the start of the refusal, such as "The weights must be numbers". */
function requireNumbers(table: Table, column: Column, demand: string): NumberColumn {
  if (column.kind === 'number') return column;
  const isWord = (cell: string) => cell !== '' && !isNumber(cell);
  const row = firstRows(table, (at) => isWord(cellText(column, at)), 1).at(0);
  const example = row === undefined ? '' : `, such as ${quoted(cellText(column, row))} on line ${lineOf(table, row)}`;
  const advice = 'Write numbers there, or read the column as numbers, which leaves those rows out.';
  throw new Refusal(`${demand}, but ${column.name} holds text${example}. ${advice}`, [readAs(column.name, 'number')]);
}

export function checkWeights(table: Table, given: Column): NumberColumn {
  const column = requireNumbers(table, given, 'The weights must be numbers');
  const refuseAny = (isFaulty: (weight: number) => boolean, fault: string) => {
    const row = [column.minimum, column.maximum].some(isFaulty) ? firstWith(table, column, isFaulty) : undefined;
    if (row === undefined) return;
    const cell = `${column.name} is ${column.values[row]} on line ${lineOf(table, row)}`;
    throw new Refusal(`The weights cannot be ${fault}, but ${cell}.`);
  };
  refuseAny((weight) => weight < 0, 'negative');
  refuseAny((weight) => weight * table.rows > 1e100, 'too large to be a count');
  return column;
}

/** How a column that may hold the share of events gives their number. Empty for any other column. */
function shareAdvice({ name, minimum, maximum, percent }: NumberColumn, trials: Column): string {
  const inPoints = percent === 'points' || maximum > 1;
  if (minimum < 0 || maximum > 100) return '';
  const formula = `round(${writtenName(name)} * ${writtenName(trials.name)}${inPoints ? ' / 100' : ''})`;
  return ` If it is their ${inPoints ? 'percentage' : 'share'}, compute the events as ${formula}, and make that the target.`;
}

/** `trials` is given where the column is to count the events among them. */
function wholeNumbers(table: Table, given: Column, what: string, trials?: Column): NumberColumn {
  const column = requireNumbers(table, given, `The ${what} must be counted in numbers`);
  if (column.integers && column.minimum >= 0) return column;
  const row = firstWith(table, column, (value) => value < 0 || hasFraction(value));
  if (row === undefined) return column;
  const { name, values } = column;
  const fault = `${name} must count ${what} in whole numbers from 0, but it is ${values[row]} on line ${lineOf(table, row)}.`;
  // 5.123 may be thousands.
  const doubt = table.findings.find(({ code, columns }) => code === 'decimal-mark' && columns.includes(name));
  if (doubt) throw new Refusal(`${fault} ${doubt.message}`, doubt.fixes);
  throw new Refusal(fault + (trials ? shareAdvice(column, trials) : ''));
}

export function checkCounts(table: Table, target: Column, second: Column, otherIsTotal: boolean): Counts {
  const what = otherIsTotal ? 'trials' : 'non-events';
  if (target === second) throw new Refusal(`${target.name} cannot count both the events and the ${what}.`);
  const events = wholeNumbers(table, target, 'events', otherIsTotal ? second : undefined);
  const other = wholeNumbers(table, second, what);
  const row = otherIsTotal ? firstWith(table, events, (value, at) => value > other.values[at]) : undefined;
  if (row === undefined) return { events, other, otherIsTotal };
  const figures = `${events.name} is ${events.values[row]} and ${other.name} only ${other.values[row]}`;
  throw new Refusal(`There cannot be more events than trials, but on line ${lineOf(table, row)} ${figures}.`, [
    setting(`Take ${other.name} for the non-events`, { trials: null, failures: other.name }),
  ]);
}
