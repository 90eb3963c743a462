// What a solver works on for ordered classes: one vector of the lowest cut's intercept, the slopes, and then the logarithm
// of each gap between two cuts, so that no step can put the cuts out of order. To the matrix the gaps are terms without a column.
//
// By family/ordinal.ts, a row's loss is two logistic losses, which the kernels take, less log(1 − e⁻ᵍᵃᵖ) for its own class's gap.
import { runPass, type Pass, type Sums } from '../kernels/pass';
import { addScaled, sum } from '../math/vector';
import type { Team } from '../team';

/** A class that some rows lack would close its gap altogether. So it has this share of their weight. */
const LEAST_SHARE = 1e-9;

/** The gaps come last in a solver's vector. */
const gapsOf = (at: Float64Array, outputs: number) => at.subarray(at.length - outputs + 1).map(Math.exp);

/** A vector for each output, from a shared one and the distance of each intercept below the one before. */
function spread(shared: Float64Array, gaps: Float64Array): Float64Array {
  const size = shared.length - gaps.length;
  const vectors = new Float64Array((gaps.length + 1) * size);
  for (let k = 0, intercept = shared[0]; k <= gaps.length; intercept -= gaps[k++]) {
    vectors.set(shared.subarray(0, size), k * size);
    vectors[k * size] = intercept;
  }
  return vectors;
}

export const orderedCoefficients = (at: Float64Array, outputs: number) => spread(at, gapsOf(at, outputs));

/** J d: how the coefficients change as the solver's vector moves from `at` along `direction`. */
export function orderedChange(at: Float64Array, outputs: number, direction: Float64Array): Float64Array {
  const first = at.length - outputs + 1;
  return spread(
    direction,
    gapsOf(at, outputs).map((gap, j) => gap * direction[first + j]),
  );
}

/** Jᵀg: a gradient in the solver's vector, from one in the coefficients. */
export function orderedGradient(at: Float64Array, outputs: number, gradient: Float64Array): Float64Array {
  const size = gradient.length / outputs;
  const gaps = gapsOf(at, outputs);
  const own = new Float64Array(at.length);
  for (let k = outputs - 1; k >= 0; k--) {
    addScaled(own.subarray(0, size), 1, gradient.subarray(k * size, (k + 1) * size));
    // A gap lowers the intercepts of all the outputs from here on.
    if (k > 0) own[size + k - 1] = -gaps[k - 1] * own[0];
  }
  return own;
}

/** Jᵀ S J, for a symmetric matrix over the coefficients. */
export function orderedSquare(at: Float64Array, outputs: number, square: Float64Array): Float64Array {
  const side = Math.round(Math.sqrt(square.length));
  const half = Array.from({ length: side }, (_, i) =>
    orderedGradient(at, outputs, square.subarray(i * side, (i + 1) * side)),
  );
  const own = new Float64Array(at.length ** 2);
  at.forEach((_, j) =>
    own.set(
      orderedGradient(
        at,
        outputs,
        Float64Array.from(half, (row) => row[j]),
      ),
      j * at.length,
    ),
  );
  return own;
}

/** Each cut at the log-odds of the classes above it. */
export function orderedNullFit(totals: Float64Array, length: number): Float64Array {
  const total = sum(totals);
  const shares = totals.map((weight) => Math.max(LEAST_SHARE, weight / total));
  const logOdds = shares.slice(1).map((_, k) => Math.log(sum(shares.subarray(k + 1)) / sum(shares.subarray(0, k + 1))));
  const at = new Float64Array(length).with(0, logOdds[0]);
  at.set(
    logOdds.slice(1).map((next, k) => Math.log(logOdds[k] - next)),
    length - logOdds.length + 1,
  );
  return at;
}

/**
 * A pass in the solver's vector, for rows whose classes have these `totals`. The curvature leaves out the logarithms' own,
 * which is 0 at the optimum and could make it negative elsewhere.
 */
export function orderedPass(team: Team, pass: Pass, totals: Float64Array): Sums {
  const { coefficients: at, curvature: wanted, sample } = pass;
  const outputs = totals.length - 1;
  const size = at.length - outputs + 1;
  const sums = runPass(team, {
    ...pass,
    matrix: { ...pass.matrix, size },
    coefficients: orderedCoefficients(at, outputs),
    curvature: typeof wanted === 'object' ? orderedChange(at, outputs, wanted) : wanted,
  });

  let { loss } = sums;
  const gradient = orderedGradient(at, outputs, sums.gradient);
  const curvature = !wanted
    ? sums.curvature
    : (wanted === 'full' ? orderedSquare : orderedGradient)(at, outputs, sums.curvature);
  gapsOf(at, outputs).forEach((gap, k) => {
    const [j, share] = [size + k, Math.max(LEAST_SHARE, totals[k + 1] / sample.total)];
    const slope = gap / Math.expm1(gap);
    const bend = (share * slope * gap) / -Math.expm1(-gap);
    loss -= share * Math.log(-Math.expm1(-gap));
    gradient[j] -= share * slope;
    if (wanted === 'full') curvature[j * at.length + j] += bend;
    else if (typeof wanted === 'object') curvature[j] += bend * wanted[j];
  });
  return { loss, gradient, curvature };
}
