// What a fit hands to evaluation and the checks.
import type { Design, DesignTerm } from '../design/design';
import type { Matrix, Sample } from '../kernels/matrix';
import type { SolverName } from '../options/options';
import type { Method } from '../results/model';
import type { Separation } from './separation/separation';

/** Rows to be fitted. Plain data on shared memory, so it can go to another thread. */
export interface Problem {
  matrix: Matrix;
  sample: Sample;
  /** For each row of the table, its class. Class 0 is the baseline. */
  labels: Int32Array;
  classes: number;
}

/** An exact dependency, in the file's units: term = constant + Σ weight × part. */
export interface Dependency {
  term: DesignTerm;
  constant: number;
  parts: { term: DesignTerm; weight: number }[];
}

export interface Fit {
  /** Without its redundant terms, unless the method is penalised. */
  design: Design;
  /** The design's matrix, and the rows with their frequency and class weights. */
  problem: Problem;
  method: Method;
  /** Why `auto` chose a penalty, if it did. */
  fallback: 'separation' | 'wide' | 'large' | 'kernel' | null;
  lambda: number | null;
  /** L1's share of the penalty. */
  l1Ratio: number;
  solver: SolverName;
  outcome: 'converged' | 'stopped' | 'diverged';
  iterations: number;
  /** In the matrix's units: log-odds against the baseline, as [(class − 1) × size + term]. */
  coefficients: Float64Array;
  /** Where the solver ended. It differs from `coefficients` in Firth's intercept, and for penalised softmax. */
  optimum: Float64Array;
  /** The mean row loss's Hessian at the optimum, where the solver had it. */
  hessian: Float64Array | null;
  /** The inverse Fisher information in the same order, or null where there is no inference. */
  covariance: Float64Array | null;
  redundant: Dependency[];
  separation: Separation | null;
}
