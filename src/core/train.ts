// A table's way to a model and its report: select → fit → checks → validation.
import { runChecks } from './findings/all';
import { listColumns } from './findings/training/columns';
import type { Fit } from './fit/fit';
import { chosenSolver, isCustom, resolve } from './fit/resolve';
import { modelOf, type Data } from './inference/model-of';
import { profileIsAffordable, profiles } from './inference/profile';
import { whyNoInference, withCovariance } from './inference/wald';
import { scoreRows } from './kernels/rows';
import { DENSE_TERMS } from './limits';
import { evaluate } from './metrics/metrics';
import { joinPredictions, type Predictions } from './metrics/predictions';
import type { Options } from './options/options';
import { Refusal, type Finding } from './results/finding';
import type { Progress, Report, Result } from './results/report';
import { rowsKey } from './selection/rows-key';
import { select } from './selection/select';
import type { Selection } from './selection/selection';
import { summarise } from './table/summary';
import type { Table } from './table/table';
import type { Team } from './team';
import { chooseMethod, type Settled } from './validation/choose-method';
import { crossValidate, validationFolds } from './validation/cross-validation';
import type { Fold } from './validation/folds';
import { tracer } from './validation/loss-curves';

/** A run's result, with what later analyses need of it. */
export interface Trained {
  result: Result;
  selection: Selection;
  fit: Fit;
  /** Empty if validation was skipped: the predictions are then the fit's own. */
  folds: Fold[];
  predictions: Predictions;
}

type Say = (progress: Progress) => void;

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

/** The steps that hold rows out. If one is refused, it gives null and `why` says why: the coefficients still stand. */
function heldOutSteps(team: Team, selection: Selection, settled: Settled, options: Options, say: Say) {
  let folds: Fold[] | undefined;
  function attempt<T>(step: (folds: Fold[]) => T): T | null {
    try {
      return step((folds ??= validationFolds(selection, options, settled)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      steps.why = error.message;
      return null;
    }
  }
  const solver = chosenSolver(settled.fit, options);
  const onFold = (fraction: number) => say({ kind: 'stage', stage: 'Validating', fraction });
  const steps = {
    why: '',
    trace: () =>
      attempt(([first]) =>
        tracer(team, selection, settled.fit, first, options)(solver, (trace) => say({ kind: 'trace', trace })),
      ),
    validate: () => attempt((all) => crossValidate(team, selection, options, { ...settled, folds: all }, onFold)),
  };
  return steps;
}

export function train(team: Team, table: Table, options: Options, data: Data, say: Say = () => {}): Trained {
  const stage = (name: string) => say({ kind: 'stage', stage: name, fraction: null });
  const summary = summarise(table);
  say({ kind: 'table', table: summary });

  stage('Fitting');
  const started = performance.now();
  const selection = select(table, options);
  const { target, sample } = selection;
  const settled = chooseMethod(team, selection, options);
  let fitSeconds = secondsSince(started);

  // The user's own solver may be slow, so its curves are drawn first, to be watched.
  const heldOut = heldOutSteps(team, selection, settled, options, say);
  const custom = isCustom(settled.fit, options);
  const earlyTrace = custom ? heldOut.trace() : null;
  const resumed = performance.now();
  const fit = withCovariance(resolve(team, settled.fit, options, false), options);
  fitSeconds += secondsSince(resumed);

  const scores = scoreRows(team, fit.design.matrix, sample.rows, fit.coefficients);
  const training = joinPredictions(target, [{ sample, scores }]);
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
  const slow = fitSeconds > SLOW_FIT_SECONDS;
  if (slow) showSoFar();

  stage('Checking');
  Object.assign(report, runChecks(team, { options, selection, design: fit.design, redundant: fit.redundant, fit }));
  if (!custom) report.trace = heldOut.trace();
  // A large model takes its receiver too long to be sent once more.
  if (slow && model.terms.length <= DENSE_TERMS) showSoFar();

  const validation = heldOut.validate();
  if (validation) {
    const { predictions, folds, optimistic } = validation;
    report.evaluation = evaluate(team, predictions, target.classes, options.threshold);
    model.validation = { ...report.evaluation.scores, folds: folds.length, optimistic };
  } else report.noValidation = heldOut.why;

  if (fit.covariance && (options.intervals ?? (fit.method === 'firth' ? 'profile' : 'wald')) === 'profile') {
    if (options.intervals || profileIsAffordable(fit)) {
      showSoFar();
      stage('Profiling intervals');
      profiles(team, fit).forEach((profile, i) => Object.assign(model.terms[i], profile));
      model.intervals = 'profile';
    } else report.findings.push(PROFILE_SKIPPED);
  }
  report.seconds.total = secondsSince(started);
  return { result, selection, fit, folds: validation?.folds ?? [], predictions: validation?.predictions ?? training };
}
