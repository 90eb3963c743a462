import type { Derived } from './options';

/** The columns that a derived feature is made from. */
export const derivedColumns = (derived: Derived): string[] =>
  derived.kind === 'cross' ? derived.columns : [derived.column];
