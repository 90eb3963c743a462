// Rows that are not used, for missing cells, a weight of zero, or a class that was left out.
import type { Checked } from '../../fit/plan';
import { count, counted, list, percent } from '../../format';
import type { Finding } from '../../results/finding';
import { rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';
import { firstRows, isMissingAt, leaveOut, MOST_NAMES, onHeaders } from '../marks';

/** Losing this share of the rows may bias the model. */
const MANY = 0.05;
/** A column with at most this many missing cells is marked on them, and not on its header. */
const FEW_CELLS = 20;

const leftOut = (rows: number) => `${counted(rows, 'row')} ${rows === 1 ? 'was' : 'were'} left out`;

function incompleteRows({ table, target, weights, inputs, sample, unused, incomplete }: Checked): Finding[] {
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
  const fillable = incomplete.filter(({ column }) => column !== weights);
  const fixes: Finding['fixes'] = [];
  if (fillable.length)
    fixes.push({ title: 'Fill missing cells', change: { kind: 'set', options: { missing: 'fill' } } });
  if (fillable.length && inputs.length > 1) fixes.push(leaveOut([fillable[0].column.name]));
  return [
    {
      code: 'dropped-rows',
      severity: share >= MANY ? 'warning' : 'info',
      message: `${leftOut(unused.incomplete)} (${percent(share)}) for missing cells in ${list(causes, MOST_NAMES)}.`,
      columns: names,
      places,
      fixes,
    },
  ];
}

export function droppedRows({ selection, options: { excludeClasses } }: Evidence): Finding[] {
  const { table, target, weights, unused } = selection;
  const findings = incompleteRows(selection);
  if (weights && unused.zeroWeight) {
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.zeroWeight)} for a weight of 0 in ${weights.name}.`,
      ...onHeaders(table, [weights.name]),
      fixes: [],
    });
  }
  if (target && unused.excludedClass) {
    findings.push({
      code: 'dropped-rows',
      severity: 'info',
      message: `${leftOut(unused.excludedClass)}, as chosen, where ${target.column.name} is ${list(excludeClasses)}.`,
      ...onHeaders(table, [target.column.name]),
      fixes: [{ title: 'Use every class', change: { kind: 'set', options: { excludeClasses: null } } }],
    });
  }
  return findings;
}
