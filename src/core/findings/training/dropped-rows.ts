// Rows that are not used, for missing cells, the row filter, a weight of zero, or a class that was left out.
import type { Checked } from '../../fit/plan';
import { count, counted, list, percent } from '../../format';
import { shortFormula } from '../../formulas/words';
import { FILL_MISSING, leaveOut, setting, USE_EVERY_ROW } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { firstRows, isMissingAt, rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';
import { MOST_NAMES, onHeaders } from '../marks';

/** Losing this share of the rows may bias the model. */
const MANY = 0.05;
/** A column with at most this many missing cells is marked on them, and not on its header. */
const FEW_CELLS = 20;

/** A class that keeps no more than this of the share that the others keep has its odds understated by a tenth. */
const UNEVEN = 0.9;
/** The difference must also be this many standard errors, and rest on this many rows, or it may be chance. */
const BEYOND_CHANCE = 3;

const leftOut = (rows: number) => `${counted(rows, 'row was', 'rows were')} left out`;

/** Says which classes lost all their rows, or else which lost far more than the others. Empty if none did. */
function unevenLoss({ target, losses, sample, unused }: Checked): string {
  if (!target) return '';
  const { name } = target.column;
  const gone = losses.filter(({ rows, dropped }) => dropped === rows).map(({ label }) => label);
  if (gone.length > 0) return ` That is every row where ${name} is ${list(gone)}, so the model knows nothing of those.`;
  const all = unused.incomplete + sample.rows.length;
  const overall = unused.incomplete / all;
  const [worst] = losses
    .map((loss) => ({
      ...loss,
      own: loss.dropped / loss.rows,
      others: (unused.incomplete - loss.dropped) / (all - loss.rows),
    }))
    .filter(({ rows, dropped, own, others }) => {
      const error = Math.sqrt(overall * (1 - overall) * (1 / rows + 1 / (all - rows)));
      return 1 - own <= UNEVEN * (1 - others) && own - others >= BEYOND_CHANCE * error && dropped >= BEYOND_CHANCE;
    })
    .sort((a, b) => b.own - a.own);
  if (!worst) return '';
  const { label, rows, dropped, own, others } = worst;
  return (
    ` They include ${count(dropped)} of the ${count(rows)} rows where ${name} is ${label} (${percent(own)}, against ` +
    `${percent(others)} of the others), so the model makes ${label} look rarer than it is.`
  );
}

function incompleteRows(selection: Checked): Finding[] {
  const { table, target, weights, inputs, sample, unused, incomplete } = selection;
  if (!unused.incomplete) return [];
  const share = unused.incomplete / (unused.incomplete + sample.rows.length);
  const names = incomplete.map(({ column }) => column.name);
  const causes =
    incomplete.length === 1 ? names : incomplete.map(({ column, rows }) => `${column.name} (${count(rows)})`);
  const places = incomplete.slice(0, MOST_NAMES).flatMap(({ column, rows }) => {
    if (rows > FEW_CELLS / Math.min(incomplete.length, 4)) return onHeaders(table, [column.name]).places;
    return firstRows(table, (row) => isMissingAt(column, row) && target?.labels[row] !== -1, rows).map((row) => ({
      ...rowPlace(table, row, column),
      message: `${column.name} is missing, so this row was left out.`,
    }));
  });
  const uneven = unevenLoss(selection);
  const fillable = incomplete.filter(({ column }) => column !== weights && column !== selection.trials);
  const fixes: Finding['fixes'] = [];
  if (fillable.length) fixes.push(FILL_MISSING);
  if (fillable.length && inputs.length > 1) fixes.push(leaveOut([fillable[0].column.name]));
  return [
    {
      code: 'dropped-rows',
      severity: share >= MANY || uneven ? 'warning' : 'info',
      message: `${leftOut(unused.incomplete)} (${percent(share)}) for missing cells in ${list(causes, MOST_NAMES)}.${uneven}`,
      columns: names,
      places,
      fixes,
    },
  ];
}

export function droppedRows({ file: selection, options: { excludeClasses, excludeRows, where } }: Evidence): Finding[] {
  const { table, target, weights, trials, unused } = selection;
  const findings = incompleteRows(selection);
  if (unused.filtered) {
    const { undecided } = table.filter!;
    const blanks =
      undecided > 0 ? ` For ${count(undecided)} of them it has no answer, as where a cell is missing.` : '';
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.filtered)}, as chosen, by the row filter ${shortFormula(where!)}.${blanks}`,
      columns: [],
      places: [],
      fixes: [USE_EVERY_ROW],
    });
  }
  if (unused.zeroWeight) {
    const causes = [weights && `a weight of 0 in ${weights.name}`, trials && 'having no trials'].filter(Boolean);
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.zeroWeight)} for ${causes.join(', or ')}.`,
      ...onHeaders(table, [(weights ?? trials)!.name]),
      fixes: [],
    });
  }
  if (target && unused.excludedClass) {
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.excludedClass)}, as chosen, where ${target.column.name} is ${list(excludeClasses)}.`,
      ...onHeaders(table, [target.column.name]),
      fixes: [setting('Use every class', { excludeClasses: null })],
    });
  }
  if (unused.excludedRow) {
    const cells = excludeRows.map(({ column, value }) => `${column} is ${value}`);
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.excludedRow)}, as chosen, where ${list(cells)}.`,
      ...onHeaders(table, [...new Set(excludeRows.map(({ column }) => column))]),
      fixes: [setting('Use those rows again', { excludeRows: null })],
    });
  }
  return findings;
}
