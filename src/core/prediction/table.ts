// Prediction: a model's arithmetic replayed on new rows.
import { compute } from '../design/compute';
import { logOdds } from '../design/log-odds';
import { predictionFindings } from '../findings/scoring/cells';
import { sharedIntegers } from '../math/shared';
import type { Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { Table } from '../table/table';
import type { Team } from '../team';
import { bindTable, describeDoubt, doubtAt, isFatal } from './cells';

export interface TablePrediction {
  /** Log-odds against the baseline, as [(class − 1) × rows + position]. NaN for a row that cannot be scored. */
  scores: Float64Array;
  findings: Finding[];
  /** Why a row has no score, or null if it has one. */
  why: (position: number) => string | null;
}

/** Scores the given rows, or else all of them. A table that lacks one of the model's columns is refused. */
export function predictTable(team: Team, model: Model, table: Table, rows?: ArrayLike<number>): TablePrediction {
  const bindings = bindTable(model.recipe, table);
  const count = rows?.length ?? table.rows;
  const chosen = sharedIntegers(count);
  for (let i = 0; i < count; i++) chosen[i] = rows ? rows[i] : i;
  const cells = bindings.map((binding) => binding.cells);
  const scores = compute(team, logOdds(model), cells, chosen);

  const unscored = new Uint8Array(count);
  for (let start = 0; start < scores.length; start += count) {
    for (let i = 0; i < count; i++) if (!Number.isFinite(scores[start + i])) unscored[i] = 1;
  }
  const findings = predictionFindings(team, table, bindings, chosen, unscored);
  for (let start = 0; start < scores.length; start += count) {
    for (let i = 0; i < count; i++) if (unscored[i] === 1) scores[start + i] = NaN;
  }

  function why(position: number): string | null {
    if (unscored[position] === 0) return null;
    const row = chosen[position];
    const reasons = bindings.flatMap((binding) => {
      const doubt = doubtAt(binding, row);
      return doubt && isFatal(doubt) ? [describeDoubt(binding, row, doubt)] : [];
    });
    return reasons.slice(0, 5).join('; ') || 'its values are too large to score';
  }
  return { scores, findings, why };
}
