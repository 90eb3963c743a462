// A draft is already near the optimum of the features that it stands for, so their fit starts from it.
import { basesOf } from '../design/basis';
import { featuresFor } from '../design/features';
import { isPenalised, type Plan } from '../fit/plan';
import { unitsOf } from '../fit/units';
import type { Sample } from '../kernels/matrix';
import { moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import { dot } from '../math/vector';
import type { Team } from '../team';
import type { Draft } from './draft';
import type { Drafted } from './part-features';

export interface HeadStart extends Pick<Draft, 'meanScores' | 'thresholds'> {
  drafted: Drafted[];
}

const ROWS_FOR_MEANS = 50_000;

/** A solver's vector for a fit of `rows` by the plan. Only a penalised fit has the draft's layout. */
export function startFrom(
  team: Team,
  plan: Plan,
  rows: Sample,
  { drafted, meanScores, thresholds }: HeadStart,
): Float64Array | undefined {
  if (!isPenalised(plan)) return undefined;
  const { recipe, matrix } = plan.design;
  const bases = basesOf(recipe);
  const positions = featuresFor(
    recipe,
    drafted.map(({ feature }) => feature),
  );
  const { scales } = unitsOf(matrix);
  const { means } = moments(team, matrix, thinSample(rows, ROWS_FOR_MEANS));

  const at = new Float64Array(meanScores.length * matrix.size + Math.max(0, thresholds.length - 1));
  meanScores.forEach((meanScore, vector) => {
    const own = at.subarray(vector * matrix.size, (vector + 1) * matrix.size);
    drafted.forEach(({ slopes }, i) => {
      for (let j = 0; positions[i] >= 0 && j < (slopes[vector]?.length ?? 0); j++) {
        const term = bases[positions[i]].first + j;
        own[term] = slopes[vector][j] * scales[term];
      }
    });
    own[0] = meanScore - dot(own, means) - (thresholds[0] ?? 0);
  });
  // By fit/penalty.ts the first of several intercepts is 0, and by fit/ordered.ts the logarithms of the gaps come last.
  for (let vector = meanScores.length - 1; meanScores.length > 1 && vector >= 0; vector--)
    at[vector * matrix.size] -= at[0];
  thresholds.slice(1).forEach((threshold, k) => (at[matrix.size + k] = Math.log(threshold - thresholds[k])));
  return at;
}
