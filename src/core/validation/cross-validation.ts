// Held-out predictions: each row is scored by a model that was fitted, by the run's own plan, without it.
import { fitRows, type Fit } from '../fit/fit';
import { gradientWork, hessianWork } from '../fit/objective';
import type { Plan } from '../fit/plan';
import type { Regressors } from '../fit/regressors';

import { joinPredictions, type Predictions } from '../metrics/predictions';
import type { Task, Team } from '../team';
import { chooseStrength, type Choice } from './choose-strength';
import type { Fold } from './folds';
import { halvesOf, independenceTests, isDearToTest } from './shared-independence';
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

interface FoldWork {
  whole: Fit;
  folds: Fold[];
  /** Each fold chooses a strength of its own. */
  nested: boolean;
}

/** In the units of kernels/parts.ts: a fit that is worth sending to another thread, and a pass that all threads share well. */
const WORTH_SENDING = 3e7;
const WELL_SHARED_PASS = 1.5e7;
/** A larger fit, with its Hessian, takes too long to send. */
const MOST_SENT_COEFFICIENTS = 1200;

/** A function that fits one of the folds, and scores its held-out rows. */
function foldScorer(team: Team, { whole, folds, nested }: FoldWork, inTurn: boolean): (fold: number) => Float64Array {
  const { plan } = whole;
  const { matrix } = whole.regressors;
  const tests = independenceTests(team, matrix, folds, inTurn && isDearToTest(matrix));
  return (fold) => {
    const { training, heldOut } = folds[fold];
    const own = nested ? chooseStrength(team, plan, training) : null;
    const request = { fold: training, nearby: whole, from: own?.at, staysIndependent: tests[fold] };
    const { regressors, coefficients } = fitRows(team, own ? { ...plan, lambda: own.lambda } : plan, request);
    return scoreHeldOut(team, heldOutDesign(team, regressors.design, training), heldOut.rows, coefficients);
  };
}

export const foldsTask: Task<FoldWork & { batches: number[][] }, Float64Array[]> = {
  name: 'folds',
  run: (team, input, part) => input.batches[part].map(foldScorer(team, input, false)),
};

/** Whether the folds are sooner done side by side than in turn, with every thread on each pass. The scores are the same. */
function suitsSideBySide({ plan, problem, optimum, iterations }: Fit): boolean {
  const gradient = gradientWork(problem);
  const sharesPasses = gradient > WELL_SHARED_PASS && !plan.asked;
  const work = iterations * (plan.method === 'firth' ? hessianWork(problem) : gradient) + hessianWork(problem);
  return !sharesPasses && work > WORTH_SENDING && optimum.length <= MOST_SENT_COEFFICIENTS;
}

/** Without the products of its terms, which no fold reads, and which take long to send. */
function lightened(fit: Fit): Fit {
  const light = (regressors: Regressors) => ({ ...regressors, moments: null });
  const lightPlan = (plan: Plan): Plan => ({
    ...plan,
    regressors: light(plan.regressors),
    ifSeparated: plan.ifSeparated && lightPlan(plan.ifSeparated),
  });
  return { ...fit, plan: lightPlan(fit.plan), regressors: light(fit.regressors) };
}

function scoreFolds(team: Team, work: FoldWork, onFold: (done: number) => void): Float64Array[] {
  const { whole, folds, nested } = work;
  if (nested || !suitsSideBySide(whole)) {
    const score = foldScorer(team, work, true);
    return folds.map((_, fold) => {
      onFold(fold / folds.length);
      return score(fold);
    });
  }
  onFold(0);
  const numbers = [...folds.keys()];
  const sharesTests = whole.plan.method === 'ml' && isDearToTest(whole.regressors.matrix);
  const batches = sharesTests ? halvesOf(numbers) : numbers.map((fold) => [fold]);
  return team.map(foldsTask, { ...work, whole: lightened(whole), batches }, batches.length).flat();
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
  const scores =
    choice && !nested && !plan.asked
      ? choice.fits.map(({ design, coefficients }, i) =>
          scoreHeldOut(team, design, folds[i].heldOut.rows, coefficients),
        )
      : scoreFolds(team, { whole, folds, nested }, onFold);
  const parts = folds.map(({ heldOut }, i) => ({ sample: heldOut, scores: scores[i] }));
  return { folds, predictions: joinPredictions(plan.selection.target, parts), optimistic: choice !== null && !nested };
}
