// A page of rows with their predictions.
import { familyOf } from '../family/response';
import { sigmoid } from '../math/logistic';
import { cellsAt } from '../math/shared';
import type { Predictions } from '../metrics/predictions';
import { sortTagged } from '../metrics/sort';
import type { Analyses, AnalysisRequest, PredictedRow } from '../results/on-request';
import type { Selection } from '../selection/selection';
import { trialsAt } from '../selection/trials';
import { cellText } from '../table/table';
import type { Team } from '../team';

const COLUMNS = 12;

type Request = Omit<Extract<AnalysisRequest, { kind: 'rows' }>, 'kind'>;

export function pageRows(
  team: Team,
  selection: Selection,
  predictions: Predictions,
  heldOut: boolean,
  threshold: number,
  { order, offset: wanted, count }: Request,
): Analyses['rows'] {
  const { table, target } = selection;
  const columns = selection.inputs.slice(0, COLUMNS);
  const { source } = selection;
  const counts = source && trialCounts(source);
  let positions = source
    ? inFileOrder(cellsAt(source.rows, predictions.rows), source.selection.table.rows)
    : inFileOrder(predictions.rows, table.rows);
  if (order !== 'file') {
    const worst = () =>
      counts ? surprises(predictions, positions, counts) : margins(predictions, positions, threshold);
    const keys = order === 'worst' ? worst() : heights(predictions, positions, threshold);
    if (order === 'highest') for (let i = 0; i < keys.length; i++) keys[i] = -keys[i];
    positions = sortTagged(team, { keys, tags: positions }).tags;
  }

  // The last fit may have had more predictions than this one.
  const offset = wanted < positions.length ? wanted : 0;
  const read = reader(predictions, threshold);
  const describe = (position: number): PredictedRow => {
    const row = predictions.rows[position];
    const { probability, predicted } = read(position);
    return {
      line: table.lines[row],
      probability,
      predicted: target.classes[predicted],
      actual: counts ? counts(row).map(String).join(' of ') : target.classes[predictions.labels[position]],
      cells: columns.map((column) => cellText(column, row)),
    };
  };
  return {
    order,
    offset,
    total: positions.length,
    heldOut,
    columns: columns.map(({ name }) => name),
    rows: Array.from(positions.subarray(offset, offset + count), describe),
  };
}

/** The position of each row's first prediction. */
function inFileOrder(rows: Int32Array, tableRows: number): Int32Array {
  const positions = new Int32Array(tableRows).fill(-1);
  for (let i = rows.length - 1; i >= 0; i--) positions[rows[i]] = i;
  let count = 0;
  for (let row = 0; row < tableRows; row++) if (positions[row] >= 0) positions[count++] = positions[row];
  return positions.subarray(0, count);
}

/** The events and the trials of the file's row that a row came from. */
function trialCounts({ counts, rows }: NonNullable<Selection['source']>): (row: number) => [number, number] {
  return (row) => [counts.events.values[rows[row]], trialsAt(counts, rows[row])];
}

/** Minus the square of Pearson's residual, so that the worst come first. */
function surprises(
  { rows, scores }: Predictions,
  positions: Int32Array,
  counts: (row: number) => [number, number],
): Float64Array {
  return Float64Array.from(positions, (position) => {
    const [events, trials] = counts(rows[position]);
    const p = sigmoid(scores[position]);
    return -((events - trials * p) ** 2) / Math.max(Number.MIN_VALUE, trials * p * sigmoid(-scores[position]));
  });
}

/** By how much the true class wins, in log-odds. It is negative for a miss. */
function margins(predictions: Predictions, positions: Int32Array, threshold: number): Float64Array {
  const { labels, scores } = predictions;
  const family = familyOf(predictions);
  const all = { scores, rows: labels.length };
  const keys = new Float64Array(positions.length);
  for (let i = 0; i < keys.length; i++) keys[i] = family.margin(all, positions[i], labels[positions[i]], threshold);
  return keys;
}

/** Numbers that rise with the probability that is shown. */
function heights(predictions: Predictions, positions: Int32Array, threshold: number): Float64Array {
  const read = reader(predictions, threshold);
  const keys = new Float64Array(positions.length);
  for (let i = 0; i < keys.length; i++) keys[i] = read(positions[i]).height;
  return keys;
}

/** A row shows the event's probability, or where there is no event that of its predicted class. */
function reader(predictions: Predictions, threshold: number) {
  const family = familyOf(predictions);
  const scores = { scores: predictions.scores, rows: predictions.rows.length };
  const probabilities = new Float64Array(family.classes);
  return (position: number) => {
    family.probabilities(scores, position, probabilities);
    const predicted = family.decide(probabilities, threshold);
    const shown = family.event ?? predicted;
    return {
      predicted,
      probability: probabilities[shown],
      height: family.rank(scores, position, probabilities, shown),
    };
  };
}
