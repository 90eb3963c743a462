// The rows of the coefficient table as text: for the command line, a report, a picture and the clipboard.
import { figureOrBlank, pValue, ratioOf, span } from '../format';
import type { Model } from '../results/model';
import type { CoefficientTable, TableGroup, TableRow } from './descriptions';

/** A cell is blank where its figure does not apply. Estimates have so many `digits`. */
export function rowCells({ kind, name, comparison, term, effect, pValue: p }: TableRow, digits: number) {
  const { ratio, interval } = effect ? ratioOf(effect) : { ratio: '', interval: '' };
  return {
    name,
    estimate: figureOrBlank(term && term.estimate, digits),
    standardError: figureOrBlank(term && term.standardError, digits),
    p: p === null ? '' : pValue(p),
    comparison: kind === 'curve' ? 'curve' : comparison,
    ratio,
    interval,
  };
}

/** Every row, less the headings that would be a name and nothing else. */
export const filledRows = ({ groups }: Pick<CoefficientTable, 'groups'>): TableRow[] =>
  groups.flatMap(({ rows }) => rows.filter((row) => row.term ?? row.effect ?? row.test));

/** A header, and then rows that each stand alone. A column with no entry is left out. The first `words` columns are text. */
export function coefficientGrid(rows: TableRow[], intervals: Model['intervals']): { cells: string[][]; words: number } {
  const limits = intervals === 'profile' ? '95% profile interval' : '95% interval';
  const header = ['Class', 'Term', 'Comparison', 'Odds ratio', limits, 'p', 'Estimate', 'Standard error'];
  const body = rows.map((row) => {
    const { name, comparison, ratio, interval, p, estimate, standardError } = rowCells(row, 3);
    return [row.class ?? '', name, comparison, ratio || ratioText(row), interval, p, estimate, standardError];
  });
  const shown = [...header.keys()].filter((column) => body.some((row) => row[column] !== ''));
  return {
    cells: [header, ...body].map((row) => shown.map((column) => row[column])),
    words: shown.filter((column) => column < header.indexOf('Odds ratio')).length,
  };
}

/** What a row is called among its group's, and the small words that go before its comparison. */
export function namesOf(group: TableGroup, row: TableRow): [name: string, detail: string] {
  if (row === group.rows[0] && row.label !== row.name && row.kind === 'term')
    return group.columns.length > 1 ? [row.name, ''] : [group.name, row.label === group.name ? '' : row.label];
  if (row.class === null) return [row.label, ''];
  return [row.label === group.name ? row.class : `${row.class} · ${row.label}`, ''];
}

/** The same with the comparison, as "age" and "per 10". */
export function nameWithin(
  group: TableGroup,
  row: TableRow,
  comparison = row.comparison,
): { name: string; detail: string } {
  const [name, detail] = namesOf(group, row);
  return { name, detail: `${detail} ${comparison}`.trim() };
}

/** "1.52 (1.20 to 1.93)", or for a row that folds others how far their odds ratios reach: "from 0.40 to 2.31". */
export function ratioText({ effect, reach }: Pick<TableRow, 'effect' | 'reach'>): string {
  if (!effect) return reach ? `from ${span(reach, (estimate) => ratioOf({ estimate, interval: null }).ratio)}` : '';
  const { ratio, interval } = ratioOf(effect);
  return interval ? `${ratio} (${interval})` : ratio;
}
