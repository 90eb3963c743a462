// Sets two models' held-out losses side by side, row by row, so that the luck of the rows cancels.
import { familyOf } from '../family/response';
import { dot, sum } from '../math/vector';
import type { Predictions } from '../metrics/predictions';
import type { Selection } from '../selection/selection';
import type { Units } from './folds';

/** Each held-out row's loss and weight, by its place in the table. A row that several folds share has its mean loss. */
export interface RowLosses {
  losses: Float64Array;
  weights: Float64Array;
}

export function lossesByRow(predictions: Predictions, tableRows: number): RowLosses {
  const { rows, labels, scores } = predictions;
  const family = familyOf(predictions);
  const [totals, weights] = [new Float64Array(tableRows), new Float64Array(tableRows)];
  const all = { scores, rows: rows.length };
  for (let i = 0; i < rows.length; i++) {
    const weight = predictions.weights?.[i] ?? 1;
    totals[rows[i]] += weight * family.loss(all, i, labels[i]);
    weights[rows[i]] += weight;
  }
  return { losses: totals.map((total, row) => total / weights[row] || 0), weights };
}

export const meanLoss = ({ losses, weights }: RowLosses) => dot(losses, weights) / sum(weights);

/** How far the mean of some losses lies below that of others, and the standard error of that. */
export function gainOver(
  own: RowLosses,
  other: (row: number) => number,
  { selection, copies }: { selection: Selection; copies?: Units | null },
): { gain: number; error: number } {
  const groups = selection.groups ?? copies;
  const total = sum(own.weights);
  const rows = [...own.weights.keys()].filter((row) => own.weights[row] > 0);
  const gain = rows.reduce((all, row) => all + own.weights[row] * (other(row) - own.losses[row]), 0) / total;
  // A row with a frequency weight is that many independent cases.
  const counted = !groups && selection.weightKind !== 'sampling';
  const excess = new Float64Array(groups?.count ?? own.losses.length);
  for (const row of rows) {
    const spread = counted ? Math.sqrt(own.weights[row]) : own.weights[row];
    excess[groups?.codes[row] ?? row] += spread * (other(row) - own.losses[row] - gain);
  }
  return { gain, error: Math.sqrt(dot(excess, excess)) / total };
}
