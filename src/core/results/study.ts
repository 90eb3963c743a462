// What a written report needs from the training rows, beside the run's result. These are totals and estimates, never a row.
import type { Selection } from '../selection/selection';
import type { Model } from './model';
import type { Calibration } from './on-request';

/** A level of fewer cases is not named, since it would point to them. */
export const FEWEST_NAMED = 3;
/** Fewer cases are not summarised, since their median would be a cell. */
export const FEWEST_SUMMARISED = 5;

/** Some cases, and their share by weight of those that have a cell in the column. */
export interface Share {
  cases: number;
  share: number;
}

export interface NumberSummary {
  mean: number;
  deviation: number;
  quartiles: number[];
}

/** Each list has an entry for all the rows, and then one for each class. It is null where there are too few cases. */
export interface ColumnByClass {
  name: string;
  numbers: (NumberSummary | null)[] | null;
  /** Of a category, or of a number with two values. */
  levels: { level: string; shares: (Share | null)[] }[];
  /** The levels that are too rare to be listed, together. */
  others: { levels: number; shares: (Share | null)[] } | null;
  /** Cases whose cell was filled. */
  missing: (number | null)[];
}

/** The parts of a model that differ when it has one column alone. */
export type LoneModel = Pick<Model, 'method' | 'intervals' | 'recipe' | 'terms' | 'covariance'>;

/** One class against the rest. */
export interface Gains {
  label: string;
  /** The weight of all the rows, and of those of the class. */
  total: number;
  events: number;
  /** The share of the class that is among the highest tenth of the probabilities, the highest two tenths, and so on. */
  captured: number[];
  /** Kolmogorov and Smirnov's statistic, and the share of the rows above the probability at which it is reached. */
  ks: number;
  ksDepth: number;
}

export interface Judgement {
  calibration: Calibration[];
  gains: Gains[];
}

export interface Study {
  /** Of the data that it was made from. */
  hash: string;
  unused: Selection['unused'];
  /** All the cases, and then those of each class. */
  cases: number[];
  columns: ColumnByClass[];
  /** For each of `columns`. Null where it has no unpenalised fit by itself. */
  unadjusted: (LoneModel | null)[];
  /** Of every category that has any. */
  rareLevels: { column: string; levels: string[] }[];
  /** The classes are separated, and that is why the fit is not by maximum likelihood. */
  separated: boolean;
  /** Whether a penalty measured 0/1 terms by their standard deviation. */
  scalesIndicators: boolean;
  /** On the random folds, and on the latest rows. */
  heldOut: Judgement | null;
  later: Judgement | null;
}
