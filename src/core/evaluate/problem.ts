import type { Target } from '../design/design';
import type { Problem } from '../fit/fit';
import type { Matrix, Sample } from '../kernels/matrix';
import { sharedFloats } from '../math/shared';
import type { Options } from '../options';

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
