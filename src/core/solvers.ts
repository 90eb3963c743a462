import type { Options } from './options';

/** The solvers that can take a penalty. L1's corner needs a proximal step, and Firth's penalty the information. */
export function solversFor(penalty: Options['penalty']): Options['solver'][] {
  if (penalty === 'firth') return ['auto', 'newton'];
  if (penalty === 'l1' || penalty === 'elasticnet') return ['auto', 'newton', 'gd', 'sag'];
  return ['auto', 'newton', 'newton-cg', 'lbfgs', 'gd', 'sgd', 'sag'];
}
