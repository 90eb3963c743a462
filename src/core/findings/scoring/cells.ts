// What scoring a table had to skip, fill or stretch.
import type { LevelCells } from '../../design/loops';
import { count, counted, list } from '../../format';
import {
  describeDoubt,
  doubtAt,
  isFatal,
  textAt,
  trainingRange,
  type ColumnBinding,
  type Doubt,
} from '../../prediction/cells';
import type { Finding, Place } from '../../results/finding';
import { rowPlace, type Table } from '../../table/table';
import type { Team } from '../../team';

const MOST_PLACES = 20;
const MOST_COLUMNS = 10;

interface Tally {
  binding: ColumnBinding;
  doubt: Doubt;
  rows: number;
  places: Place[];
  texts: Set<string>;
}

/** Also sets `unscored` to 1 at each position whose row can have no probability. */
export function predictionFindings(
  team: Team,
  table: Table,
  bindings: ColumnBinding[],
  rows: Int32Array,
  unscored: Uint8Array,
): Finding[] {
  const tallies = bindings.flatMap((binding) => {
    team.checkpoint();
    return isBeyondDoubt(binding) ? [] : tallyDoubts(table, binding, rows, unscored);
  });
  tallies.sort((a, b) => b.rows - a.rows);
  const having = (...doubts: Doubt[]) => tallies.filter(({ doubt }) => doubts.includes(doubt));
  const findings = having('unseen', 'no-effect').slice(0, MOST_COLUMNS).map(unseenFinding);

  let lost = 0;
  for (let i = 0; i < unscored.length; i++) lost += unscored[i];
  if (lost > 0) {
    const fatal = having('missing', 'unseen', 'no-logarithm');
    const causes = fatal.map((tally) => `${tally.binding.input.name} ${FAULTS[tally.doubt]} in ${count(tally.rows)}`);
    const message = `${count(lost)} of ${counted(rows.length, 'row')} could not be scored: ${list(causes) || 'the values are too large'}.`;
    findings.unshift({
      ...findingOf('unscored-rows', 'warning', message, fatal),
      places: placesOf(having('missing', 'no-logarithm')),
    });
  }
  const beyond = having('out-of-range');
  if (beyond.length > 0) {
    const columns = beyond.map(
      ({ binding: { input }, rows }) => `${input.name} in ${counted(rows, 'row')} (trained on ${trainingRange(input)})`,
    );
    const message = `Values lie outside the training range, so the model extrapolates: ${list(columns)}.`;
    findings.push(findingOf('out-of-range', 'warning', message, beyond));
  }
  const filled = having('filled');
  if (filled.length > 0) {
    const columns = filled.map(
      ({ binding: { input }, rows }) => `${input.name} with ${input.fill} in ${counted(rows, 'row')}`,
    );
    findings.push(findingOf('filled', 'info', `Missing cells were filled: ${list(columns)}.`, filled));
  }
  return findings;
}

const FAULTS: Partial<Record<Doubt, string>> = {
  missing: 'is missing',
  unseen: 'has an unseen level',
  'no-logarithm': 'has no logarithm',
};

/** Told from the column's summary, with no pass over its rows. */
function isBeyondDoubt({ input, column, cells }: ColumnBinding): boolean {
  if (column.missing > 0) return false;
  if (input.kind === 'number' && column.kind === 'number') {
    return column.minimum >= input.minimum && column.maximum <= input.maximum;
  }
  return !(cells as LevelCells).positions.includes(-1, 1);
}

function tallyDoubts(table: Table, binding: ColumnBinding, rows: Int32Array, unscored: Uint8Array): Tally[] {
  const tallies = new Map<Doubt, Tally>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const doubt = doubtAt(binding, row);
    if (doubt === null) continue;
    if (isFatal(doubt)) unscored[i] = 1;
    let tally = tallies.get(doubt);
    if (!tally) tallies.set(doubt, (tally = { binding, doubt, rows: 0, places: [], texts: new Set() }));
    if (doubt === 'unseen' || doubt === 'no-effect') tally.texts.add(textAt(binding, row));
    if (tally.rows++ >= MOST_PLACES) continue;
    tally.places.push({ ...rowPlace(table, row, binding.column), message: `${describeDoubt(binding, row, doubt)}.` });
  }
  return [...tallies.values()];
}

const placesOf = (tallies: Tally[]) => tallies.flatMap(({ places }) => places).slice(0, MOST_PLACES);

function findingOf(code: Finding['code'], severity: Finding['severity'], message: string, tallies: Tally[]): Finding {
  const columns = [...new Set(tallies.map(({ binding }) => binding.column.name))];
  return { code, severity, message, columns, places: placesOf(tallies), fixes: [] };
}

function unseenFinding(tally: Tally): Finding {
  const { binding, doubt, rows, texts } = tally;
  const levels = `${texts.size > 1 ? 'levels' : 'a level'} that training never saw: ${list([...texts].map((text) => `"${text}"`))}`;
  const outcome =
    doubt === 'unseen'
      ? `${counted(rows, 'row has', 'rows have')} no probability.`
      : `${counted(rows, 'row was', 'rows were')} scored with no effect from it.`;
  const message = `${binding.input.name} has ${levels}. ${outcome}`;
  return findingOf('unseen-level', doubt === 'unseen' ? 'warning' : 'info', message, [tally]);
}
