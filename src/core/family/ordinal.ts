// Classes in order, with proportional odds. Score k is the log-odds of a class above the k-th: x·β − cutₖ.
// A class lies between the score before it, a, and its own, b, so its probability is
//   σ(a) − σ(b) = σ(a) σ(−b) (1 − e⁻⁽ᵃ⁻ᵇ⁾),
// which has no cancellation. The lowest class has a = ∞, and the highest b = −∞.
import { sigmoid, softplus } from '../math/logistic';
import type { Family, RowScores } from './family';
import { likeliest } from './softmax';

export function ordinal(classes: number): Family {
  const all = Array.from({ length: classes }, (_, label) => label);
  const outputs = classes - 1;
  const scoreOf = ({ scores, rows }: RowScores, position: number, output: number) =>
    output < 0 ? Infinity : output === outputs ? -Infinity : scores[output * rows + position];

  function loss(scores: RowScores, position: number, label: number): number {
    const [a, b] = [scoreOf(scores, position, label - 1), scoreOf(scores, position, label)];
    // Beside a huge score the gap between two cuts is lost to rounding.
    return softplus(-a) + softplus(b) - Math.log(Math.max(Number.MIN_VALUE, -Math.expm1(b - a)));
  }

  return {
    name: 'ordinal',
    classes,
    event: null,
    reported: all,

    outputs,
    sharesSlopes: true,
    vectors: 1,
    penalisedVectors: 1,
    classOfOutput: () => null,
    hasLeverage: false,
    rowLoss: (labels) => ({ kind: 'neighbours', labels }),

    probabilities(scores, position, out) {
      // `above` is σ(a), and each class hands its own b on to the next.
      let [a, above] = [Infinity, 1];
      for (let label = 0; label < classes; label++) {
        const b = scoreOf(scores, position, label);
        const odds = Math.exp(-Math.abs(b));
        out[label] = ((above * (b >= 0 ? odds : 1)) / (1 + odds)) * -Math.expm1(b - a);
        above = (b >= 0 ? 1 : odds) / (1 + odds);
        a = b;
      }
    },
    loss,
    logit(scores, position, label, slopes) {
      const [a, b] = [scoreOf(scores, position, label - 1), scoreOf(scores, position, label)];
      slopes.fill(0);
      if (label === 0) return (slopes[0] = -1) * b;
      if (label === outputs) return (slopes[outputs - 1] = 1) * a;
      const others = sigmoid(-a) + sigmoid(b);
      const gap = 1 / Math.expm1(a - b);
      slopes[label - 1] = (sigmoid(-a) + gap) / others;
      slopes[label] = -(sigmoid(b) + gap) / others;
      return -loss(scores, position, label) - Math.log(others);
    },
    rank: (scores, position, found, label) =>
      found[label] > 1e-300 && found[label] < 0.999 ? Math.log(found[label]) : -loss(scores, position, label),
    probabilityAtRank: Math.exp,
    decide: likeliest,
    margin(scores, position, label) {
      let rival = Infinity;
      for (let other = 0; other < classes; other++)
        if (other !== label) rival = Math.min(rival, loss(scores, position, other));
      return rival - loss(scores, position, label);
    },

    sql(label, scores, exp) {
      const above = (output: number) =>
        output < 0 ? '1e0' : output === outputs ? '0e0' : `1e0 / (1e0 + ${exp(`-${scores[output]}`)})`;
      return `${above(label - 1)} - ${above(label)}`;
    },
    typescript: () => [
      'const above = [1, ...scores.map((score) => 1 / (1 + Math.exp(-score))), 0];',
      'const probabilities = above.slice(1).map((next, label) => above[label]! - next);',
      'const predicted = probabilities.indexOf(Math.max(...probabilities));',
    ],
  };
}
