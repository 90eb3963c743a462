import { familyFor } from '../../family/response';
import { hasTarget } from '../../fit/plan';
import { percent } from '../../format';
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';
import { rarestClass } from './rare-class';

/** Of an even share: 10% of the rows for two classes. */
const RARE = 0.2;

export function imbalance({ selection, options: { classWeights } }: Evidence): Finding[] {
  if (!hasTarget(selection)) return [];
  const { table, target, sample } = selection;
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
  const { label } = rarestClass(selection);
  const count = target.counts[target.classes.indexOf(label)];
  if (count >= (RARE * sample.total) / target.classes.length) return [];
  const advice = familyFor(target).event === null ? 'balance the classes' : 'move the threshold or balance the classes';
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
