// Each column's effect on the target by itself, read from the classes' means: no fit is needed.
import type { Design } from '../design/design';
import { allValues } from '../kernels/factors';
import type { Matrix, Sample } from '../kernels/matrix';
import { invert, solve, solveLower } from '../math/cholesky';
import { dot } from '../math/vector';
import type { Target } from '../selection/selection';
import type { Team } from '../team';
import type { Correlations } from './matrix';

export interface OwnEffect {
  /** Of the class on the column's terms. It ranks columns against each other. */
  strength: number;
  /** For two classes, the z-score of each term's slope when the column stands alone. */
  scores: number[];
}

/** For each class, the weighted sum of each of the given terms, as [class × size + term]. */
function classSums(team: Team, matrix: Matrix, { rows, weights }: Sample, target: Target, terms: number[]) {
  const { labels } = target;
  const { size } = matrix;
  const sums = new Float64Array(target.classes.length * size);
  const wanted = new Set(terms);
  for (const { term, values: given, centre, scale } of matrix.numbers) {
    if (!wanted.has(term)) continue;
    team.checkpoint();
    const values = allValues(given);
    for (let i = 0; i < rows.length; i++) {
      sums[labels[rows[i]] * size + term] += ((weights ? weights[i] : 1) * (values[rows[i]] - centre)) / scale;
    }
  }
  for (const category of matrix.categories) {
    if (!category.terms.some((term) => wanted.has(term))) continue;
    for (let i = 0; i < rows.length; i++) {
      const term = category.terms[category.codes[rows[i]] + 1];
      if (term >= 0) sums[labels[rows[i]] * size + term] += weights ? weights[i] : 1;
    }
  }
  return sums;
}

export function ownEffects(
  team: Team,
  { matrix }: Design,
  sample: Sample,
  target: Target,
  { blocks, factors, size }: Correlations,
  columns: number[],
): Map<number, OwnEffect> {
  const { counts } = target;
  const sums = classSums(
    team,
    matrix,
    sample,
    target,
    columns.flatMap((g) => blocks[g]),
  );
  const mean = (term: number) => counts.reduce((sum, _, label) => sum + sums[label * size + term], 0) / sample.total;
  const gaps = sums.map((sum, i) => sum / counts[Math.floor(i / size)] - mean(i % size));

  const effects = columns.map((g): [number, OwnEffect] => {
    const terms = blocks[g];
    // Least squares has the sign of the logistic slope, both for one number and for one category's levels.
    const slopes = solve(
      factors[g],
      Float64Array.from(terms, (term) => gaps[size + term] - gaps[term]),
    );
    const variances = invert(team.kernels, factors[g]);
    const information = (counts[0] * counts[1]) / sample.total;
    const scores = terms.map((_, i) => slopes[i] * Math.sqrt(information / variances[i * terms.length + i]));
    let strength = 0;
    counts.forEach((count, label) => {
      const whitened = solveLower(
        factors[g],
        Float64Array.from(terms, (term) => gaps[label * size + term]),
      );
      strength += count * dot(whitened, whitened);
    });
    return [g, { strength, scores }];
  });
  return new Map(effects);
}
