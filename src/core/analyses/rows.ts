// A page of rows with their predictions.
import { sigmoid, softmax } from '../math/logistic';
import type { Predictions } from '../metrics/predictions';
import { sortTagged } from '../metrics/sort';
import type { Analyses, AnalysisRequest, PredictedRow } from '../results/on-request';
import type { Selection } from '../selection/selection';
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
  { order, offset, count }: Request,
): Analyses['rows'] {
  const { table, target } = selection;
  const columns = selection.inputs.slice(0, COLUMNS);
  let positions = inFileOrder(predictions.rows, table.rows);
  if (order !== 'file') {
    const keys = order === 'worst' ? margins(predictions, positions, threshold) : heights(predictions, positions);
    if (order === 'highest') for (let i = 0; i < keys.length; i++) keys[i] = -keys[i];
    positions = sortTagged(team, { keys, tags: positions }).tags;
  }

  const describe = (position: number): PredictedRow => {
    const row = predictions.rows[position];
    const { probability, predicted } = decide(predictions, position, threshold);
    return {
      line: table.lines[row],
      probability,
      predicted: target.classes[predicted],
      actual: target.classes[predictions.labels[position]],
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

/** By how much the true class wins, in log-odds. It is negative for a miss. */
function margins({ labels, scores, classes }: Predictions, positions: Int32Array, threshold: number): Float64Array {
  const baseline = classes === 2 && threshold > 0 && threshold < 1 ? Math.log(threshold / (1 - threshold)) : 0;
  const keys = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i++) {
    const position = positions[i];
    let own = 0;
    let rival = -Infinity;
    for (let k = 0; k < classes; k++) {
      const score = k === 0 ? baseline : scores[(k - 1) * labels.length + position];
      if (k === labels[position]) own = score;
      else if (score > rival) rival = score;
    }
    keys[i] = own - rival;
  }
  return keys;
}

/** Numbers that rise with the probability that is shown. */
function heights({ labels, scores, classes }: Predictions, positions: Int32Array): Float64Array {
  const keys = new Float64Array(positions.length);
  const probabilities = new Float64Array(classes);
  for (let i = 0; i < positions.length; i++) {
    if (classes === 2) keys[i] = scores[positions[i]];
    else {
      softmax(scores, positions[i], labels.length, probabilities);
      for (let k = 0; k < classes; k++) keys[i] = Math.max(keys[i], probabilities[k]);
    }
  }
  return keys;
}

function decide({ labels, scores, classes }: Predictions, position: number, threshold: number) {
  if (classes === 2) {
    const probability = sigmoid(scores[position]);
    return { probability, predicted: +(probability > threshold) };
  }
  const probabilities = new Float64Array(classes);
  softmax(scores, position, labels.length, probabilities);
  const probability = Math.max(...probabilities);
  return { probability, predicted: probabilities.indexOf(probability) };
}
