// What is modelled: which rows, which columns, and which classes.
import type { Sample } from '../kernels/matrix';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';

export interface Target {
  column: Column;
  /** Where the number of classes does not tell it. */
  family?: 'trials' | 'ordinal';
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
  | 'chosen'
  | 'empty'
  | 'constant'
  | 'mostly-missing'
  | 'date'
  | 'identifier'
  | 'names'
  | 'free-text'
  | 'removes-class'
  | 'outcome'
  | 'makes-target'
  | 'from-target';

/** Each follows a column's name and "is". */
export const REASONS: Record<LeftOutReason, string> = {
  chosen: 'not chosen',
  empty: 'empty',
  constant: 'constant',
  'mostly-missing': 'mostly missing',
  date: 'a date',
  identifier: 'an identifier',
  names: "people's names",
  'free-text': 'free text',
  'removes-class': 'missing for a whole class',
  outcome: 'the outcome in another form',
  'makes-target': 'a source of the target',
  'from-target': 'made from the same cells as the target',
};

/** How many rows have a label of the target, and how many of those were dropped for missing cells. */
export interface ClassLoss {
  label: string;
  rows: number;
  dropped: number;
}

/** The columns of a target that counts events. */
export interface Counts {
  events: NumberColumn;
  /** The trials, or the non-events. */
  other: NumberColumn;
  otherIsTotal: boolean;
}

/** Rows that belong together, such as one patient's. */
export interface Groups {
  column: InputColumn;
  /** For each row used, by its place in the table: its group, from 0. On shared memory. */
  codes: Int32Array;
  count: number;
  /** Rows with no cell in the column. Each is a group of its own. */
  blank: number;
  /** No option named it. */
  guessed: boolean;
}

export interface Selection {
  table: Table;
  target: Target;
  /** In the file's order. */
  inputs: InputColumn[];
  weights: NumberColumn | null;
  /** `classes` are those that the column's missing cells would have removed. */
  leftOut: { column: Column; reason: LeftOutReason; classes?: string[] }[];
  /** Null without weights. Sampling weights are scaled to a mean of 1. */
  weightKind: 'frequency' | 'sampling' | null;
  /** The column that counts the trials or the non-events, where the target counts events. */
  trials: NumberColumn | null;
  groups: Groups | null;
  /** Columns that could be the group, where none was taken. */
  possibleGroups: Column[];
  /** The rows used, with their weights. */
  sample: Sample;
  /** Where each row of the file has become a row of events and one of non-events: the file's own, and which each came from. */
  source?: { selection: Selection; rows: Int32Array; counts: Counts };
  /** How many rows are not used, each under the first of these reasons that holds. */
  unused: {
    filtered: number;
    blankTarget: number;
    excludedClass: number;
    excludedRow: number;
    zeroWeight: number;
    incomplete: number;
  };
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
