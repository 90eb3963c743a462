// Improve: from a table and some options to better options, and then the ordinary run of those.
import type { Trained } from './analyses/analyse';
import { withImprovement } from './findings/training/improvement';
import { significant } from './format';
import type { Data } from './inference/model-of';
import { OPTIONS } from './options/descriptions';
import { NO_KERNEL } from './options/fixes';
import { inEffect } from './options/in-effect';
import type { Options } from './options/options';
import { replacedIn, undoSearch } from './options/searched';
import { Refusal } from './results/finding';
import type { Candidate, Improvement, SearchPoint } from './results/improvement';
import { compareWith, type Comparison } from './search/compare';
import type { HeadStart } from './search/head-start';
import { endingsOf, judgeDrafts, openTrial, type Trial } from './search/judge';
import { fewEnough, optionsOf, runTracks, termsOf } from './search/search';
import { stageName } from './search/stages';
import { stepsOf } from './search/steps';
import { bestStage, finishBest, finishSimplest, meanLosses, simplestStage } from './search/tracks';
import type { Table } from './table/table';
import type { Team } from './team';
import { train, type Extras, type Say } from './train';
import type { Validation } from './validation/cross-validation';

export interface Improving extends Extras {
  /** Asked after each stage of the search. Once it is true, the best so far is kept. */
  stopped?: () => boolean;
  /** End with the simplest model that is about as good, where there is one. */
  simplest?: boolean;
}

/** The simplest model is offered if it has at most this share of the best one's terms, and of its loss. */
const WORTH_OFFERING = { terms: 0.75, loss: 1.04 };

/** Where the search starts: with the user's own choices, and a score for every row. */
function startOf(own: Options, folds: number): Options {
  if (own.kernel) {
    throw new Refusal("Improve looks for features that have names, and the kernel takes the columns' place.", [
      NO_KERNEL,
    ]);
  }
  return {
    ...own,
    missing: 'fill',
    newLevels: 'no-effect',
    folds: folds || OPTIONS.folds.default,
  };
}

const searchingText = (points: SearchPoint[]) =>
  `Searching: held-out log loss ${significant(Math.min(...points.map(({ logLoss }) => logLoss)), 4)}`;

interface Outcome {
  options: Options;
  headStart: HeadStart;
  judged: Validation;
  comparison: Comparison;
  candidate: Candidate;
}

/** Ends every track, and the search of all the rows, with the best or the simplest model. `own` are the user's options. */
function conclude(
  team: Team,
  trial: Trial,
  own: Options,
  compare: (judged: Validation) => Comparison,
  marks: { simplest?: true; stages?: number },
): Outcome {
  const { search, folds, tracks } = trial;
  const { subject, selection, mostRules, lambda } = search;
  const jury = tracks.slice(0, folds.length);
  const endings = [
    { rows: fewEnough(search, selection.sample), judges: jury, final: true as const },
    ...endingsOf(trial),
  ];
  const [draft, ...drafts] = (marks.simplest ? finishSimplest : finishBest)(team, subject, endings, mostRules);

  // The model and each fold have features of their own, and share all the other options.
  const like: Options = inEffect({
    ...search.options,
    search: { steps: [], dropped: [] },
    penalty: 'l2',
    lambda,
    solver: 'auto',
    maxIterations: undefined,
    tolerance: undefined,
  });
  const judged = judgeDrafts(team, trial, drafts, like);
  const comparison = compare(judged);

  const { options, dropped, headStart } = optionsOf(search, draft, selection.sample, like);
  const losses = meanLosses(jury);
  const taken = losses.slice(0, 1 + (marks.simplest ? simplestStage(losses) : bestStage(losses).stage));
  const steps = stepsOf(subject, draft, options.derived, taken, comparison.gain);
  const candidate = {
    logLoss: comparison.logLoss,
    terms: termsOf(team, search, options),
    columns: selection.inputs.length - dropped.length,
  };
  return {
    options: { ...options, search: { steps, dropped, ...marks, ...replacedIn(own, options) } },
    headStart,
    judged,
    comparison,
    candidate,
  };
}

export function improve(
  team: Team,
  table: Table,
  given: Options,
  data: Data,
  say: Say = () => {},
  wishes: Improving = {},
): Trained {
  const { curves = true, kept = true, stopped = () => false } = wishes;
  const started = performance.now();
  const stage = (name: string) => say({ kind: 'stage', stage: name, fraction: null });

  // 1. The plain model, which the search must beat.
  const own = undoSearch(given);
  const start = startOf(own, given.folds);
  stage('Fitting the plain model');
  const plain = train(
    team,
    table,
    { ...start, intervals: 'wald' },
    data,
    (progress) => progress.kind === 'table' && say(progress),
    {
      curves: false,
      kept: false,
    },
  );
  const { model, report } = plain.result;
  if (!model.validation) throw new Refusal(`Improve needs held-out rows. ${report.noValidation}`);

  // 2. Search on each fold's training rows.
  const trial = openTrial(team, plain.selection, start);
  const jury = trial.tracks.slice(0, trial.folds.length);
  const comparer = compareWith(plain, trial);
  const points = [{ stage: 'plain model', logLoss: model.validation.logLoss }];
  let stages: number | undefined;
  const tell = () => say({ kind: 'stage', stage: searchingText(points), fraction: null, points });
  tell();
  runTracks(team, trial.search, trial.tracks, jury, (done) => {
    if (meanLosses(jury).length === done) points.push({ stage: stageName(done - 1), logLoss: comparer.soFar(jury) });
    tell();
    if (stopped()) stages = done;
    return stages === undefined;
  });

  // 3. Judge what was found, on the rows that each fold held out.
  stage('Judging what was found');
  const best = conclude(team, trial, own, comparer.judge, { ...(stages && { stages }) });
  const small = best.comparison.helped
    ? conclude(team, trial, own, comparer.judge, { simplest: true, ...(stages && { stages }) })
    : null;
  const offered =
    small &&
    small.candidate.terms <= WORTH_OFFERING.terms * best.candidate.terms &&
    small.candidate.logLoss <= WORTH_OFFERING.loss * best.candidate.logLoss
      ? small
      : null;
  const improvement: Improvement = {
    helped: best.comparison.helped,
    stopped: stages !== undefined,
    plain: { logLoss: best.comparison.plainLogLoss, terms: model.terms.length, columns: plain.selection.inputs.length },
    best: best.candidate,
    simplest: offered && { ...offered.candidate, options: offered.options },
  };

  // 4. The ordinary run of the better options.
  const chosen = (wishes.simplest && offered) || best;
  const trained = improvement.helped
    ? train(team, table, chosen.options, data, say, {
        curves,
        kept,
        validation: chosen.judged,
        headStart: chosen.headStart,
      })
    : train(team, table, start, data, say, { curves, kept });
  const finished = withImprovement(
    trained.result.report,
    improvement,
    table,
    trial.search.subject.barred,
    model.target.column,
  );
  const seconds = { ...finished.seconds, total: (performance.now() - started) / 1000 };
  return { ...trained, result: { ...trained.result, report: { ...finished, seconds } } };
}
