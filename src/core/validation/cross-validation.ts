// Held-out predictions: each row is scored by a model that was fitted, by the run's own plan, without it.
import { fitRows, type Fit } from '../fit/fit';
import type { Plan } from '../fit/plan';
import type { Sample } from '../kernels/matrix';
import { joinPredictions, type Predictions } from '../metrics/predictions';
import type { Team } from '../team';
import { chooseStrength, type Choice, type FoldFit } from './choose-strength';
import type { Fold } from './folds';
import { independenceTests } from './shared-independence';
import { heldOutDesign, scoreHeldOut } from './unseen-levels';

export interface Validation {
  folds: Fold[];
  predictions: Predictions;
  /** The strength was chosen on these very folds. */
  optimistic: boolean;
  /** Where the terms were searched for: the predictions for the latest rows, and the plan of the first fold's own terms. */
  later?: Predictions;
  firstPlan?: () => Plan;
}

/** `choice` is that of the fit's strength, if it was chosen, and then on the same folds. */
export function crossValidate(
  team: Team,
  whole: Fit,
  folds: Fold[],
  choice: Choice | null,
  onFold: (done: number) => void,
): Validation {
  const { plan } = whole;
  const nested = choice !== null && plan.options.nested;
  // The path has fitted every fold at that strength already, but not with the user's own solver.
  const fitted = choice && !nested && !plan.asked ? choice.fits : null;

  const tests = independenceTests(team, whole.regressors.matrix, folds);

  function fitFold(training: Sample, staysIndependent: () => boolean): FoldFit {
    const own = nested ? chooseStrength(team, plan, training) : null;
    const request = { fold: training, nearby: whole, from: own?.at, staysIndependent };
    const { regressors, coefficients } = fitRows(team, own ? { ...plan, lambda: own.lambda } : plan, request);
    return { design: heldOutDesign(team, regressors.design, training), coefficients };
  }

  const parts = folds.map(({ training, heldOut }, i) => {
    onFold(i / folds.length);
    const { design, coefficients } = fitted?.[i] ?? fitFold(training, tests[i]);
    return { sample: heldOut, scores: scoreHeldOut(team, design, heldOut.rows, coefficients) };
  });
  return { folds, predictions: joinPredictions(plan.selection.target, parts), optimistic: choice !== null && !nested };
}
