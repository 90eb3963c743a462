import { addScaled, dot, rescale } from '../../math/vector';
import type { Point } from '../objective';
import { iterate } from './iterate';
import { lineSearch } from './line-search';
import { remember, secantStep, type Secant } from './secants';
import type { Solver } from './solver';

/** The inverse of a standardised term's largest curvature. */
const FIRST_GUESS = 4;

export const lbfgs: Solver = (objective, start, settings) => {
  const secants: Secant[] = [];
  const { known = [] } = settings;
  known.slice(1).forEach((point, i) => remember(secants, known[i], point));
  function stepFrom({ gradient }: Point): Float64Array {
    const latest = secants.at(-1);
    const guess = latest ? latest.sy / dot(latest.y, latest.y) : FIRST_GUESS;
    return secantStep(secants, gradient, settings.inverse ?? ((vector) => rescale(vector, guess)));
  }

  let last = known.at(-1);
  const end = iterate(objective, start, settings, { tolerance: 1e-10, maxIterations: 10_000 }, (point) => {
    const next = lineSearch(objective, point, stepFrom(point));
    if (next) remember(secants, point, (last = next));
    return next;
  });
  // Along a path every fit would stop short on the same side. So its last step is taken too, unchecked, as Newton's is.
  const goesOn = known.length > 0 && secants.length > 0 && end.outcome === 'converged';
  return goesOn ? { ...end, at: addScaled(stepFrom(last!), 1, end.at) } : end;
};
