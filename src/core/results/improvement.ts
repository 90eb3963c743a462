// What Improve adds to the report of the run that it ends with.
import type { Options } from '../options/options';

/** A model that was judged on held-out rows. */
export interface Candidate {
  logLoss: number;
  terms: number;
  columns: number;
}

export interface Improvement {
  /** If nothing did, the run is that of the plain model. */
  helped: boolean;
  /** The search was stopped before it had ended. */
  stopped: boolean;
  /** The model that the search started from, with missing cells filled, on the same held-out rows. */
  plain: Candidate;
  /** The most accurate model that the search found, whether or not that is any better. The editor adds its options. */
  best: Candidate & { options?: Options };
  /** A far smaller model that is about as good, if there is one. */
  simplest: (Candidate & { options: Options }) | null;
}

/** The search's way so far. The first point is the plain model. */
export interface SearchPoint {
  /** What was tried: "curves", "50 rules". */
  stage: string;
  logLoss: number;
}
