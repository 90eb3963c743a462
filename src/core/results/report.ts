// What a run found beside its model. All of it survives JSON (no NaN, no typed arrays), and none of it grows with
// the number of rows.
import type { FileOptions, SolverName } from '../options/options';
import type { Finding } from './finding';
import type { Improvement, SearchPoint } from './improvement';
import type { Model, Scores } from './model';

/** How a column was read. */
export interface ColumnSummary {
  name: string;
  kind: 'number' | 'category' | 'text';
  missing: number;
  /** The codes that were read as missing. */
  missingCodes?: string[];
  /** Its cells are dates or timestamps, written as text. */
  dates?: true;
  /** For numbers: equal-width bins from the minimum to the maximum. */
  histogram: { minimum: number; maximum: number; counts: number[]; integers: boolean } | null;
  /** For categories: how many levels there are, and the commonest 100 in their own order. */
  levels: { total: number; names: string[]; counts: number[] } | null;
}

export interface TableSummary {
  rows: number;
  format: Required<Omit<FileOptions, 'allRows'>>;
  columns: ColumnSummary[];
}

export interface ColumnReport {
  name: string;
  role: 'target' | 'weights' | 'group' | 'trials' | 'feature' | 'left-out';
  /** Why it was left out, in a few words. */
  reason: string | null;
  /** The raw generalised VIF over its `degreesOfFreedom` terms. */
  vif: number | null;
  degreesOfFreedom: number;
  /** The columns that explain it, strongest first. Empty unless it is collinear. */
  partners: string[];
}

export interface Collinearity {
  /** The heat map, on at most 40 columns: the most collinear ones. */
  names: string[];
  correlations: number[][];
  groups: { columns: string[]; representative: string }[];
  /** Terms whose sign is opposite to that of their effect alone. */
  flipped: { term: string; partners: string[] }[];
  /** Exact dependencies, such as `total = parts + labour`. */
  equations: string[];
}

/** One class against the rest. Counts are weights. */
export interface ClassCurves {
  label: string;
  auc: number | null;
  averagePrecision: number | null;
  /** Thinned to a few hundred points, as [false positive rate, true positive rate] and [recall, precision]. */
  roc: [number, number][];
  precisionRecall: [number, number][];
  calibration: { predicted: number; observed: number; count: number }[];
  /** Exact counts of the rows whose probability is above each threshold. Thresholds rise from 0 to 1. */
  cuts: { thresholds: number[]; truePositives: number[]; falsePositives: number[] };
  positives: number;
  negatives: number;
}

export interface Evaluation {
  scores: Scores;
  /** The event's alone for two classes, else one for each class. */
  curves: ClassCurves[];
  /** [true class][predicted class], in the order of the model's classes. */
  confusion: number[][];
}

export interface TracePoint {
  iteration: number;
  seconds: number;
  /** The objective, with its penalty. */
  loss: number;
  heldOutLoss: number;
  gradientNorm: number;
  /** Per standard deviation, for the trace's `terms`. */
  coefficients: number[];
}

/** A solver's way from zero, on the first fold's training rows. Long ones are thinned. */
export interface Trace {
  solver: SolverName;
  outcome: 'running' | 'converged' | 'stopped' | 'diverged';
  /** The number of rows, if they are a sample. */
  sampled: number | null;
  /** At most 12: the largest. */
  terms: string[];
  points: TracePoint[];
  /** Null where there is none, as on separated data. */
  optimum: { loss: number; coefficients: number[] } | null;
}

/** Each list has one entry for each strength, strongest first. */
export interface Path {
  lambdas: number[];
  heldOutLoss: number[];
  standardError: number[];
  nonZero: number[];
  /** Per standard deviation, for at most 30 terms: the largest. */
  terms: { name: string; coefficients: number[] }[];
  /** Positions of the lowest held-out loss, and of the strongest penalty within one standard error of it. */
  best: number;
  oneStandardError: number;
}

export interface Report {
  table: TableSummary;
  /** Every column of the table, in its order. */
  columns: ColumnReport[];
  /** Worst first. */
  findings: Finding[];
  /** Findings that are set aside while the threshold is moved. */
  dormant?: Finding[];
  /** Equal for two runs that modelled the same labels on the same rows with the same weights. */
  rowsKey: string;
  /** Why the terms have no p-values, if they have none. */
  noInference: string | null;
  /** Why there are no held-out scores, if there are none. */
  noValidation: string | null;
  collinearity: Collinearity | null;
  /** On held-out predictions. */
  evaluation: Evaluation | null;
  /** On the latest rows, where the model has forward scores. */
  forward?: Evaluation;
  trace: Trace | null;
  path: Path | null;
  /** Only on the run that Improve ends with. */
  improvement?: Improvement;
  seconds: { read: number; fit: number; total: number };
}

export interface Result {
  model: Model;
  report: Report;
}

/** What a running job says. */
export type Progress =
  /** While Improve searches, `points` has its way so far. */
  | { kind: 'stage'; stage: string; fraction: number | null; points?: SearchPoint[] }
  /** Sent before the fit, so that the controls can be used even if it is refused. */
  | { kind: 'table'; table: TableSummary }
  /** The coefficients stand. Checks, validation and profile intervals are still to come. */
  | { kind: 'partial'; result: Result }
  | { kind: 'trace'; trace: Trace };
