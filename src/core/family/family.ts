// A family is a kind of model: how a row's scores become probabilities, a loss and a predicted class. Each has a file
// of its own, and nothing outside this folder asks which kind it has been given.
import type { RowLoss } from '../kernels/row-loss';

export type FamilyName = 'binary' | 'trials' | 'softmax' | 'ordinal';

/** Some rows' scores, as [output × rows + position]. */
export interface RowScores {
  scores: ArrayLike<number>;
  rows: number;
}

export interface Family {
  name: FamilyName;
  classes: number;
  /** The class that the model is about, which is predicted above the threshold. Null where the classes are equals. */
  event: number | null;
  /** The classes that have a probability, a curve and an effect of their own in a result. */
  reported: number[];

  /** How many scores a row has. Each has a coefficient for every term. */
  outputs: number;
  /** The outputs differ only in their intercepts, which a model lists as cuts. */
  sharesSlopes: boolean;
  /** How many vectors of coefficients a solver has, and how many under a penalty, which must favour no baseline. */
  vectors: number;
  penalisedVectors: number;
  /** The class by which an output's terms are told from another's, or null where that needs no saying. */
  classOfOutput(output: number): number | null;
  /** Whether Firth's penalty and Cook's distance are defined for it. Both need one leverage for each row. */
  hasLeverage: boolean;
  /** What the kernels minimise. */
  rowLoss(labels: Int32Array): RowLoss;

  /** Fills `out` with the probability of each class for one row. */
  probabilities(scores: RowScores, position: number, out: Float64Array | number[]): void;
  /** −log of a class's probability, with all its digits even where that rounds to 0 or 1. */
  loss(scores: RowScores, position: number, label: number): number;
  /** A class's log-odds against all the others. Fills `slopes` with its slope in each score. */
  logit(scores: RowScores, position: number, label: number, slopes: Float64Array): number;
  /** A number that rises with a reported class's probability, and tells rows apart even where that rounds to 0 or 1. */
  rank(scores: RowScores, position: number, probabilities: Float64Array, label: number): number;
  probabilityAtRank: (rank: number) => number;
  /** The predicted class. */
  decide(probabilities: ArrayLike<number>, threshold: number): number;
  /** By how much a class wins that decision, in log-odds. It is negative if it loses. */
  margin(scores: RowScores, position: number, label: number, threshold: number): number;

  /** For exported SQL: a reported class's probability, from the names of the scores. `exp` never overflows. */
  sql(label: number, scores: string[], exp: (of: string) => string): string;
  /** For exported TypeScript: statements that turn the array `scores` into `probabilities` and the class `predicted`. */
  typescript(threshold: number): string[];
}
