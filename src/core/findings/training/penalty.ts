// Why `auto` chose ridge. When the reason is separation, that finding says so.
import type { Fit } from '../../fit/fit';
import { counted } from '../../format';
import type { Finding } from '../../results/finding';

export function chosenPenalty({ fallback, problem: { matrix, sample, classes } }: Fit): Finding[] {
  if (fallback === null || fallback === 'separation') return [];
  const reason = {
    wide: `${counted(matrix.size, 'term')} cannot be estimated from ${counted(sample.rows.length, 'row')} without one`,
    large: `${counted(matrix.size * (classes - 1), 'coefficient')} are too many to estimate without one`,
    kernel: 'a kernel would overfit without one',
  }[fallback];
  return [
    {
      code: 'penalty',
      severity: fallback === 'wide' ? 'warning' : 'info',
      message: `A ridge (L2) penalty was used: ${reason}. The coefficients are shrunk, and have no p-values.`,
      columns: [],
      places: [],
      fixes:
        fallback === 'kernel'
          ? []
          : [{ title: 'Use the lasso (L1), which drops terms', change: { kind: 'set', options: { penalty: 'l1' } } }],
    },
  ];
}
