// What is modelled: which rows, which columns, and which classes.
import type { Sample } from '../kernels/matrix';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';

export interface Target {
  column: Column;
  /** The baseline comes first. Of two classes, the second is the event. */
  classes: string[];
  /** For each row of the table, a position in `classes`, or -1 for none. On shared memory. */
  labels: Int32Array;
  /** The weight of each class on the rows used. */
  counts: number[];
  /** Where `positive` names one of three or more labels: the others, which together are the baseline `not LABEL`. */
  pooled: { label: string; count: number }[];
}

export type InputColumn = NumberColumn | CategoryColumn;

export type LeftOutReason =
  'chosen' | 'empty' | 'constant' | 'mostly-missing' | 'date' | 'identifier' | 'names' | 'free-text' | 'removes-class';

/** How many rows have a label of the target, and how many of those were dropped for missing cells. */
export interface ClassLoss {
  label: string;
  rows: number;
  dropped: number;
}

export interface Selection {
  table: Table;
  target: Target;
  /** In the file's order. */
  inputs: InputColumn[];
  weights: NumberColumn | null;
  /** `classes` are those that the column's missing cells would have removed. */
  leftOut: { column: Column; reason: LeftOutReason; classes?: string[] }[];
  /** The rows used, with their frequency weights. */
  sample: Sample;
  /** How many rows are not used, each under the first of these reasons that holds. */
  unused: { blankTarget: number; excludedClass: number; zeroWeight: number; incomplete: number };
  /** The columns whose missing cells made rows incomplete, most rows first. A row may count under several. */
  incomplete: { column: InputColumn; rows: number }[];
  /** Empty if no row was incomplete, or there is no target. */
  losses: ClassLoss[];
  /** The least and greatest value of each number input on the rows used, by name. */
  ranges: Map<string, [number, number]>;
}

export type InputSelection = Omit<Selection, 'target'>;

/** The level that a category's missing cells become when they are filled. */
export const MISSING_LEVEL = '(missing)';
