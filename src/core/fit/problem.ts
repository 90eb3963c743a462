import type { Design } from '../design/design';
import type { Matrix, Sample } from '../kernels/matrix';
import { sharedFloats } from '../math/shared';
import type { Options } from '../options/options';
import type { Selection, Target } from '../selection/selection';
import type { Fit, Problem } from './fit';
import type { Fitting } from './methods';

/** Gives every class the same total weight. */
function balance({ rows, weights }: Sample, { labels, counts }: Target): Sample {
  const each = counts.reduce((sum, count) => sum + count) / counts.length;
  const balanced = { rows, weights: sharedFloats(rows.length), total: 0 };
  for (let i = 0; i < rows.length; i++) {
    balanced.total += balanced.weights[i] = ((weights ? weights[i] : 1) * each) / counts[labels[rows[i]]];
  }
  return balanced;
}

export function problemOf(matrix: Matrix, sample: Sample, target: Target, { classWeights }: Options): Problem {
  return {
    matrix,
    sample: classWeights === 'balanced' ? balance(sample, target) : sample,
    labels: target.labels,
    classes: target.classes.length,
  };
}

/** Whether two designs differ at most in their centres and scales, so that one's fit can start the other's. */
function sameTerms(a: Design, b: Design): boolean {
  return (
    a.terms.length === b.terms.length &&
    a.unseen.length === b.unseen.length &&
    a.terms.every(({ name }, j) => name === b.terms[j].name) &&
    a.matrix.numbers.every(({ values }, j) => values === b.matrix.numbers[j]?.values) &&
    a.matrix.categories.every(({ codes }, c) => codes === b.matrix.categories[c]?.codes)
  );
}

/** With fewer rows a coefficient, a penalised fit has flat directions, in which a start would never be forgotten. */
const ROWS_TO_FORGET = 20;

/** `whole` is the fit on all rows, if the selection's are a fold's. It only shortens the way to the fold's optimum. */
export function fittingOf(
  { sample, target }: Selection,
  own: Design,
  method: Fit['method'],
  options: Options,
  whole?: Fit,
): Fitting {
  const warm =
    whole?.method === method &&
    whole.outcome === 'converged' &&
    (whole.lambda === null ||
      (whole.solver === 'newton' && sample.rows.length > ROWS_TO_FORGET * whole.optimum.length)) &&
    sameTerms(own, whole.design);
  const design = warm ? whole.design : own;
  const start = warm ? { at: whole.optimum, memory: { hessian: whole.hessian ?? undefined } } : undefined;
  return { design, problem: problemOf(design.matrix, sample, target, options), start, rough: whole !== undefined };
}
