// Prediction: a model's arithmetic replayed on new rows.
import { compute } from '../design/compute';
import { logOdds } from '../design/log-odds';
import { cellFindings } from '../findings/scoring/cells';
import { shiftFindings } from '../findings/scoring/shift';
import { count } from '../format';
import { sharedIntegers } from '../math/shared';
import type { Finding } from '../results/finding';
import type { Model } from '../results/model';
import { findShifts } from '../shift/find-shifts';
import type { Table } from '../table/table';
import type { Team } from '../team';
import { bindTable, doubtsOfRow, isFatal, type ColumnBinding } from './cells';
import { standInCells, withAverages, withTypicalFills } from './stand-ins';
import { tallyDoubts } from './tally';

const NOTED_CELLS = 5;

export interface TablePrediction {
  /** The rows that were asked for. */
  rows: Int32Array;
  /** As [output × rows + position]. NaN for a row that cannot be scored. */
  scores: Float64Array;
  findings: Finding[];
  /** Whether `fill` would score a row that has no probability. */
  fillable: boolean;
  /** The columns with a cell that `rowNote` has to mention. */
  doubtful: ColumnBinding[];
}

/**
 * Scores the given rows, or else all of them. A table that lacks one of the model's columns is refused. With `fill`,
 * something stands in for each cell that would leave its row with no probability.
 */
export function predictTable(
  team: Team,
  model: Model,
  table: Table,
  chosen?: ArrayLike<number>,
  fill = false,
): TablePrediction {
  const bindings = fill
    ? bindTable(withTypicalFills(model.recipe), table).map((binding) => ({ ...binding, standsIn: true }))
    : bindTable(model.recipe, table);
  const rows = sharedIntegers(chosen?.length ?? table.rows);
  for (let i = 0; i < rows.length; i++) rows[i] = chosen ? chosen[i] : i;
  const cells = bindings.map((binding) => (fill ? standInCells(binding) : binding.cells));
  const scores = compute(team, fill ? withAverages(model, logOdds(model)) : logOdds(model), cells, rows);

  const { tallies, unscored } = tallyDoubts(team, table, bindings, rows);
  for (let start = 0; start < scores.length; start += rows.length) {
    for (let i = 0; i < rows.length; i++) if (!Number.isFinite(scores[start + i])) unscored[i] = 1;
  }
  for (let start = 0; start < scores.length; start += rows.length) {
    for (let i = 0; i < rows.length; i++) if (unscored[i] === 1) scores[start + i] = NaN;
  }
  // Reading's fixes change a run's options, which a saved model no longer has.
  const reading = table.findings.map((finding) => ({ ...finding, fixes: [] }));
  const doubtful = [...new Set(tallies.map(({ binding }) => binding))];
  const fillable = tallies.some(({ doubt }) => isFatal(doubt));
  const shifts = shiftFindings(model, table, findShifts(model, bindings, rows, { scores, rows: rows.length }));
  return { rows, scores, doubtful, fillable, findings: [...cellFindings(tallies, unscored), ...shifts, ...reading] };
}

/** Why a row has no probability, or else which of its cells were filled or stretch the model. Null if none. */
export function rowNote(doubtful: ColumnBinding[], row: number, record: string[], scored: boolean): string | null {
  const remarks = doubtsOfRow(doubtful, row, record);
  if (scored && remarks.length === 0) return null;
  const clauses = remarks.filter(({ fatal }) => scored || fatal).map(({ clause }) => clause);
  const more = clauses.length > NOTED_CELLS ? `; and ${count(clauses.length - NOTED_CELLS)} more` : '';
  return clauses.slice(0, NOTED_CELLS).join('; ') + more || 'its values are too large to score';
}
