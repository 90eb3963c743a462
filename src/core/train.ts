// A table's way to a model and its report: select → fit → checks → validation.
import { listColumns, runChecks } from './checks/run';
import type { Selection } from './design/design';
import { select } from './design/select';
import { chooseMethod } from './evaluate/choose-method';
import { crossValidate, joinPredictions, validationFolds } from './evaluate/cross-validation';
import { fitStatistics } from './evaluate/fit-statistics';
import type { Fold } from './evaluate/folds';
import { storedCovariance, termsOf, whyNoInference, withCovariance } from './evaluate/inference';
import { evaluate } from './evaluate/metrics/metrics';
import { profileIsAffordable, profiles } from './evaluate/profile';
import { rowsKey } from './evaluate/rows-key';
import { tracer } from './evaluate/trace';
import { Refusal, type Finding } from './finding';
import type { Fit, Predictions } from './fit/fit';
import { chosenSolver, isCustom, resolve } from './fit/resolve';
import { moments } from './kernels/moments';
import { scoreRows } from './kernels/rows';
import type { Model } from './model';
import type { Options } from './options';
import type { Progress, Report, Result } from './report';
import { summarise } from './table/summary';
import type { Table } from './table/table';
import type { Team } from './team';

/** A run's result, with what later analyses need of it. */
export interface Trained {
  result: Result;
  selection: Selection;
  fit: Fit;
  /** Empty if validation was skipped: the predictions are then the fit's own. */
  folds: Fold[];
  predictions: Predictions;
}

type Data = Pick<Model['data'], 'name' | 'hash'>;

/** After a quicker fit the whole result follows at once, and showing a part of it first would only flicker. */
const SLOW_FIT_SECONDS = 0.02;

const PROFILE_SKIPPED: Finding = {
  code: 'skipped',
  severity: 'info',
  message: "The intervals and p-values are Wald's, since profile intervals would take long on a model of this size.",
  columns: [],
  places: [],
  fixes: [{ title: 'Compute profile intervals', change: { kind: 'set', options: { intervals: 'profile' } } }],
};

const secondsSince = (start: number) => (performance.now() - start) / 1000;

function modelOf(
  team: Team,
  selection: Selection,
  fit: Fit,
  training: Predictions,
  options: Options,
  data: Data,
): Model {
  const { table, target, sample } = selection;
  const termMoments = moments(team, fit.design.matrix, sample);
  return {
    format: 'logit-lab-model',
    version: 1,
    data: { ...data, rows: table.rows, rowsUsed: sample.rows.length },
    options,
    target: { column: target.column.name, classes: target.classes, counts: target.counts },
    method: fit.method,
    lambda: fit.lambda,
    solver: fit.solver,
    converged: fit.outcome === 'converged',
    iterations: fit.iterations,
    intervals: fit.covariance && 'wald',
    fit: fitStatistics(team, fit, selection, training),
    validation: null,
    recipe: fit.design.recipe,
    terms: termsOf(fit, selection, termMoments),
    covariance: storedCovariance(fit, termMoments),
  };
}

/** Runs a step whose refusal must not hide the coefficients. */
function attempt<T>(step: () => T): T | Refusal {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function train(
  team: Team,
  table: Table,
  options: Options,
  data: Data,
  say: (progress: Progress) => void = () => {},
): Trained {
  const stage = (name: string, fraction: number | null = null) => say({ kind: 'stage', stage: name, fraction });
  const summary = summarise(table);
  say({ kind: 'table', table: summary });

  stage('Fitting');
  const started = performance.now();
  const selection = select(table, options);
  const { target, sample } = selection;
  const settled = chooseMethod(team, selection, options);
  let fitSeconds = secondsSince(started);

  let folds: Fold[] | Refusal | undefined;
  const getFolds = () => (folds ??= attempt(() => validationFolds(selection, options, settled)));
  function drawCurves(): Report['trace'] {
    const dealt = getFolds();
    if (dealt instanceof Refusal) return null;
    const trace = attempt(() =>
      tracer(
        team,
        selection,
        settled.fit,
        dealt[0],
        options,
      )(chosenSolver(settled.fit, options), (part) => say({ kind: 'trace', trace: part })),
    );
    return trace instanceof Refusal ? null : trace;
  }
  // The user's own solver may be slow, so its curves are drawn first, to be watched.
  const custom = isCustom(settled.fit, options);
  const earlyTrace = custom ? drawCurves() : null;
  const resumed = performance.now();
  const fit = withCovariance(resolve(team, settled.fit, options, false), options);
  fitSeconds += secondsSince(resumed);

  const training = joinPredictions(target, [
    { sample, scores: scoreRows(team, fit.design.matrix, sample.rows, fit.coefficients) },
  ]);
  const model = modelOf(team, selection, fit, training, options, data);
  const report: Report = {
    table: summary,
    columns: listColumns(selection),
    findings: [],
    rowsKey: rowsKey(selection),
    noInference: whyNoInference(fit, options),
    noValidation: null,
    collinearity: null,
    evaluation: null,
    trace: earlyTrace,
    path: settled.choice?.path ?? null,
    seconds: { read: 0, fit: fitSeconds, total: fitSeconds },
  };
  const result = { model, report };
  const showSoFar = () => say({ kind: 'partial', result });
  if (fitSeconds > SLOW_FIT_SECONDS) showSoFar();

  stage('Checking');
  Object.assign(report, runChecks(team, { options, selection, design: fit.design, redundant: fit.redundant, fit }));
  if (!custom) report.trace = drawCurves();
  if (fitSeconds > SLOW_FIT_SECONDS) showSoFar();

  const dealt = getFolds();
  const validation =
    dealt instanceof Refusal
      ? dealt
      : attempt(() =>
          crossValidate(team, selection, options, { ...settled, folds: dealt }, (done) => stage('Validating', done)),
        );
  if (validation instanceof Refusal) report.noValidation = validation.message;
  else {
    report.evaluation = evaluate(team, validation.predictions, target.classes, options.threshold);
    model.validation = {
      ...report.evaluation.scores,
      folds: validation.folds.length,
      optimistic: validation.optimistic,
    };
  }

  if (fit.covariance && (options.intervals ?? (fit.method === 'firth' ? 'profile' : 'wald')) === 'profile') {
    if (options.intervals || profileIsAffordable(fit)) {
      showSoFar();
      stage('Profiling intervals');
      profiles(team, fit).forEach((profile, i) => Object.assign(model.terms[i], profile));
      model.intervals = 'profile';
    } else report.findings.push(PROFILE_SKIPPED);
  }
  report.seconds.total = secondsSince(started);
  return {
    result,
    selection,
    fit,
    ...(validation instanceof Refusal ? { folds: [], predictions: training } : validation),
  };
}
