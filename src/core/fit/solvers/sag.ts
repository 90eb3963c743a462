// The stochastic average gradient, in its SAGA form. Each batch's last gradient is kept, and a step goes along
//   new gradient − kept gradient + mean of all kept gradients,
// whose noise vanishes at the optimum, so the rate need not shrink. An iteration is as many steps as batches.
import { random } from '../../math/random';
import { addScaled, moved } from '../../math/vector';
import { descend } from '../objective';
import { withBatches } from './batches';
import { iterate } from './iterate';
import type { Solver } from './solver';

export const sag: Solver = (objective, start, settings) => {
  const next = random(settings.seed ?? 1);
  return withBatches(objective, start.length, next, (batches) => {
    const count = batches.gradients.length;
    const rate = settings.learningRate ?? batches.safeRate() / 2;
    const kept = batches.gradients.map((): Float64Array => new Float64Array(start.length));
    const mean = new Float64Array(start.length);
    return iterate(objective, start, settings, { tolerance: 1e-9, maxIterations: 50_000 }, ({ at }) => {
      for (let step = 0; step < count; step++) {
        const batch = Math.floor(next() * count);
        const gradient = batches.gradients[batch](at);
        const change = moved(gradient, -1, kept[batch]);
        at = descend(objective, at, rate, moved(mean, 1, change));
        addScaled(mean, 1 / count, change);
        kept[batch] = gradient;
      }
      return objective.evaluate(at);
    });
  });
};
