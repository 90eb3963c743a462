// What every solver is given, and what it gives back.
import type { Factor } from '../../math/cholesky';
import type { Objective, Point } from '../objective';

/** What is absent takes the solver's own default. */
export interface Settings {
  maxIterations?: number;
  tolerance?: number;
  learningRate?: number;
  seed?: number;
  /** Sees the start, as iteration 0, and every iterate. */
  watch?: (iteration: number, at: Float64Array) => void;
  /** Sees the same, and stops the solver by returning true. */
  until?: (iteration: number, at: Float64Array) => boolean;
  /** Points whose slopes are known already. The last is the start, and L-BFGS learns the curvature between them. */
  known?: Point[];
  /** Applies a guess of the Hessian's inverse, for L-BFGS to improve on. It may change the vector. */
  inverse?: (vector: Float64Array) => Float64Array;
}

/** The Hessian of the row loss alone, which one fit can leave for the next. */
export interface Curvature {
  hessian: Float64Array;
  /** The terms that it covers, if not all. */
  terms?: number[];
  /** Its factor, where that has been made without a ridge. */
  factor?: Factor;
}

export interface Start {
  at: Float64Array;
  /** What is already known there. Newton's method uses it. */
  point?: Point;
  curvature?: Curvature;
}

export interface Solution {
  at: Float64Array;
  /** Without L1's share. */
  loss: number;
  iterations: number;
  outcome: 'converged' | 'stopped' | 'diverged';
}

export type Solver = (objective: Objective, start: Float64Array, settings: Settings) => Solution;
