// A class so rare that accuracy says little, and classes that were balanced.
import { familyFor } from '../../family/response';
import { hasTarget } from '../../fit/plan';
import { percent } from '../../format';
import { OPTIONS } from '../../options/descriptions';
import { setting, STOP_BALANCING } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';
import { onHeaders, outcomeText } from '../marks';
import { rarestClass } from './rare-class';

/** Of an even share: 10% of the rows for two classes. */
const RARE = 0.2;

export function imbalance({ selection, options }: Evidence): Finding[] {
  if (!hasTarget(selection)) return [];
  const { table, target, sample } = selection;
  const { name } = target.column;
  const common = { code: 'imbalance', severity: 'info', ...onHeaders(table, [name]) } as const;
  if (options.classWeights === 'balanced') {
    const message = `The classes of ${name} are weighted equally, so the probabilities are not calibrated: they overstate rare classes.`;
    return [{ ...common, message, fixes: [STOP_BALANCING] }];
  }

  const { event, sharesSlopes } = familyFor(target);
  const { prevalence } = options;
  const shares =
    prevalence === undefined ? target.counts.map((count) => count / sample.total) : [1 - prevalence, prevalence];
  const rarest =
    event === null ? target.classes.indexOf(rarestClass(selection).label) : shares.indexOf(Math.min(...shares));
  if (sharesSlopes || shares[rarest] >= RARE / shares.length) return [];

  const cases =
    prevalence !== undefined ? 'the population has' : target.family === 'trials' ? 'the trials have' : 'the rows have';
  const fact = `Only ${percent(shares[rarest])} of ${cases} ${outcomeText(target, target.classes[rarest])}, so accuracy says little.`;
  const balance = prevalence === undefined ? [setting('Balance the classes', { classWeights: 'balanced' })] : [];
  if (event === null) {
    return [
      {
        ...common,
        message: `${fact} Balancing the classes predicts it more often, but spoils the probabilities.`,
        fixes: balance,
      },
    ];
  }
  if (options.threshold !== OPTIONS.threshold.default) return [];
  // Above its own share, the event is likelier for a row than for the average row.
  const threshold =
    shares[event] < 0.5
      ? Number(shares[event].toPrecision(2))
      : Number((1 - Number(shares[0].toPrecision(2))).toPrecision(12));
  const message = `${fact} A threshold of 0.5 seldom predicts so rare a class. One at the event's share does, and keeps the probabilities true.`;
  const move = setting(`Set the threshold to ${threshold}`, { threshold, thresholdEvent: target.classes[event] });
  return [{ ...common, message, fixes: [move, ...balance], untilThresholdMoves: true }];
}
