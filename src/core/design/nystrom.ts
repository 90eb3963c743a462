// With k(x) a row's kernel against each centre and K = LL' the kernel among the centres, the Nyström terms are
// L⁻¹k(x). Their dot products approximate the kernel, so L2 on their weights is the kernel's own penalty.
import { cholesky, PLAIN_MULTIPLIER, solveUpper } from '../math/cholesky';

/** Added to K's diagonal. It bounds L⁻¹ by 1,000 however close the centres lie. */
export const JITTER = 1e-6;

export function squaredDistance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) {
    const offset = a[i] - b[i];
    sum += offset * offset;
  }
  return sum;
}

/** Turns weights w on the terms into weights on k(x), by solving L'a = w. */
export function nystromMap(centres: number[][], gamma: number): (weights: number[]) => number[] {
  const size = centres.length;
  const places = centres.map((centre) => Float64Array.from(centre));
  const kernel = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    kernel[i * size + i] = 1 + JITTER;
    for (let j = 0; j < i; j++) {
      kernel[i * size + j] = kernel[j * size + i] = Math.exp(-gamma * squaredDistance(places[i], places[j]));
    }
  }
  const factor = cholesky(PLAIN_MULTIPLIER, kernel, size);
  return (weights) => Array.from(solveUpper(factor, Float64Array.from(weights)));
}
