// Counts of events that vary more than independent trials would. Pearson's χ² = Σ (events − n p)² / (n p (1 − p)) over the
// file's rows should be about its degrees of freedom.
import { significant } from '../../format';
import { scoreRows } from '../../kernels/rows';
import { chiSquaredPValue } from '../../math/distributions';
import { sigmoid } from '../../math/logistic';
import type { Finding } from '../../results/finding';
import { trialsAt } from '../../selection/trials';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';
import { groupingBy } from './groups';

const CLEARLY = 1.3;
const FALSE_ALARM = 0.005;
/** The χ² law fails for a row that expects next to no events, or next to no others. */
const LEAST_VARIANCE = 0.5;

export function overdispersion({ team, selection, file, options, fit }: Evidence): Finding[] {
  const { groups, sample } = file;
  // Groups' standard errors allow for it already.
  if (!selection.source || groups || fit?.outcome !== 'converged' || options.classWeights === 'balanced') return [];

  const { counts, rows: origins } = selection.source;
  const { name } = counts.events;
  const scores = scoreRows(team, fit.regressors.design.matrix, selection.sample.rows, fit.coefficients);

  let [chiSquared, rows] = [0, 0];
  for (let i = 0; i < origins.length; i++) {
    if (origins[i] === origins[i - 1]) continue;
    const [n, p] = [trialsAt(counts, origins[i]), sigmoid(scores[i])];
    if (n < 2 || n * p * (1 - p) < LEAST_VARIANCE) continue;
    chiSquared += (counts.events.values[origins[i]] - n * p) ** 2 / (n * p * (1 - p));
    rows++;
  }
  const freedom = rows * (1 - fit.optimum.length / sample.rows.length);
  if (!(freedom >= 1 && chiSquared > CLEARLY * freedom && chiSquaredPValue(chiSquared, freedom) < FALSE_ALARM))
    return [];

  const ratio = chiSquared / freedom;
  return [
    {
      code: 'overdispersion',
      severity: 'warning',
      message:
        `${name} varies ${significant(ratio, 2)} times as much from row to row as independent trials would, so the standard errors ` +
        `should be about ${significant(Math.sqrt(ratio), 2)} times as large. Add what the rows differ in, or group them by a column that names each row or its source.`,
      ...onHeaders(file.table, [name]),
      fixes: file.leftOut
        .filter(({ reason, column }) => reason === 'identifier' && column.kind !== 'text')
        .slice(0, 2)
        .map(({ column }) => groupingBy(column.name)),
    },
  ];
}
