// Newton's method without a matrix: conjugate gradients solve H δ = −g, from products of H with a vector.
import { addScaled, dot, moved, rescale } from '../../math/vector';
import type { Objective, Point } from '../objective';
import { iterate } from './iterate';
import { lineSearch } from './line-search';
import type { Solver } from './solver';

const MOST_PRODUCTS = 250;

function conjugateGradients(objective: Objective, { at, gradient }: Point): Float64Array {
  const step = new Float64Array(at.length);
  const residual = rescale(gradient.slice(), -1);
  let direction: Float64Array = residual.slice();
  let squared = dot(residual, residual);
  // Solving more exactly as the gradient falls keeps the convergence superlinear.
  const enough = squared * Math.min(0.01, Math.sqrt(squared));
  for (let products = 0; products < MOST_PRODUCTS && squared > enough; products++) {
    const product = objective.evaluate(at, direction).curvature;
    const curvature = dot(direction, product);
    if (!(curvature > 0)) return products ? step : direction;
    addScaled(step, squared / curvature, direction);
    addScaled(residual, -squared / curvature, product);
    const before = squared;
    squared = dot(residual, residual);
    direction = moved(residual, squared / before, direction);
  }
  return step;
}

export const newtonCg: Solver = (objective, start, settings) =>
  iterate(objective, start, settings, { tolerance: 1e-10, maxIterations: 200 }, (point) =>
    lineSearch(objective, point, conjugateGradients(objective, point)),
  );
