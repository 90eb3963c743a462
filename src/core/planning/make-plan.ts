// From an outline to a plan: whether several columns together separate the classes, the penalty's strength, and the solver.
import { familyFor } from '../family/response';
import { fitRows, type Fit } from '../fit/fit';
import { isPenalised, quickestSolver, withOwnSolver, type Outline, type Plan } from '../fit/plan';
import { count, METHODS } from '../format';
import { DENSE_TERMS } from '../limits';
import { NO_KERNEL } from '../options/fixes';
import type { Options } from '../options/options';
import { isSearched } from '../options/searched';
import { solversFor, solversOf, takesRate } from '../options/solver-rules';
import { AUTOMATIC_SOLVER, Refusal, USE_RIDGE } from '../results/finding';
import { countCases } from '../selection/cases';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { chooseStrength, type Choice } from '../validation/choose-strength';
import { coefficientsOf, onSeparatedData, outlineOf } from './outline';

export interface Planned {
  plan: Plan;
  /** The plan's fit of all the rows, where making the plan already took it. */
  fit: Fit | null;
  /** Null unless cross-validation chose a strength. */
  choice: Choice | null;
}

/** A separated fold of a large model takes this ridge, over its number of rows: so slight that it stands for none. */
const SLIGHT_RIDGE = 0.1;

const penaltyName = (penalty: Options['penalty']) => METHODS[penalty === 'none' || penalty === 'auto' ? 'ml' : penalty];

function refuseMismatch(options: Options, { target }: Selection): void {
  const { penalty, solver, kernel } = options;
  if (kernel && isSearched(options)) {
    throw new Refusal(
      "The kernel takes the columns' place, so it cannot be added to the features that Improve found.",
      [NO_KERNEL, { title: 'Undo Improve', change: { kind: 'undoSearch' } }],
    );
  }
  if (!solversFor(penalty).includes(solver)) {
    const others = solversFor(penalty).join(', ');
    throw new Refusal(`The solver ${solver} cannot fit by ${penaltyName(penalty)}: use ${others}.`, [AUTOMATIC_SOLVER]);
  }
  if (kernel && penalty !== 'auto' && penalty !== 'l2') {
    throw new Refusal(`The kernel needs a ridge (L2) penalty, and cannot be fitted by ${penaltyName(penalty)}.`, [
      USE_RIDGE,
    ]);
  }
  if (penalty === 'firth' && !familyFor(target).hasLeverage) {
    throw new Refusal(`Firth's method takes two classes, and ${target.column.name} has ${target.classes.length}.`, [
      USE_RIDGE,
    ]);
  }
}

/** Only `auto` may take a penalty that was not asked for. */
function refuseUnasked({ reason, design }: Outline, selection: Selection, { penalty }: Options): void {
  if (penalty === 'auto' || (reason !== 'wide' && reason !== 'large')) return;
  const [terms, cases] = [design.matrix.size, countCases(selection.sample)];
  const obstacle =
    terms >= cases
      ? `${count(terms)} terms and only ${count(cases)} rows, so any labels would fit perfectly`
      : `${count(coefficientsOf(selection, design))} coefficients, and ${penaltyName(penalty)} takes up to ${count(DENSE_TERMS)}`;
  throw new Refusal(`The model has ${obstacle}. Use an L1 or L2 penalty, or fewer columns.`, [USE_RIDGE]);
}

/** With the quickest solver, and no strength yet. */
function planOf(outline: Outline, selection: Selection, options: Options): Plan {
  const { method, reason, design } = outline;
  const large = coefficientsOf(selection, design) > DENSE_TERMS;
  // Among so many levels a new one is ordinary, and the penalty has drawn the rare ones to no effect too.
  for (const input of design.recipe.inputs)
    if (input.kind === 'category' && design.matrix.size > DENSE_TERMS) input.unseen = 'no-effect';
  return {
    ...outline,
    selection,
    options,
    lambda: null,
    l1Ratio: method === 'l1' ? 1 : method === 'elasticnet' ? options.l1Ratio : 0,
    // A penalty that is asked for is glmnet's.
    scalesIndicators: !large && (reason === null || reason === 'kernel'),
    asked: null,
    ifSeparated: null,
  };
}

/** Takes the user's solver and settings, unless they change nothing, or `auto` chose a method that the solver cannot fit. */
function withSolver(plan: Plan): Plan {
  const { solver: wanted, maxIterations, tolerance, learningRate, scaling, start } = plan.options;
  const quickest = quickestSolver(plan);
  const solver = wanted !== 'auto' && solversOf(plan.method).includes(wanted) ? wanted : quickest;
  const tuned =
    [maxIterations, tolerance, scaling, start].some((setting) => setting !== undefined) ||
    (learningRate !== undefined && takesRate(solver));
  return solver !== quickest || tuned ? withOwnSolver(plan, solver) : plan;
}

function planForSeparatedFolds(plan: Plan): Plan | null {
  const { selection, options } = plan;
  if (plan.method !== 'ml' || options.penalty !== 'auto') return null;
  const fallback = planOf(onSeparatedData(plan, null, selection, options), selection, options);
  return withSolver({
    ...fallback,
    lambda: isPenalised(fallback) ? SLIGHT_RIDGE / countCases(selection.sample) : null,
  });
}

export function makePlan(team: Team, selection: Selection, options: Options): Planned {
  // 1. What the terms and single columns tell.
  refuseMismatch(options, selection);
  let outline = outlineOf(team, selection, options);
  refuseUnasked(outline, selection, options);

  // 2. Maximum likelihood either converges, which proves that the classes overlap, or shows how they are separated.
  const untested = !isPenalised(outline) && !outline.separation;
  const trial = untested ? fitRows(team, planOf({ ...outline, method: 'ml' }, selection, options)) : null;
  if (trial?.separation) outline = onSeparatedData(outline, trial.separation, selection, options);

  // 3. The strength.
  let plan = planOf(outline, selection, options);
  const given = typeof options.lambda === 'number' ? options.lambda : null;
  const choice = isPenalised(plan) && given === null ? chooseStrength(team, plan) : null;
  if (isPenalised(plan)) plan = { ...plan, lambda: choice?.lambda ?? given };

  // 4. The solver.
  plan = { ...withSolver(plan), ifSeparated: planForSeparatedFolds(plan) };
  return { plan, choice, fit: trial && plan.method === 'ml' && !plan.asked ? { ...trial, plan } : null };
}
