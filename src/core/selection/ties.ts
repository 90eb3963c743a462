// What formulas show of a leak: a column that the target is computed from, or that is computed from the target's cells.
import type { Column } from '../table/table';

const sourcesOf = (column: Column) => (column.madeOf?.sources ?? [column]).map(({ name }) => name);

/** The file's columns that both are made from. A column of the file is made from itself. */
export function sharedSources(column: Column, target: Column): string[] {
  const ofTarget = sourcesOf(target);
  return sourcesOf(column).filter((name) => ofTarget.includes(name));
}

export function tieToTarget(column: Column, target: Column): 'makes-target' | 'from-target' | null {
  if (!(column.madeOf ?? target.madeOf) || sharedSources(column, target).length === 0) return null;
  return !column.madeOf || target.madeOf?.earlier.includes(column.name) ? 'makes-target' : 'from-target';
}
