// Non-negative least squares (Lawson and Hanson), for vectors that arrive a few at a time:
//   minimise ‖r‖, where r = start + Σ μⱼaⱼ and μ ≥ 0.
// At the optimum aⱼ·r ≥ 0 for every vector. Those with μⱼ > 0 are kept factored as QR, and r is what Q leaves of start.
import { addScaled, dot, rescale } from '../../math/vector';

export interface Cone {
  residual: Float64Array;
  /** Q, by columns. */
  basis: Float64Array[];
  /** R, by columns: column j has j + 1 entries. */
  triangle: Float64Array[];
  /** Qᵀ start. */
  projections: number[];
  multipliers: number[];
}

export const emptyCone = (start: Float64Array): Cone => ({
  residual: start.slice(),
  basis: [],
  triangle: [],
  projections: [],
  multipliers: [],
});

/** Takes from `vector` its parts along the basis, and adds them to `parts`. Returns the length that is left. */
function orthogonalise(basis: Float64Array[], vector: Float64Array, parts: Float64Array | number[]): number {
  for (let j = 0; j < basis.length; j++) {
    const part = dot(basis[j], vector);
    addScaled(vector, -part, basis[j]);
    parts[j] += part;
  }
  return Math.sqrt(dot(vector, vector));
}

/** The residual's length, once rid of the rounding that a much longer start leaves along the basis. */
export function settle({ basis, residual, projections }: Cone): number {
  return orthogonalise(basis, residual, projections);
}

function append(cone: Cone, vector: Float64Array): void {
  const { basis, residual } = cone;
  const column = new Float64Array(basis.length + 1);
  let length = orthogonalise(basis, vector, column);
  // Cancellation costs orthogonality, and a second sweep restores it.
  if (length < 0.1) length = orthogonalise(basis, vector, column);
  column[basis.length] = length;
  rescale(vector, 1 / length);
  const projection = dot(vector, residual);
  addScaled(residual, -projection, vector);
  basis.push(vector);
  cone.triangle.push(column);
  cone.projections.push(projection);
  cone.multipliers.push(0);
}

/** Givens rotations make R triangular again. */
function remove({ basis, triangle, projections, multipliers, residual }: Cone, position: number): void {
  triangle.splice(position, 1);
  multipliers.splice(position, 1);
  const last = triangle.length;
  for (let j = position; j < last; j++) {
    const length = Math.hypot(triangle[j][j], triangle[j][j + 1]);
    const cosine = triangle[j][j] / length;
    const sine = triangle[j][j + 1] / length;
    for (let k = j; k <= last; k++) {
      const column = k < last ? triangle[k] : projections;
      const upper = column[j];
      column[j] = cosine * upper + sine * column[j + 1];
      column[j + 1] = cosine * column[j + 1] - sine * upper;
    }
    const left = basis[j];
    const right = basis[j + 1];
    for (let i = 0; i < left.length; i++) {
      const value = left[i];
      left[i] = cosine * value + sine * right[i];
      right[i] = cosine * right[i] - sine * value;
    }
  }
  addScaled(residual, projections[last], basis[last]);
  basis.pop();
  projections.pop();
}

/** The multipliers without their bounds: Rμ = −Qᵀ start. */
function unbounded({ triangle, projections }: Cone): Float64Array {
  const solution = Float64Array.from(projections, (projection) => -projection);
  for (let j = triangle.length - 1; j >= 0; j--) {
    const column = triangle[j];
    const value = (solution[j] /= column[j]);
    for (let i = 0; i < j; i++) solution[i] -= value * column[i];
  }
  return solution;
}

/** Shortens the residual with a unit vector that points against it. The cone keeps the array. */
export function admit(cone: Cone, vector: Float64Array): void {
  append(cone, vector);
  const { multipliers } = cone;
  for (;;) {
    const goal = unbounded(cone);
    let step = 1;
    let blocking = -1;
    for (let j = 0; j < goal.length; j++) {
      const room = goal[j] < 0 ? multipliers[j] / (multipliers[j] - goal[j]) : Infinity;
      if (room <= step) [step, blocking] = [room, j];
    }
    for (let j = 0; j < goal.length; j++) multipliers[j] = Math.max(0, (1 - step) * multipliers[j] + step * goal[j]);
    if (blocking < 0) return;
    remove(cone, blocking);
  }
}
