// The steps of a run's solver on all its rows: the coefficients and the loss at each iteration.
import { solveAsAsked } from '../fit/as-asked';
import { descentOf, isByTheBook, startOf, thetaNames } from '../fit/descent';
import type { Fit } from '../fit/fit';
import { valueOf, type Objective } from '../fit/objective';
import { withOwnSolver, type Plan } from '../fit/plan';
import { coefficientsAt } from '../fit/problem';
import { inOriginalTerms } from '../fit/rebasing';
import { inVariables } from '../fit/solvers/standardise';
import { objectiveOf } from '../fit/task';
import { count } from '../format';
import { estimatesOf } from '../inference/wald';
import { Refusal } from '../results/finding';
import type { Model } from '../results/model';
import type { Analyses, Step, Way } from '../results/on-request';
import type { Team } from '../team';
import { solverToDraw } from '../validation/loss-curves';

const MOST_COEFFICIENTS = 10_000;
/** Every iteration is kept until they hold so many numbers, 32 MiB, and after that only the round ones. */
const KEPT_NUMBERS = 2 ** 22;
const SHOWN_COEFFICIENTS = 100;

/** Two digits, and then zeros: each up to 100, every tenth up to 1,000, and so on. */
const isRound = (iteration: number) => Number(iteration.toPrecision(2)) === iteration;

/** What is kept of the solver's way, so that any step can be shown without taking it again. */
export interface Recording {
  way: Way;
  iterations: number[];
  /** The loss at the round iterations, and at the last. */
  curve: [iteration: number, loss: number][];
  /** These take a position in `iterations`. The estimates are those of the model's terms. */
  step: (position: number) => Step;
  estimates: (position: number) => number[];
}

function planToReplay(fit: Fit): Plan {
  const { plan, outcome, iterations } = fit;
  if (!plan.asked) return withOwnSolver(plan, solverToDraw(fit));
  if (outcome !== 'diverged') return plan;
  // A last step that raised the loss is shown only to a solver that may go on.
  return { ...plan, asked: { ...plan.asked, settings: { ...plan.asked.settings, maxIterations: iterations + 1 } } };
}

export function record(team: Team, fit: Fit, model: Model): Recording {
  const { regressors, problem } = fit;
  if (fit.optimum.length > MOST_COEFFICIENTS) {
    const sizes = `up to ${count(MOST_COEFFICIENTS)} coefficients, and this model has ${count(fit.optimum.length)}`;
    throw new Refusal(`The solver's steps are kept for ${sizes}.`);
  }

  // 1. Take the steps again.
  const plan = planToReplay(fit);
  const task = { plan, regressors, problem, rough: false };
  const kept: { iteration: number; at: Float64Array }[] = [];
  let spare = false;
  const end = solveAsAsked(team, task, fit.separation !== null, (iteration, at) => {
    if (fit.plan.asked && iteration > fit.iterations) return;
    if (spare) kept.pop();
    kept.push({ iteration, at: at.slice() });
    spare = kept.length * at.length > KEPT_NUMBERS && !isRound(iteration);
  });
  const outcome = fit.plan.asked ? fit.outcome : end.outcome;

  // 2. Say how a step is read. Firth's method fits the intercept once more at the end.
  const descent = isByTheBook(plan) ? descentOf(team, task) : null;
  const objective: Objective = descent?.objective ?? objectiveOf(team, task).objective;
  function estimates(position: number): number[] {
    if (plan.method === 'firth' && position === kept.length - 1) return estimatesOf(fit);
    return estimatesOf(fit, inOriginalTerms(regressors.rebasing, coefficientsAt(problem, kept[position].at)));
  }
  const lossAt = (at: Float64Array) => valueOf(objective, objective.evaluate(at));
  const shown = (values: Float64Array | number[]) => Array.from(values.slice(0, SHOWN_COEFFICIENTS));
  function step(position: number): Step {
    const { iteration, at } = kept[position];
    if (!descent) return { iteration, loss: lossAt(at), coefficients: shown(estimates(position)), gradient: null };
    const theta = iteration === 0 ? startOf(task, descent) : descent.variables.toStandard(at);
    const inTheta = inVariables(objective, descent.variables);
    const point = inTheta.evaluate(theta);
    return { iteration, loss: valueOf(inTheta, point), coefficients: shown(theta), gradient: shown(point.gradient) };
  }

  const names = descent
    ? thetaNames(task, regressors, descent.vectors)
    : model.terms.map((term) => (term.class === null ? term.name : `${term.class}: ${term.name}`));
  const way: Way = {
    solver: end.solver,
    outcome,
    learningRate: plan.asked!.settings.learningRate ?? null,
    standardised: descent !== null && plan.options.scaling !== 'none',
    names: names.slice(0, SHOWN_COEFFICIENTS),
    coefficients: names.length,
  };
  const curve = kept
    .filter(({ iteration }, position) => isRound(iteration) || position === kept.length - 1)
    .map(({ iteration, at }): [number, number] => [iteration, lossAt(at)]);
  return { way, iterations: kept.map(({ iteration }) => iteration), curve, step, estimates };
}

/** Some of the steps, or without bounds all of them. */
export function pageSteps({ way, iterations, step }: Recording, from = 0, most = Infinity): Analyses['solverSteps'] {
  // A refit may have fewer steps than the page that was on view.
  const offset = from < iterations.length ? from : 0;
  const steps = iterations.slice(offset, offset + most).map((_, at) => step(offset + at));
  return { ...way, offset, total: iterations.length, steps };
}
