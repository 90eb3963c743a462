// A table's way to a model and its report. Each step takes what the earlier ones gave, and returns a fuller result.
import type { Trained } from './analyses/analyse';
import { observe } from './explain/observe';
import { runChecks, withLastChecks } from './findings/all';
import { listColumns } from './findings/column-list';
import { fitRows, type Fit } from './fit/fit';
import type { Plan } from './fit/plan';
import { withInference, type InferredFit } from './inference/covariance';
import { modelOf, type Data } from './inference/model-of';
import { wantsProfiles, withProfiles } from './inference/profiled-terms';
import { scoreRows } from './kernels/rows';
import { joinPredictions, type Predictions } from './metrics/predictions';
import { boundTo, inEffect } from './options/in-effect';
import type { Options, SolverName } from './options/options';
import { isSearched } from './options/searched';
import { makePlan } from './planning/make-plan';
import { Refusal } from './results/finding';
import type { Progress, Report, Result, TableSummary } from './results/report';
import { startFrom, type HeadStart } from './search/head-start';
import { judgeSearch } from './search/judge';
import { rowsKey, select } from './selection/select';
import { timeOf } from './selection/time';
import { fileRowsOf } from './selection/trials';
import { describeTraining } from './shift/describe-training';
import { summarise } from './table/summary';
import type { Table } from './table/table';
import type { Team } from './team';
import { crossValidate, type Validation } from './validation/cross-validation';
import { makeFolds, whyNoFolds } from './validation/folds';
import { validateForward } from './validation/forward';
import { evaluateHeldOut, forPopulation } from './validation/held-out-scores';
import { solverToDraw, tracer } from './validation/loss-curves';

export type Say = (progress: Progress) => void;

export interface Extras {
  /** Whether to draw the loss curves and send results ahead, which only the panel shows. */
  curves?: boolean;
  /** Whether the model will be saved or shown in the panel. Only then does it need a record of its training data. */
  kept?: boolean;
}

/** What a search knows of the options that it has just made, and so need not be worked out again. */
type Known = Extras & { validation?: Validation; headStart?: HeadStart };

/** After a quicker fit the whole result follows at once, and showing a part of it first would only flicker. */
const SLOW_FIT_SECONDS = 0.02;
/** A larger model takes its receiver too long to be sent more than once before the end. */
const MOST_TERMS_SENT_AGAIN = 2000;

const secondsSince = (start: number) => (performance.now() - start) / 1000;

export function train(
  team: Team,
  table: Table,
  given: Options,
  data: Data,
  say: Say = () => {},
  { curves = true, kept = true, validation: known, headStart }: Known = {},
): Trained {
  const stage = (name: string, fraction: number | null = null) => say({ kind: 'stage', stage: name, fraction });
  const summary = summarise(table);
  say({ kind: 'table', table: summary });

  // 1. Choose the rows and columns, and plan how to fit them.
  stage('Fitting');
  const started = performance.now();
  const selection = select(table, given);
  const options = boundTo(inEffect(given), selection.target);
  const { plan, choice, fit: trial } = makePlan(team, selection, options);
  const planSeconds = secondsSince(started);
  const time = timeOf(selection, options);

  // 2. Split the rows into folds.
  const noFolds = whyNoFolds(selection, options);
  const folds = noFolds === null ? (choice?.folds ?? makeFolds(selection, options)) : [];
  const draw = (by: Plan, solver: SolverName, nearby?: Fit) =>
    curves && folds.length > 0
      ? attempt(() => tracer(team, by, folds[0], nearby)(solver, (trace) => say({ kind: 'trace', trace }))).value
      : null;
  // Terms that a search chose have seen every row, so each fold is judged and drawn with terms of its own.
  const searched = isSearched(options);

  // 3. Fit. The user's own solver may be slow, so its curves are drawn first, to be watched.
  const earlyTrace = plan.asked && !searched ? draw(plan, plan.asked.solver) : null;
  const resumed = performance.now();
  const from = headStart ? startFrom(team, plan, selection.sample, headStart) : choice?.at;
  const fit = withInference(team, trial ?? fitRows(team, plan, { from }));
  const fitSeconds = planSeconds + secondsSince(resumed);
  const training = trainingPredictions(team, fit);
  const fitted: Result = {
    model: modelOf(team, fit, training, data),
    report: { ...firstReport(summary, fit, fitSeconds), trace: earlyTrace, path: (!searched && choice?.path) || null },
  };
  const slow = curves && fitSeconds > SLOW_FIT_SECONDS;
  const showAgain = (result: Result) =>
    slow && result.model.terms.length <= MOST_TERMS_SENT_AGAIN && say({ kind: 'partial', result });
  if (slow) say({ kind: 'partial', result: fitted });

  // 4. Check the data and the fit.
  stage('Checking');
  const checked = withReport(fitted, runChecks(team, { selection, time, options, outline: plan, fit }));
  showAgain(checked);

  // 5. Score each row by a model that never saw it, and the latest rows by one that saw only the earlier.
  const onFold = (done: number) => stage('Validating', done);
  const validate = () =>
    searched
      ? judgeSearch(team, table, fit, () => stage('Searching in each fold'))
      : crossValidate(team, fit, folds, choice, onFold);
  const validation = noFolds === null ? attempt(() => known ?? validate()) : { value: null, refusal: noFolds };
  const validated = validation.value
    ? withValidation(team, checked, plan, validation.value)
    : withReport(checked, { noValidation: validation.refusal });
  const forward = attempt(() =>
    time && !time.dates?.ambiguous && validation.value
      ? validateForward(team, fit, time, validation.value, validated.model.validation!)
      : null,
  );
  const judged = forward.value
    ? {
        model: { ...validated.model, forward: forward.value.forward },
        report: { ...validated.report, forward: forward.value.evaluation },
      }
    : validated;

  // 6. Draw the loss curves, and profile the intervals where they are wanted.
  showAgain(judged);
  const drawn = searched ? curves && validation.value?.firstPlan?.() : !plan.asked && plan;
  const { report } = drawn ? withReport(judged, { trace: draw(drawn, solverToDraw(fit), fit) }) : judged;
  if (wantsProfiles(fit)) stage('Profiling intervals');
  const { model, why } = wantsProfiles(fit)
    ? withProfiles(team, fit, judged.model)
    : { model: judged.model, why: null };

  // 7. Check the finished model.
  const heldOut = validation.value?.predictions ?? null;
  const outcome = { model, table, selection, heldOut, noForward: forward.refusal, noProfiles: why };
  const findings = withLastChecks(report.findings, outcome);
  const result = {
    model: kept
      ? {
          ...model,
          training: describeTraining(team, selection, plan.design, model),
          observed: observe(team, selection, plan.design, model, forPopulation(training, plan)),
        }
      : model,
    report: { ...report, findings, seconds: { ...report.seconds, total: secondsSince(started) } },
  };
  const predictions = forPopulation(heldOut ?? training, plan);
  return {
    result,
    selection,
    fit,
    folds: validation.value?.folds ?? [],
    predictions,
    later: forward.value ? forPopulation(forward.value.predictions, plan) : undefined,
    firstPlan: validation.value?.firstPlan,
  };
}

/** A step on held-out rows may be refused, and the coefficients still stand. */
function attempt<T>(step: () => T): { value: T | null; refusal: string | null } {
  try {
    return { value: step(), refusal: null };
  } catch (error) {
    if (error instanceof Refusal) return { value: null, refusal: error.message };
    throw error;
  }
}

function trainingPredictions(team: Team, { plan, regressors, coefficients }: Fit): Predictions {
  const { target, sample } = plan.selection;
  return joinPredictions(target, [
    { sample, scores: scoreRows(team, regressors.design.matrix, sample.rows, coefficients) },
  ]);
}

function firstReport(table: TableSummary, { plan: { selection }, noInference }: InferredFit, seconds: number): Report {
  return {
    table,
    columns: listColumns(fileRowsOf(selection)),
    findings: [],
    rowsKey: rowsKey(selection),
    noInference,
    noValidation: null,
    collinearity: null,
    evaluation: null,
    trace: null,
    path: null,
    seconds: { read: 0, fit: seconds, total: seconds },
  };
}

const withReport = ({ model, report }: Result, more: Partial<Report>): Result => ({
  model,
  report: { ...report, ...more },
});

function withValidation(
  team: Team,
  { model, report }: Result,
  plan: Plan,
  { predictions, folds, optimistic }: Validation,
): Result {
  const evaluation = evaluateHeldOut(team, predictions, plan);
  const validation = { ...evaluation.scores, folds: folds.length, optimistic };
  return { model: { ...model, validation }, report: { ...report, evaluation } };
}
