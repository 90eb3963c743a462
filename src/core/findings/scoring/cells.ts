// What scoring a table had to skip, fill or stretch.
import { count, counted, list } from '../../format';
import { sum } from '../../math/vector';
import { fillText, trainingRange, type Doubt } from '../../prediction/cells';
import { MOST_PLACES, type Tally } from '../../prediction/tally';
import type { Finding } from '../../results/finding';

const MOST_COLUMNS = 10;

const FAULTS: Partial<Record<Doubt, string>> = {
  missing: 'is missing',
  unseen: 'has an unseen level',
  'no-logarithm': 'has no logarithm',
};

const placesOf = (tallies: Tally[]) => tallies.flatMap(({ places }) => places).slice(0, MOST_PLACES);

function onCells(tallies: Tally[]): Pick<Finding, 'columns' | 'places' | 'fixes'> {
  const columns = [...new Set(tallies.map(({ binding }) => binding.column.name))];
  return { columns, places: placesOf(tallies), fixes: [] };
}

function unscoredRows(fatal: Tally[], unscored: Uint8Array): Finding[] {
  const lost = sum(unscored);
  if (lost === 0) return [];
  const causes = fatal.map((tally) => `${tally.binding.input.name} ${FAULTS[tally.doubt]} in ${count(tally.rows)}`);
  const message = `${count(lost)} of ${counted(unscored.length, 'row')} could not be scored: ${list(causes) || 'the values are too large'}.`;
  // An unseen level is marked by a finding of its own.
  const places = placesOf(fatal.filter(({ doubt }) => doubt !== 'unseen'));
  return [{ code: 'unscored-rows', severity: 'warning', message, ...onCells(fatal), places }];
}

function unseenLevels(tally: Tally): Finding {
  const { binding, doubt, rows, texts } = tally;
  const levels = `${texts.size > 1 ? 'levels' : 'a level'} that training never saw: ${list([...texts].map((text) => `"${text}"`))}`;
  const outcome =
    doubt === 'unseen'
      ? `${counted(rows, 'row has', 'rows have')} no probability.`
      : `${counted(rows, 'row was', 'rows were')} scored with ${doubt === 'averaged' ? "the average of its levels' effects" : 'no effect from it'}.`;
  const message = `${binding.input.name} has ${levels}. ${outcome}`;
  return { code: 'unseen-level', severity: doubt === 'unseen' ? 'warning' : 'info', message, ...onCells([tally]) };
}

function outOfRange(tallies: Tally[]): Finding[] {
  if (tallies.length === 0) return [];
  const columns = tallies.map(
    ({ binding, rows }) => `${binding.input.name} in ${counted(rows, 'row')} (trained on ${trainingRange(binding)})`,
  );
  const codes = tallies.flatMap(({ binding, texts }) => [...texts].map((text) => `${text} in ${binding.input.name}`));
  const advice =
    codes.length > 0 ? ` Note that ${list(codes)} may stand for a missing value. If so, blank those cells.` : '';
  const message = `Values lie outside the training range, so the model extrapolates: ${list(columns)}.${advice}`;
  return [{ code: 'out-of-range', severity: 'warning', message, ...onCells(tallies) }];
}

function filledCells(tallies: Tally[]): Finding[] {
  if (tallies.length === 0) return [];
  const columns = tallies.map(
    ({ binding, rows }) => `${binding.input.name} with ${fillText(binding)} in ${counted(rows, 'row')}`,
  );
  return [
    { code: 'filled', severity: 'info', message: `Missing cells were filled: ${list(columns)}.`, ...onCells(tallies) },
  ];
}

function raisedCells(tallies: Tally[]): Finding[] {
  if (tallies.length === 0) return [];
  const columns = tallies.map(({ binding, rows }) => `${binding.input.name} in ${counted(rows, 'row')}`);
  const message = `Values with no logarithm were taken as the least that training saw: ${list(columns)}.`;
  return [{ code: 'filled', severity: 'warning', message, ...onCells(tallies) }];
}

/** `unscored` is 1 for each row that got no probability. */
export function cellFindings(tallies: Tally[], unscored: Uint8Array): Finding[] {
  const largestFirst = tallies.toSorted((a, b) => b.rows - a.rows);
  const having = (...doubts: Doubt[]) => largestFirst.filter(({ doubt }) => doubts.includes(doubt));
  return [
    ...unscoredRows(having('missing', 'unseen', 'no-logarithm'), unscored),
    ...having('unseen', 'no-effect', 'averaged').slice(0, MOST_COLUMNS).map(unseenLevels),
    ...outOfRange(having('out-of-range')),
    ...raisedCells(having('raised')),
    ...filledCells(having('filled')),
  ];
}
