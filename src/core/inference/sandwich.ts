// Standard errors where rows are not independent cases: H⁻¹ M H⁻¹, where M = Σ u uᵀ over the groups, and u is the sum of a
// group's rows' gradients (HC0). Under sampling weights without groups, each row is a group. G groups multiply it by G / (G − 1).
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { orderedSquare } from '../fit/ordered';
import { coefficientsAt, type Problem } from '../fit/problem';
import { allValues } from '../kernels/factors';
import type { Matrix, NumberTerm } from '../kernels/matrix';
import { crossProducts } from '../kernels/moments';
import { scoreRows } from '../kernels/rows';
import { inverseRoot, timesTransposed, type Factor } from '../math/cholesky';
import { sigmoid } from '../math/logistic';
import { cellsAt, sequence, sharedFloats } from '../math/shared';
import { addScaled, rescale, submatrix, transposed } from '../math/vector';
import type { Groups } from '../selection/selection';
import type { Team } from '../team';

/** So many of the groups' sums are held at a time: 128 MB. */
const MOST_SUMS = 2 ** 24;

/** Each row's weight times the slope of its loss in each score, as [output × rows + position]. */
export function residualsOf(team: Team, problem: Problem, matrix: Matrix, coefficients: Float64Array): Float64Array {
  const family = familyOf(problem);
  const { labels } = problem;
  const { rows, weights } = problem.sample;
  const scores = { scores: scoreRows(team, matrix, rows, coefficients), rows: rows.length };
  const residuals = sharedFloats(family.outputs * rows.length);
  const slopes = new Float64Array(family.outputs);
  for (let i = 0; i < rows.length; i++) {
    const pull = -(weights ? weights[i] : 1) * sigmoid(-family.logit(scores, i, labels[rows[i]], slopes));
    for (let k = 0; k < slopes.length; k++) residuals[k * rows.length + i] = pull * slopes[k];
  }
  return residuals;
}

/** Σ r_k r_l x xᵀ is a product with weights, for each pair of outputs. */
function byRows(team: Team, matrix: Matrix, rows: Int32Array, residuals: Float64Array): Float64Array {
  const { size } = matrix;
  const outputs = residuals.length / rows.length;
  const side = outputs * size;
  const products = new Float64Array(side * side);
  const weights = sharedFloats(rows.length);
  for (let k = 0; k < outputs; k++) {
    for (let l = 0; l <= k; l++) {
      for (let i = 0; i < rows.length; i++)
        weights[i] = residuals[k * rows.length + i] * residuals[l * rows.length + i];
      const block = crossProducts(team, matrix, { rows, weights, total: 1 });
      for (let j = 0; j < size; j++) {
        products.set(block.subarray(j * size, (j + 1) * size), (k * size + j) * side + l * size);
        products.set(block.subarray(j * size, (j + 1) * size), (l * size + j) * side + k * size);
      }
    }
  }
  return products;
}

/** Some rows, each with its residual for one output and the place of its group among the sums. */
interface Members {
  rows: Int32Array;
  places: Int32Array;
  residuals: Float64Array;
}

function addNumber(
  sums: Float64Array,
  { rows, places, residuals }: Members,
  { values: given, centre, scale }: NumberTerm,
): void {
  const values = allValues(given);
  for (let i = 0; i < rows.length; i++) sums[places[i]] += (residuals[i] * (values[rows[i]] - centre)) / scale;
}

/** Fills `sums`, which has a column of `count` groups for each term. */
function sumByGroup(team: Team, matrix: Matrix, members: Members, sums: Float64Array, count: number): void {
  const { rows, places, residuals } = members;
  for (let i = 0; i < rows.length; i++) sums[places[i]] += residuals[i];
  for (const number of matrix.numbers) {
    team.checkpoint();
    addNumber(sums.subarray(number.term * count), members, number);
  }
  for (const { codes, terms } of matrix.categories) {
    for (let i = 0; i < rows.length; i++) {
      const term = terms[codes[rows[i]] + 1];
      if (term >= 0) sums[term * count + places[i]] += residuals[i];
    }
  }
}

/** The groups' sums are the rows of a matrix of their own, whose products the kernels take. */
function byGroups(team: Team, matrix: Matrix, rows: Int32Array, residuals: Float64Array, groups: Groups): Float64Array {
  const outputs = residuals.length / rows.length;
  const side = outputs * matrix.size;
  const products = new Float64Array(side * side);
  const groupOf = cellsAt(groups.codes, rows);
  const most = Math.floor(MOST_SUMS / side);
  for (let first = 0; first < groups.count; first += most) {
    const count = Math.min(most, groups.count - first);
    const positions = sequence(rows.length).filter((i) => groupOf[i] >= first && groupOf[i] < first + count);
    const members = { rows: cellsAt(rows, positions), places: positions.map((i) => groupOf[i] - first) };
    const sums = sharedFloats(side * count);
    for (let k = 0; k < outputs; k++) {
      const own = cellsAt(residuals.subarray(k * rows.length), positions);
      sumByGroup(team, matrix, { ...members, residuals: own }, sums.subarray(k * matrix.size * count), count);
    }
    const numbers = Array.from({ length: side }, (_, j) => ({
      term: j + 1,
      values: sums.subarray(j * count, (j + 1) * count),
      centre: 0,
      scale: 1,
      reach: Infinity,
    }));
    const all = crossProducts(
      team,
      { size: side + 1, numbers, categories: [] },
      { rows: sequence(count), weights: null, total: 1 },
    );
    addScaled(
      products,
      1,
      submatrix(
        all,
        side + 1,
        numbers.map(({ term }) => term),
      ),
    );
  }
  return products;
}

/** M, for rows with these residuals. */
export const gradientProducts = (
  team: Team,
  matrix: Matrix,
  rows: Int32Array,
  residuals: Float64Array,
  groups: Groups | null,
): Float64Array => (groups ? byGroups(team, matrix, rows, residuals, groups) : byRows(team, matrix, rows, residuals));

/** U with U Uᵀ = H⁻¹, from the factor of the mean of rows whose weights add up to `total`. */
export const breadRoot = (team: Team, factor: Factor, total: number): Float64Array =>
  rescale(inverseRoot(team.kernels, factor), 1 / Math.sqrt(total));

/** H⁻¹ M H⁻¹, as U (Uᵀ M U) Uᵀ. Products with H⁻¹ itself would lose twice as many digits to collinear terms. */
export function sandwichOf({ kernels }: Team, root: Float64Array, middle: Float64Array): Float64Array {
  const side = Math.round(Math.sqrt(root.length));
  const around = (outer: Float64Array, inner: Float64Array) =>
    timesTransposed(kernels, outer, timesTransposed(kernels, outer, inner, side), side);
  return around(root, around(transposed(root), middle));
}

/** The covariance of the solver's coefficients, from the factor of its Hessian. */
export function sandwich(team: Team, { plan, regressors, problem, optimum }: Fit, factor: Factor): Float64Array {
  const { groups } = plan.selection;
  const { matrix } = regressors;
  const { rows } = problem.sample;
  const { sharesSlopes, outputs } = familyOf(problem);
  const residuals = residualsOf(team, problem, matrix, coefficientsAt(problem, optimum));
  const products = gradientProducts(team, matrix, rows, residuals, groups);
  const middle = sharesSlopes ? orderedSquare(optimum, outputs, products) : products;

  const count = groups?.count ?? rows.length;
  return rescale(sandwichOf(team, breadRoot(team, factor, problem.sample.total), middle), count / (count - 1));
}
