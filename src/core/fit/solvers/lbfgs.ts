import { dot, rescale } from '../../math/vector';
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
  return iterate(objective, start, settings, { tolerance: 1e-10, maxIterations: 10_000 }, (point) => {
    const latest = secants.at(-1);
    const guess = latest ? latest.sy / dot(latest.y, latest.y) : FIRST_GUESS;
    const step = secantStep(secants, point.gradient, (vector) => rescale(vector, guess));
    const next = lineSearch(objective, point, step);
    if (next) remember(secants, point, next);
    return next;
  });
};
