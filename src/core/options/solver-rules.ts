import type { Method } from '../results/model';
import { applies } from './in-effect';
import type { Options } from './options';

/** The solvers that can take a penalty. L1's corner needs a proximal step, and Firth's penalty the information. */
export function solversFor(penalty: Options['penalty']): Options['solver'][] {
  if (penalty === 'firth') return ['auto', 'newton'];
  if (penalty === 'l1' || penalty === 'elasticnet') return ['auto', 'newton', 'gd', 'sag'];
  return ['auto', 'newton', 'newton-cg', 'lbfgs', 'gd', 'sgd', 'sag'];
}

/** The same, for the method that a fit turned out to use. */
export const solversOf = (method: Method) => solversFor(method === 'ml' ? 'none' : method);

/** Whether a solver steps by a learning rate. */
export const takesRate = (solver: Options['solver']) => applies('learningRate', { solver });
