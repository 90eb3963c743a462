// Three or more classes in no order: every class but the first has a score, its log-odds against the first.
import type { Family, RowScores } from './family';

const scoreOf = ({ scores, rows }: RowScores, position: number, label: number) =>
  label === 0 ? 0 : scores[(label - 1) * rows + position];

/** The highest score among the classes other than `label`. */
function bestRival(scores: RowScores, position: number, label: number, classes: number): number {
  let best = -Infinity;
  for (let k = 0; k < classes; k++) if (k !== label) best = Math.max(best, scoreOf(scores, position, k));
  return best;
}

/** Subtracting the highest score changes no probability, and keeps every exponential from overflowing. */
function probabilities(scores: RowScores, position: number, out: Float64Array | number[]): void {
  const top = Math.max(0, bestRival(scores, position, 0, out.length));
  let sum = 0;
  for (let k = 0; k < out.length; k++) sum += out[k] = Math.exp(scoreOf(scores, position, k) - top);
  for (let k = 0; k < out.length; k++) out[k] /= sum;
}

/** log Σ exp(score) − the class's own score. */
function loss(scores: RowScores, position: number, label: number, classes: number): number {
  const own = scoreOf(scores, position, label);
  const top = Math.max(own, bestRival(scores, position, label, classes));
  let rivals = 0;
  for (let k = 0; k < classes; k++) if (k !== label) rivals += Math.exp(scoreOf(scores, position, k) - top);
  return own === top ? Math.log1p(rivals) : top - own + Math.log(rivals + Math.exp(own - top));
}

function logit(scores: RowScores, position: number, label: number, slopes: Float64Array, classes: number): number {
  const top = bestRival(scores, position, label, classes);
  let rivals = label === 0 ? 0 : Math.exp(-top);
  for (let k = 1; k < classes; k++)
    rivals += slopes[k - 1] = k === label ? 0 : Math.exp(scoreOf(scores, position, k) - top);
  for (let k = 1; k < classes; k++) slopes[k - 1] = k === label ? 1 : -slopes[k - 1] / rivals;
  return scoreOf(scores, position, label) - top - Math.log(rivals);
}

/** Of equally probable classes, the first. */
export function likeliest(all: ArrayLike<number>): number {
  let best = 0;
  for (let k = 1; k < all.length; k++) if (all[k] > all[best]) best = k;
  return best;
}

export function softmax(classes: number): Family {
  const all = Array.from({ length: classes }, (_, label) => label);
  return {
    name: 'softmax',
    classes,
    event: null,
    reported: all,

    outputs: classes - 1,
    sharesSlopes: false,
    vectors: classes - 1,
    penalisedVectors: classes,
    classOfOutput: (output) => output + 1,
    hasLeverage: false,
    rowLoss: (labels) => ({ kind: 'softmax', labels, classes }),

    probabilities,
    loss: (scores, position, label) => loss(scores, position, label, classes),
    logit: (scores, position, label, slopes) => logit(scores, position, label, slopes, classes),
    // The logarithm of the probability, which near 0 and 1 has to come from the scores.
    rank: (scores, position, found, label) =>
      found[label] > 1e-300 && found[label] < 0.999 ? Math.log(found[label]) : -loss(scores, position, label, classes),
    probabilityAtRank: Math.exp,
    decide: likeliest,
    margin: (scores, position, label) => scoreOf(scores, position, label) - bestRival(scores, position, label, classes),

    // Each class is written as 1 / (1 + Σ odds of another class against it), which needs no highest score.
    sql(label, scores, exp) {
      const withBaseline = ['0e0', ...scores];
      const odds = withBaseline.toSpliced(label, 1).map((other) => exp(`(${other} - ${withBaseline[label]})`));
      return `1e0 / (1e0 + ${odds.join('\n  + ')})`;
    },
    typescript: () => [
      'const top = Math.max(0, ...scores);',
      'const odds = [0, ...scores].map((score) => Math.exp(score - top));',
      'const total = odds.reduce((sum, value) => sum + value);',
      'const probabilities = odds.map((value) => value / total);',
      'const predicted = probabilities.indexOf(Math.max(...probabilities));',
    ],
  };
}
