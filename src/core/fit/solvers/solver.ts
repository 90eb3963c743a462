import type { Fit } from '../fit';
import type { Objective } from '../objective';

/** What is absent takes the solver's own default. */
export interface Settings {
  maxIterations?: number;
  tolerance?: number;
  learningRate?: number;
  seed?: number;
  /** Sees the start, as iteration 0, and every iterate. */
  watch?(iteration: number, at: Float64Array): void;
}

export interface Solution {
  at: Float64Array;
  iterations: number;
  outcome: Fit['outcome'];
}

export type Solver = (objective: Objective, start: Float64Array, settings: Settings) => Solution;
