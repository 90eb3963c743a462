// The coefficient table and an effect chart as plain data. The panel and every document print from these.
// Their sentences are plain text, and may hold the user's names and levels.
import type { Term } from '../results/model';
import type { LikelihoodRatio } from '../results/on-request';

/** A difference in log-odds. Its exponential is an odds ratio. */
export interface Contrast {
  estimate: number;
  standardError: number | null;
  interval: [number, number] | null;
}

/** The increase in a number column that an odds ratio is for. */
export interface Unit {
  column: string;
  size: number;
}

export interface Units {
  /** For the columns that are not `chosen`: a power of ten that suits each, 1, or a standard deviation. */
  rule: 'round' | 'one' | 'deviation';
  chosen: Unit[];
}

/** Log-odds against those at the column's typical value. */
export interface Curve {
  values: number[];
  /** One, or one for each class but the baseline. */
  lines: Contrast[][];
}

export interface TableRow {
  /** A `heading` stands over its group's other rows, and a `curve` also stands for the terms that it folds. */
  kind: 'heading' | 'curve' | 'term' | 'subgroup';
  /** Whole, for a row that stands alone: "plan=Plus". */
  name: string;
  /** Short, for a row under its group's name: "Plus". */
  label: string;
  /** For softmax, the class whose odds against the baseline it is about. */
  class: string | null;
  /** What its odds ratio compares: "per 10", "vs Basic". For a row that has none, what it is. */
  comparison: string;
  /** Where the comparison begins with a unit that can be changed: that, and the words for it. */
  unit: (Unit & { text: string }) | null;
  /** The log of its odds ratio, for that comparison. An intercept, a cut, and a term with no reading alone have none. */
  effect: Contrast | null;
  /** The coefficient itself, in the file's own units. */
  term: Term | null;
  pValue: number | null;
  /** Wald's test of all the terms that it stands for. Over a cross, that is the test of the interaction. */
  test: LikelihoodRatio | null;
  curve: Curve | null;
  /** The least and greatest log odds ratio among what it folds. */
  reach: [number, number] | null;
  /** What it means, for a hover. */
  explanation: string[];
}

/** The rows of one column, of several that act together, or of the intercept, which has no `columns`. */
export interface TableGroup {
  id: string;
  name: string;
  /** Over subgroups, the column whose effect they give comes first. */
  columns: string[];
  importance: number;
  /** How many terms it shows only when it is opened. */
  folded: number;
  open: boolean;
  hasSubgroups: boolean;
  /** The first names the group. */
  rows: TableRow[];
}

export interface CoefficientTable {
  groups: TableGroup[];
  /** Of all its pages. */
  rows: number;
  /** The first row of this page. */
  offset: number;
}

export interface ChartPoint {
  /** The column's value, or a position among the chart's `levels`. */
  x: number;
  probability: number;
  interval: [number, number] | null;
}

export interface ObservedRate {
  x: number;
  rate: number;
  /** What the model predicts for those same rows. Null where it has no other column, so that its line says that. */
  predicted: number | null;
  /** The share of the training rows that it is taken from. */
  share: number;
}

export interface ChartLine {
  /** A subgroup, or else a class. */
  label: string;
  points: ChartPoint[];
  observed: ObservedRate[];
}

export interface EffectChart {
  column: string;
  /** Null where the column is a quantity. */
  levels: string[] | null;
  /** The column that has a line for each of its subgroups, and those that could. */
  by: string | null;
  partners: string[];
  /** Where the training rows lie. Empty if the model does not record that. */
  rows: { from: number; to: number; share: number }[];
  /** One, or one for each class where the lines are subgroups. Its own `observed` are of all its subgroups together. */
  panels: { title: string; lines: ChartLine[]; observed: ObservedRate[] }[];
  /** What it shows, and then how to read it. */
  summary: string;
  notes: string[];
}
