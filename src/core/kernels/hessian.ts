// From the sums that the kernels leave to a Hessian. They have a block for each pair of outputs l ≤ k, with a spare last
// term, and add each pair of terms in only one of its two places. The sums are changed on the way.

export const blockOf = (k: number, l: number): number => (k * (k + 1)) / 2 + l;

/** A block is read across its diagonal in patches of this side, which stay in the cache. */
const PATCH = 32;

function mirrorPatch(block: Float64Array, size: number, top: number, left: number): void {
  for (let a = top; a < Math.min(size, top + PATCH); a++) {
    for (let b = left, end = Math.min(a, left + PATCH); b < end; b++)
      block[b * (size + 1) + a] = block[a * (size + 1) + b] += block[b * (size + 1) + a];
  }
}

/** The whole rows of one of the blocks. */
function rowsOf(sums: Float64Array, size: number, position: number): Float64Array[] {
  const width = size + 1;
  const block = sums.subarray(position * width * width);
  for (let top = 0; top < size; top += PATCH)
    for (let left = 0; left <= top; left += PATCH) mirrorPatch(block, size, top, left);
  return Array.from({ length: size }, (_, a) => block.subarray(a * width, a * width + size));
}

/** Every block as a square, one after another. Rows only move up, so it needs no second array. */
export function assembleBlocks(sums: Float64Array, size: number): Float64Array {
  const count = sums.length / (size + 1) ** 2;
  for (let k = 0; k < count; k++) rowsOf(sums, size, k).forEach((row, a) => sums.set(row, (k * size + a) * size));
  return sums.subarray(0, count * size * size);
}

export function assembleHessian(sums: Float64Array, size: number, outputs: number): Float64Array {
  if (outputs === 1) return assembleBlocks(sums, size);
  const side = size * outputs;
  const hessian = new Float64Array(side * side);
  for (let k = 0; k < outputs; k++) {
    for (let l = 0; l <= k; l++) {
      rowsOf(sums, size, blockOf(k, l)).forEach((row, a) => {
        hessian.set(row, (k * size + a) * side + l * size);
        hessian.set(row, (l * size + a) * side + k * size);
      });
    }
  }
  return hessian;
}
