// Brant's test (1990) of whether each column's slopes are the same at every cut between ordered classes. Each cut gets a
// two-class fit of its own, of the classes above it against the others. Their joint covariance is a sandwich of the rows'
// own residuals, so that groups and sampling weights count too, and Wald's test compares each cut's slopes with the next's.
import { termsByColumn } from '../collinearity/terms';
import { familyOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import type { Problem } from '../fit/problem';
import { runNewton } from '../fit/solvers/minimise';
import { nullFit } from '../fit/start';
import type { Matrix } from '../kernels/matrix';
import { moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import { cholesky, solve } from '../math/cholesky';
import { chiSquaredPValue } from '../math/distributions';
import { sharedIntegers } from '../math/shared';
import { dot } from '../math/vector';
import type { Team } from '../team';
import { breadRoot, gradientProducts, residualsOf, sandwichOf } from './sandwich';

export interface OddsTest {
  column: string;
  pValue: number;
  /** The largest difference between two cuts' slopes, for a standard deviation. */
  gap: number;
}

/** So many rows show any difference that matters. */
const MOST_ROWS = 50_000;
const MOST_COEFFICIENTS = 400;

function fitAbove(team: Team, { labels, sample }: Problem, matrix: Matrix, cut: number) {
  const above = sharedIntegers(labels.length);
  for (const row of sample.rows) above[row] = +(labels[row] > cut);
  const problem: Problem = { family: 'binary', classes: 2, labels: above, sample, matrix };
  const end = runNewton(
    team,
    makeObjective(team, problem),
    { at: nullFit(problem, 1) },
    { exact: true, maxIterations: 15 },
  );
  // A cut whose own fit is separated says nothing.
  if (end.outcome !== 'converged') return [];
  const root = breadRoot(team, end.curvature!.factor!, sample.total);
  return [{ at: end.at, root, residuals: residualsOf(team, problem, matrix, end.at) }];
}

export function testProportionalOdds(
  team: Team,
  { plan, regressors: { design, matrix }, problem: whole }: Fit,
): OddsTest[] {
  const { size } = matrix;
  const { outputs } = familyOf(whole);
  if (size * outputs > MOST_COEFFICIENTS) return [];
  const problem = { ...whole, sample: thinSample(whole.sample, MOST_ROWS, 8) };
  const fits = Array.from({ length: outputs }, (_, cut) => fitAbove(team, problem, matrix, cut)).flat();
  if (fits.length < 2) return [];

  const side = fits.length * size;
  const { rows, weights } = problem.sample;
  const residuals = new Float64Array(fits.length * rows.length);
  const root = new Float64Array(side * side);
  fits.forEach((fit, k) => {
    residuals.set(fit.residuals, k * rows.length);
    for (let j = 0; j < size; j++)
      root.set(fit.root.subarray(j * size, (j + 1) * size), (k * size + j) * side + k * size);
  });
  // A frequency weight stands for that many independent cases, so it counts once in a square, and not twice.
  const counts = !plan.selection.groups && plan.selection.weightKind === 'frequency' && weights;
  if (counts) residuals.forEach((residual, i) => (residuals[i] = residual / Math.sqrt(counts[i % rows.length])));
  const covariance = sandwichOf(team, root, gradientProducts(team, matrix, rows, residuals, plan.selection.groups));
  const { deviations } = moments(team, matrix, problem.sample);

  return Array.from(termsByColumn(design), ([column, terms]) => {
    const places = fits.slice(1).flatMap((_, k) => terms.map((term) => k * size + term));
    const differences = Float64Array.from(
      places,
      (at) => fits[Math.floor(at / size)].at[at % size] - fits[Math.floor(at / size) + 1].at[at % size],
    );
    const entry = (i: number, j: number) => covariance[i * side + j];
    const variances = Float64Array.from(
      places.flatMap((i) =>
        places.map((j) => entry(i, j) - entry(i + size, j) - entry(i, j + size) + entry(i + size, j + size)),
      ),
    );
    const factor = cholesky(team.kernels, variances, places.length, 1e-10);
    const spans = terms.map(
      (term) =>
        deviations[term] * (Math.max(...fits.map(({ at }) => at[term])) - Math.min(...fits.map(({ at }) => at[term]))),
    );
    return {
      column,
      pValue: chiSquaredPValue(dot(differences, solve(factor, differences)), places.length - factor.dropped.length),
      gap: Math.max(...spans),
    };
  });
}
