// Cook's distance, as R's: r² h / (terms × (1 − h)²), with Pearson's residual r and the leverage h = p (1 − p) x'Cx.
// A row with a frequency weight has the distance of one of its copies. A sampling weight multiplies both r² and h.
import { familyOf } from '../family/response';
import { inverseInformation, type InferredFit } from '../inference/covariance';
import { quadraticForms, scoreRows } from '../kernels/rows';
import { sigmoid } from '../math/logistic';
import { sortTagged } from '../metrics/sort';
import { Refusal } from '../results/finding';
import type { Analyses } from '../results/on-request';
import type { Team } from '../team';
import { prevalenceShift } from '../validation/held-out-scores';
import { requireMaximumLikelihood } from './applicable';

const LISTED = 20;
/** A row that alone decides a coefficient has a leverage of 1, and the formula divides by zero. */
const LEAST_GAP = 1e-8;

export function influence(team: Team, fit: InferredFit): Analyses['influence'] {
  const { plan } = fit;
  const { table, target } = plan.selection;
  const { matrix, sample, labels, classes } = fit.problem;
  if (!familyOf(fit.problem).hasLeverage)
    throw new Refusal(`Cook's distance is defined for two classes, and this model has ${classes}.`);
  requireMaximumLikelihood(fit, "Cook's distances");
  if (plan.selection.source)
    throw new Refusal(
      "Cook's distance is for single cases, and each row here counts many trials. The rows' predictions show those that fit worst.",
    );
  const { rows } = sample;
  const scores = scoreRows(team, matrix, rows, fit.optimum);
  const variances = quadraticForms(team, matrix, rows, inverseInformation(team, fit));

  const weights = plan.selection.weightKind === 'sampling' ? sample.weights : null;
  const leverages = new Float64Array(rows.length);
  const negated = new Float64Array(rows.length);
  const positions = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    if (i % 65_536 === 0) team.checkpoint();
    const miss = sigmoid(labels[rows[i]] === 1 ? -scores[i] : scores[i]);
    const weight = weights ? weights[i] : 1;
    leverages[i] = weight * miss * (1 - miss) * variances[i];
    // r² h = (weight × miss)² x'Cx, which holds where the probability rounds to 0 or 1.
    negated[i] = -((weight * miss) ** 2 * variances[i]) / (matrix.size * Math.max(LEAST_GAP, 1 - leverages[i]) ** 2);
    positions[i] = i;
  }
  const { tags } = sortTagged(team, { keys: negated, tags: positions });
  return Array.from(tags.subarray(0, LISTED), (i) => ({
    line: table.lines[rows[i]],
    cooksDistance: -negated[i],
    leverage: leverages[i],
    probability: sigmoid(scores[i] + prevalenceShift(target, plan.options)),
    actual: target.classes[labels[rows[i]]],
  }));
}
