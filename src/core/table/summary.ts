import type { ColumnSummary, TableSummary } from '../results/report';
import type { CategoryColumn, Column, Table } from './table';

const LISTED_LEVELS = 100;

function commonestLevels({ levels, counts }: CategoryColumn): ColumnSummary['levels'] {
  const total = levels.length;
  if (total <= LISTED_LEVELS) return { total, names: levels, counts };
  const least = Int32Array.from(counts).sort()[total - LISTED_LEVELS];
  let ties = LISTED_LEVELS - counts.filter((count) => count > least).length;
  const kept = [...counts.keys()].filter((level) => counts[level] > least || (counts[level] === least && ties-- > 0));
  return { total, names: kept.map((level) => levels[level]), counts: kept.map((level) => counts[level]) };
}

export function summariseColumn(column: Column): ColumnSummary {
  const { name, kind, missing, missingCodes } = column;
  const histogram =
    kind === 'number' && column.histogram.length > 0
      ? { minimum: column.minimum, maximum: column.maximum, counts: column.histogram, integers: column.integers }
      : null;
  return {
    name,
    kind,
    missing,
    ...(missingCodes && { missingCodes }),
    ...(column.kind !== 'number' && column.dates && { dates: true }),
    histogram,
    levels: kind === 'category' ? commonestLevels(column) : null,
  };
}

/** Looks at no row. */
export function summarise(table: Table): TableSummary {
  return { rows: table.rows, format: table.format, columns: table.columns.map(summariseColumn) };
}
