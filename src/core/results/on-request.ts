// Work that is done on request, after a run: what is asked and what comes back. Plain data, as a report is.
import * as z from 'zod/mini';
import { solverSchema } from '../options/options';
import type { Evaluation, Path, Trace } from './report';

export const analysisRequestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('columnTests') }),
  z.object({ kind: z.literal('marginalEffects') }),
  z.object({ kind: z.literal('influence') }),
  z.object({ kind: z.literal('baselines') }),
  z.object({ kind: z.literal('path') }),
  z.object({ kind: z.literal('traces'), solvers: z.array(solverSchema) }),
  z.object({ kind: z.literal('boundary'), x: z.string(), y: z.string() }),
  z.object({
    kind: z.literal('solverSteps'),
    offset: z.optional(z.int().check(z.gte(0))),
    count: z.optional(z.int().check(z.gte(1), z.lte(200))),
  }),
  z.object({
    kind: z.literal('replay'),
    iteration: z.optional(z.int().check(z.gte(0))),
    axes: z.optional(z.tuple([z.string(), z.string()])),
  }),
  z.object({ kind: z.literal('scaling') }),
  z.object({
    kind: z.literal('rows'),
    order: z.enum(['file', 'worst', 'highest', 'lowest']),
    offset: z.int().check(z.gte(0)),
    count: z.int().check(z.gte(1), z.lte(200)),
  }),
]);

export type AnalysisRequest = z.infer<typeof analysisRequestSchema>;

export interface LikelihoodRatio {
  chiSquared: number;
  degreesOfFreedom: number;
  pValue: number;
}

export interface PredictedRow {
  /** Zero-based. */
  line: number;
  /** Of the event, or of the predicted class where there are more than two. */
  probability: number;
  predicted: string;
  actual: string;
  /** The values of the page's `columns`. */
  cells: string[];
}

/** A straight boundary between two classes: constant + across × x + up × y = level, in log-odds. */
export interface Line {
  between: [number, number];
  constant: number;
  across: number;
  up: number;
  level: number;
}

/** How a solver went on all the rows. */
export interface Way extends Pick<Trace, 'solver' | 'outcome'> {
  learningRate: number | null;
  /** Whether a step's coefficients are those of standardised terms, and not in the file's units. */
  standardised: boolean;
  /** Of the first 100 coefficients, and how many there are. */
  names: string[];
  coefficients: number;
}

export interface Step {
  iteration: number;
  /** The mean log loss, with any penalty. */
  loss: number;
  coefficients: number[];
  /** The loss's slope in each, without L1's part. Null unless these are the very numbers that gradient descent moves. */
  gradient: number[] | null;
}

export interface Analyses {
  /** A likelihood-ratio test of leaving each column out. */
  columnTests: (LikelihoodRatio & { column: string })[];
  /** The average change in a class's probability: per unit of a number, or from the reference to a level. */
  marginalEffects: { name: string; class: string; effect: number; standardError: number | null }[];
  /** The most influential rows, by Cook's distance. */
  influence: { line: number; cooksDistance: number; leverage: number; probability: number; actual: string }[];
  /** On the run's own folds. The first is the run itself. */
  baselines: { name: string; auc: number | null; accuracy: number; logLoss: number | null }[];
  traces: Trace[];
  /** The penalty's path, also for a run at a given strength. */
  path: Path;
  /** The model over two number columns, with the other columns at their typical values. */
  boundary: {
    x: { name: string; minimum: number; maximum: number };
    y: { name: string; minimum: number; maximum: number };
    /** The grid is `size` × `size`, row by row from the lowest y, with points on both ends of each range. */
    size: number;
    classes: number[];
    probabilities: number[];
    /** A sample of the rows used. `class` is a position in the model's classes. */
    points: { x: number; y: number; class: number; line: number }[];
    /** Where the predicted class changes, as [from, to], in the grid's steps from its lowest corner. */
    segments: [[number, number], [number, number]][];
    /** For the first few pairs of classes whose boundary is on the grid, and is straight. */
    lines: Line[];
  };
  solverSteps: Way & { offset: number; total: number; steps: Step[] };
  /** The fit at one iteration. `curve` has the loss at the round ones. */
  replay: Way & { curve: [iteration: number, loss: number][]; step: Step; boundary: Analyses['boundary'] | null };
  /** The loss by iteration of gradient descent, without scaling and with it. */
  scaling: { scaling: 'none' | 'standard'; learningRate: number; losses: number[] }[];
  rows: {
    order: Extract<AnalysisRequest, { kind: 'rows' }>['order'];
    offset: number;
    total: number;
    /** Each row was scored by the fold that did not train on it. False if validation was skipped. */
    heldOut: boolean;
    columns: string[];
    rows: PredictedRow[];
  };
}

export interface Estimate {
  estimate: number;
  standardError: number;
}

/** How one class's probabilities hold on a test file. An estimate is null where it is not finite. */
export interface Calibration {
  label: string;
  /** The class's share of the rows, and its mean probability. */
  observed: number;
  predicted: number;
  /** 0 if the probabilities are right on average, and negative if they are too high. */
  intercept: Estimate | null;
  /** 1 if they are as far apart as they should be, and less if they are too extreme. */
  slope: Estimate | null;
}

/** A model judged on a separate file. */
export interface TestResult {
  name: string;
  rows: number;
  rowsScored: number;
  evaluation: Evaluation;
  /** Of the event, or else of each class. */
  calibration: Calibration[];
}

/** A row's predicted class, and the probability of the event, or of that class where there is no event. */
export interface Verdict {
  label: string;
  probability: number;
}

/** One row's prediction, explained. */
export interface RowPrediction {
  /** Null if the row cannot be scored: `notes` says why. */
  label: string | null;
  /** Of the event, or of the predicted class where there are more than two. */
  probability: number | null;
  interval: [number, number] | null;
  /** In the order of the model's classes. */
  probabilities: number[];
  /** What each column, cross or kernel adds to the log-odds against an average row, largest first. */
  contributions: { name: string; value: string; logOdds: number }[];
  /** Values outside the training range, unseen levels, missing cells. */
  notes: string[];
}
