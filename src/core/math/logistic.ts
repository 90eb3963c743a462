// The logistic function's tails, without overflow or cancellation. The kernels hold the same formulas for a tile.

export function sigmoid(score: number): number {
  const small = Math.exp(-Math.abs(score));
  return (score >= 0 ? 1 : small) / (1 + small);
}

/** log(1 + eᶻ). A row's log loss is softplus(−z) for an event and softplus(z) otherwise. */
export const softplus = (score: number): number => Math.max(score, 0) + Math.log1p(Math.exp(-Math.abs(score)));

/**
 * Fills `out` with every class's probability. Class k > 0 has the score at [offset + (k − 1) × stride], and the
 * baseline 0. Returns the log of the normaliser: a row's log loss is that, less its own class's score.
 */
export function softmax(
  scores: ArrayLike<number>,
  offset: number,
  stride: number,
  out: Float64Array | number[],
): number {
  let top = 0;
  for (let k = 1; k < out.length; k++) top = Math.max(top, scores[offset + (k - 1) * stride]);
  let sum = (out[0] = Math.exp(-top));
  for (let k = 1; k < out.length; k++) sum += out[k] = Math.exp(scores[offset + (k - 1) * stride] - top);
  for (let k = 0; k < out.length; k++) out[k] /= sum;
  return top + Math.log(sum);
}
