// What the design layer hands to the fit: which rows and columns are modelled, and their terms.
import type { Matrix, Sample } from '../kernels/matrix';
import type { Recipe } from '../recipe';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';

export interface Target {
  column: Column;
  /** The baseline comes first. Of two classes, the second is the event. */
  classes: string[];
  /** For each row of the table, a position in `classes`, or -1 for none. On shared memory. */
  labels: Int32Array;
  /** The weight of each class on the rows used. */
  counts: number[];
}

export type LeftOutReason = 'chosen' | 'empty' | 'constant' | 'mostly-missing' | 'date' | 'identifier' | 'free-text';

export interface Selection {
  table: Table;
  target: Target;
  /** In the file's order. */
  inputs: (NumberColumn | CategoryColumn)[];
  weights: NumberColumn | null;
  leftOut: { column: Column; reason: LeftOutReason }[];
  /** The rows used, with their frequency weights. */
  sample: Sample;
}

export interface DesignTerm {
  name: string;
  /** Its position among all the recipe's terms. */
  index: number;
  /** Its position in `recipe.features`, or null for the intercept. */
  feature: number | null;
  /** The level that it stands for, if it is an indicator. */
  level: string | null;
}

export interface Design {
  recipe: Recipe;
  /** One for each term of the matrix. */
  terms: DesignTerm[];
  /** Learned on some rows, and valid on every row of the selection, so that held-out rows can be scored. */
  matrix: Matrix;
}
