// New rows that are spread otherwise than the training rows were.
import { count, percent, significant } from '../../format';
import { sum } from '../../math/vector';
import { MOST_PLACES } from '../../prediction/tally';
import type { Finding } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Shift } from '../../shift/find-shifts';
import { headerPlace, type Table } from '../../table/table';

const MOST_DESCRIBED = 3;

const total = (shares: number[], bins: number[]) => sum(bins.map((bin) => shares[bin]));

/** The things that can be said of a cell, each with the bins in which it holds. */
function conditionsOf({ spread, now }: Shift): { words: string; bins: number[] }[] {
  const present = [...now.keys()].slice(0, -1);
  const missing = { words: 'missing', bins: [present.length] };
  if ('levels' in spread) {
    const levels = spread.levels.map((level, bin) => ({ words: `"${level}"`, bins: [bin] }));
    return [...levels, missing, { words: 'a level that was rare or unseen', bins: [levels.length] }];
  }
  const above = spread.edges.map((edge, bin) => ({ words: `above ${edge}`, bins: present.slice(bin + 1) }));
  // A wider or narrower spread shows in the middle.
  const between = spread.edges.slice(0, spread.edges.length >> 1).map((edge, bin) => ({
    words: `between ${edge} and ${spread.edges.at(-1 - bin)}`,
    bins: present.slice(bin + 1, -1 - bin),
  }));
  return [missing, ...above, ...between];
}

/** By the condition whose share has changed most. */
function describe(shift: Shift, subject: string): string {
  const changed = conditionsOf(shift)
    .map(({ words, bins }) => ({ words, before: total(shift.before, bins), now: total(shift.now, bins) }))
    .map((condition) => ({ condition, change: Math.abs(condition.now - condition.before) }))
    .reduce((most, next) => (next.change > most.change + 1e-9 ? next : most));
  const { words, before, now } = changed.condition;
  const index = significant(shift.index, 2);
  return `${subject} is ${words} in ${percent(now)} of these rows and ${percent(before)} in training (stability index ${index})`;
}

function summary(shifts: Shift[], lead: string, clauses: string[]) {
  const more = clauses.length - MOST_DESCRIBED;
  const message = `${lead}: ${clauses.slice(0, MOST_DESCRIBED).join('; ')}${more > 0 ? `; and ${count(more)} more` : ''}.`;
  const severity: Finding['severity'] = shifts.some(({ major }) => major) ? 'warning' : 'info';
  return { severity, message, fixes: [] };
}

function shiftedColumns(table: Table, shifts: Shift[]): Finding[] {
  if (shifts.length === 0) return [];
  const columns = shifts.map(({ binding }) => binding!.column);
  const clauses = shifts.map((shift) => describe(shift, shift.spread.name));
  const places = columns.slice(0, MOST_PLACES).map((column, i) => ({
    ...headerPlace(table, column),
    message: `${clauses[i]}.`,
  }));
  const lead = 'These rows differ from the training rows, so the model may suit them less well';
  return [
    { code: 'shifted-columns', ...summary(shifts, lead, clauses), columns: columns.map(({ name }) => name), places },
  ];
}

function shiftedProbabilities({ target }: Model, shifts: Shift[]): Finding[] {
  if (shifts.length === 0) return [];
  const clauses = shifts.map((shift) => describe(shift, `that of ${target.column} = ${shift.spread.name}`));
  return [
    { code: 'shifted-scores', ...summary(shifts, 'The probabilities have shifted', clauses), columns: [], places: [] },
  ];
}

export function shiftFindings(model: Model, table: Table, shifts: Shift[]): Finding[] {
  const ofColumns = shifts.filter(({ binding }) => binding);
  const ofProbabilities = shifts.filter(({ binding }) => !binding);
  return [...shiftedColumns(table, ofColumns), ...shiftedProbabilities(model, ofProbabilities)];
}
