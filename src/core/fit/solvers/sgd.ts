// Mini-batch stochastic gradient descent. An iteration is one pass over the batches in a new order, and its result
// is the mean of its iterates, which cancels most of their noise. The rate shrinks whenever the loss rises.
import { random, shuffle } from '../../math/random';
import { addScaled } from '../../math/vector';
import { descend } from '../objective';
import { makeBatches } from './batches';
import { iterate } from './iterate';
import type { Solver } from './solver';

/** The rate is halved after this many rises, and a third after twice as many: it never sums to a finite distance. */
const RISES = 4;

export const sgd: Solver = (objective, start, settings) => {
  const next = random(settings.seed ?? 1);
  const batches = makeBatches(objective, start.length, next);
  const firstRate = settings.learningRate ?? batches.safeRate();
  let rises = 0;
  let at = start;
  // A slope's own sampling error is about 0.4 / √rows, so this is a fortieth of it.
  const tolerance = 0.01 / Math.sqrt(objective.sample.total);
  return iterate(objective, start, settings, { tolerance, maxIterations: 5000 }, (before) => {
    const rate = firstRate / (1 + rises / RISES);
    const mean = new Float64Array(at.length);
    for (const gradient of shuffle(batches.gradients, next)) {
      at = descend(objective, at, rate, gradient(at));
      addScaled(mean, 1 / batches.gradients.length, at);
    }
    const point = objective.evaluate(mean);
    if (point.loss > before.loss) rises++;
    return point;
  });
};
