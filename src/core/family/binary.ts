// Two classes: one score, the log-odds of the event.
import { sigmoid, softplus } from '../math/logistic';
import type { Family } from './family';

const EVENT = 1;

const BINARY: Family = {
  name: 'binary',
  classes: 2,
  event: EVENT,
  reported: [EVENT],

  outputs: 1,
  sharesSlopes: false,
  vectors: 1,
  penalisedVectors: 1,
  classOfOutput: () => null,
  hasLeverage: true,
  rowLoss: (labels) => ({ kind: 'logistic', labels }),

  probabilities({ scores }, position, out) {
    const score = scores[position];
    const odds = Math.exp(-Math.abs(score));
    const likelier = +(score >= 0);
    out[likelier] = 1 / (1 + odds);
    out[1 - likelier] = odds / (1 + odds);
  },
  loss: ({ scores }, position, label) => softplus(label === EVENT ? -scores[position] : scores[position]),
  logit: ({ scores }, position, label, slopes) => (slopes[0] = label === EVENT ? 1 : -1) * scores[position],
  rank: ({ scores }, position) => scores[position],
  probabilityAtRank: sigmoid,
  decide: (probabilities, threshold) => +(probabilities[EVENT] > threshold),
  margin({ scores }, position, label, threshold) {
    const needed = threshold > 0 && threshold < 1 ? Math.log(threshold / (1 - threshold)) : 0;
    return label === EVENT ? scores[position] - needed : needed - scores[position];
  },

  sql: (_, [score], exp) => `1e0 / (1e0 + ${exp(`-${score}`)})`,
  typescript: (threshold) => [
    'const probabilities = [1 / (1 + Math.exp(scores[0]!)), 1 / (1 + Math.exp(-scores[0]!))];',
    `const predicted = probabilities[1]! > ${threshold} ? 1 : 0;`,
  ],
};

export const binary = (): Family => BINARY;

/** Events among trials are two classes too, once selection/trials.ts has made a row of each with its count as the weight. */
export const trials = (): Family => ({ ...BINARY, name: 'trials' });
