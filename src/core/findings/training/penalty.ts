// Why `auto` chose ridge. When the reason is separation, that finding says so.
import { countCoefficients } from '../../fit/problem';
import { counted } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';

export function chosenPenalty({ fit, outline: { reason } }: Evidence): Finding[] {
  if (!fit || reason === null || reason === 'separation') return [];
  const { matrix, sample } = fit.problem;
  const why = {
    wide: `${counted(matrix.size, 'term')} cannot be estimated from ${counted(sample.rows.length, 'row')} without one`,
    large: `${counted(countCoefficients(fit.problem), 'coefficient')} are too many to estimate without one`,
    kernel: 'a kernel would overfit without one',
  }[reason];
  return [
    {
      code: 'penalty',
      severity: reason === 'wide' ? 'warning' : 'info',
      message: `A ridge (L2) penalty was used: ${why}. The coefficients are shrunk, and have no p-values.`,
      columns: [],
      places: [],
      fixes: reason === 'kernel' ? [] : [setting('Use the lasso (L1), which drops terms', { penalty: 'l1' })],
    },
  ];
}
