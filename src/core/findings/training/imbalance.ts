import { percent } from '../../format';
import type { Options } from '../../options/options';
import type { Finding } from '../../results/finding';
import type { Selection } from '../../selection/selection';
import { onHeaders } from '../marks';
import { rarestClass } from './rare-class';

/** Of an even share: 10% of the rows for two classes. */
const RARE = 0.2;

export function imbalance({ table, target, sample }: Selection, { classWeights }: Options): Finding[] {
  const { name } = target.column;
  const common = { code: 'imbalance', severity: 'info', ...onHeaders(table, [name]) } as const;
  if (classWeights === 'balanced') {
    return [
      {
        ...common,
        message: `The classes of ${name} are weighted equally, so the probabilities are not calibrated: they overstate rare classes.`,
        fixes: [{ title: 'Stop balancing the classes', change: { kind: 'set', options: { classWeights: 'none' } } }],
      },
    ];
  }
  const { label, count } = rarestClass(target);
  if (count >= (RARE * sample.total) / target.classes.length) return [];
  const advice = target.classes.length === 2 ? 'move the threshold or balance the classes' : 'balance the classes';
  return [
    {
      ...common,
      message:
        `Only ${percent(count / sample.total)} of the rows have ${name} = ${label}, so accuracy says little. ` +
        `To predict it more often, ${advice}; balancing leaves the probabilities uncalibrated.`,
      fixes: [{ title: 'Balance the classes', change: { kind: 'set', options: { classWeights: 'balanced' } } }],
    },
  ];
}
