// Mini-batch stochastic gradient descent. An iteration is one pass over the batches in a new order. Its result is a
// mean of all iterates so far, the later ones weighing most, which cancels their noise; a falling rate removes the
// bias that is left.
import { random, shuffle } from '../../math/random';
import { addScaled, rescale } from '../../math/vector';
import { descend } from '../objective';
import { withBatches } from './batches';
import { iterate } from './iterate';
import type { Solver } from './solver';

/** The rate falls as iterations to this power: a steeper fall would stall along collinear terms. */
const DECAY = -0.7;

export const sgd: Solver = (objective, start, settings) => {
  const next = random(settings.seed ?? 1);
  return withBatches(objective, start.length, next, (batches) => {
    const firstRate = settings.learningRate ?? batches.safeRate();
    let at = start;
    let passes = 0;
    // A slope's own sampling error is about 0.4 / √rows, so this is a fortieth of it.
    const tolerance = 0.01 / Math.sqrt(objective.sample.total);
    return iterate(objective, start, settings, { tolerance, maxIterations: 5000 }, (before) => {
      const rate = firstRate * (++passes) ** DECAY;
      const weight = 4 / (passes + 3);
      const mean = rescale(before.at.slice(), 1 - weight);
      for (const gradient of shuffle(batches.gradients, next)) {
        at = descend(objective, at, rate, gradient(at));
        addScaled(mean, weight / batches.gradients.length, at);
      }
      return objective.evaluate(mean);
    });
  });
};
