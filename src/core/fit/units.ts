// A matrix holds (value − centre) / scale. These carry its terms and coefficients back to the file's units.
import type { Matrix } from '../kernels/matrix';

export interface Units {
  centres: Float64Array;
  scales: Float64Array;
}

export function unitsOf({ size, numbers }: Matrix): Units {
  const units = { centres: new Float64Array(size), scales: new Float64Array(size).fill(1) };
  for (const { term, centre, scale } of numbers) {
    units.centres[term] = centre;
    units.scales[term] = scale;
  }
  return units;
}

export function inFileUnits({ centres, scales }: Units, coefficients: Float64Array): Float64Array {
  const size = scales.length;
  const estimates = coefficients.map((value, i) => value / scales[i % size]);
  for (let start = 0; start < estimates.length; start += size) {
    for (let j = 1; j < size; j++) estimates[start] -= estimates[start + j] * centres[j];
  }
  return estimates;
}

/** The vector a for which aᵀθ is one of the `length` coefficients in the file's units. */
export function readOut({ centres, scales }: Units, length: number, position: number): Float64Array {
  const vector = new Float64Array(length);
  const term = position % scales.length;
  vector[position] = 1 / scales[term];
  for (let j = 1; term === 0 && j < scales.length; j++) vector[position + j] = -centres[j] / scales[j];
  return vector;
}
