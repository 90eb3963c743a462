// Where a scored file is not simply its input's rows with their predictions.
import { counted } from '../../format';
import { MOST_PLACES } from '../../prediction/tally';
import type { Finding } from '../../results/finding';

function markedLines(lines: number[], finding: Pick<Finding, 'code' | 'message'>): Finding[] {
  if (lines.length === 0) return [];
  const places = lines.slice(0, MOST_PLACES).map((line) => ({ line, field: null }));
  return [{ ...finding, severity: 'info', columns: [], places, fixes: [] }];
}

export function blankRows(lines: number[]): Finding[] {
  const rows = counted(lines.length, 'blank row keeps its', 'blank rows keep their');
  return markedLines(lines, { code: 'unscored-rows', message: `${rows} place among the others, with no probability.` });
}

export function guardedCells(lines: number[]): Finding[] {
  const message =
    `In ${counted(lines.length, 'row')}, a cell that starts with =, +, - or @ was written with a ' before it, ` +
    "so that no spreadsheet runs it as a formula. Scoring reads such a cell without the '.";
  return markedLines(lines, { code: 'guarded-cells', message });
}
