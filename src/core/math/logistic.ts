// The logistic function's tails, without overflow or cancellation. The kernels hold the same formulas for a tile.

export function sigmoid(score: number): number {
  const small = Math.exp(-Math.abs(score));
  return (score >= 0 ? 1 : small) / (1 + small);
}

/** log(1 + eᶻ). A row's log loss is softplus(−z) for an event and softplus(z) otherwise. */
export const softplus = (score: number): number => Math.max(score, 0) + Math.log1p(Math.exp(-Math.abs(score)));
