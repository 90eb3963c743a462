// Held-out scores for searched terms. The terms were chosen by looking at every row, so refitting them on a fold would
// flatter them. Each split therefore has a search of its own, on its training rows alone, and an ordinary fit of what that finds.
import { fitRows, type Fit } from '../fit/fit';
import type { Plan } from '../fit/plan';
import { joinPredictions } from '../metrics/predictions';
import { columnsOf } from '../options/derived-rules';
import type { Options } from '../options/options';
import { beforeSearch } from '../options/searched';
import { makePlan } from '../planning/make-plan';
import { Refusal } from '../results/finding';
import { rowsKey, select } from '../selection/select';
import type { Selection } from '../selection/selection';
import { timeOf } from '../selection/time';
import type { Table } from '../table/table';
import type { Task, Team } from '../team';
import { crossValidate, type Validation } from '../validation/cross-validation';
import { makeFolds, type Fold } from '../validation/folds';
import { splitInTime } from '../validation/forward';
import { gainOver, lossesByRow, meanLoss } from '../validation/row-losses';
import { heldOutDesign, scoreHeldOut } from '../validation/unseen-levels';
import type { Draft } from './draft';
import { startFrom, type HeadStart } from './head-start';
import { narrowed, openSearch, openTrack, optionsOf, runTracks, type Search } from './search';
import { finishBest, finishSimplest, type Track } from './tracks';

/** Each fold takes a search, so a large table uses only as many as hold out this many rows. */
const ENOUGH_HELD_OUT = 16_000;
/** A model is not like those of a new search if its loss is higher by this share, and by so many standard errors. */
const FALLEN_BEHIND = { share: 0.01, errors: 2 };

/** The splits by which a search is judged: the folds, and then any split in time. Each has a track. */
export interface Trial {
  search: Search;
  folds: Fold[];
  splits: Fold[];
  tracks: Track[];
}

/** The search builds nothing on the `barred` columns. */
export function openTrial(team: Team, selection: Selection, options: Options, barred: string[] = []): Trial {
  const found = timeOf(selection, options);
  const time = found?.dates?.ambiguous ? null : found;
  const search = openSearch(team, selection, options, time, barred);
  const all = makeFolds(selection, options, search.copies);
  const folds = all.slice(0, Math.ceil((all.length * ENOUGH_HELD_OUT) / selection.sample.rows.length));
  const forward = time && splitInTime(team, selection, time);
  const splits = forward ? [...folds, forward] : folds;
  return { search, folds, splits, tracks: splits.map(({ training }) => openTrack(team, search, training)) };
}

interface FitJob extends Fold {
  options: Options;
  headStart: HeadStart;
}

/** The plan for some options, on the columns that they use. */
function planFor(team: Team, selection: Selection, { options, training }: FitJob): Plan {
  const own = narrowed(selection, options);
  return { ...makePlan(team, { ...own, sample: training }, options).plan, selection: own };
}

export const judgeTask: Task<{ selection: Selection; jobs: FitJob[] }, Float64Array> = {
  name: 'judge',
  run(team, { selection, jobs }, part) {
    const { training, heldOut, headStart } = jobs[part];
    const plan = planFor(team, selection, jobs[part]);
    const { regressors, coefficients } = fitRows(team, plan, {
      fold: training,
      from: startFrom(team, plan, training, headStart),
    });
    return scoreHeldOut(team, heldOutDesign(team, regressors.design, training), heldOut.rows, coefficients);
  },
};

/** `drafts` has one for each split. Each is fitted as `like` says. */
export function judgeDrafts(team: Team, { search, folds, splits }: Trial, drafts: Draft[], like: Options): Validation {
  const { selection } = search;
  const jobs = splits.map(({ training, heldOut }, i) => ({
    training,
    heldOut,
    ...optionsOf(search, drafts[i], training, like),
  }));
  const input = { selection, jobs };
  // A large table's few fits each take every thread.
  const scores =
    folds.length > 1 ? team.map(judgeTask, input, jobs.length) : jobs.map((_, i) => judgeTask.run(team, input, i));
  const predictionsOf = (some: Fold[], own: Float64Array[]) =>
    joinPredictions(
      selection.target,
      some.map(({ heldOut }, i) => ({ sample: heldOut, scores: own[i] })),
    );
  return {
    folds,
    predictions: predictionsOf(folds, scores),
    optimistic: false,
    later: splits.length > folds.length ? predictionsOf(splits.slice(-1), scores.slice(-1)) : undefined,
    firstPlan: () => planFor(team, selection, jobs[0]),
  };
}

export const endingsOf = ({ tracks }: Trial) => tracks.map((track) => ({ rows: track.rows, judges: [track] }));

/** The columns that came into the model after its search. It has only their plain terms. */
function unsearchedColumns({ selection, options }: Plan): string[] {
  const searched = new Set(options.derived.flatMap(columnsOf));
  return selection.inputs.map(({ name }) => name).filter((name) => !searched.has(name));
}

/**
 * Once the rows, a formula or the features have changed, a new search may find what the model lacks, and its scores would
 * flatter the model. That shows when the model's own terms do worse on the same folds, though they may have seen those rows.
 */
function unlessFallenBehind(team: Team, fit: Fit, search: Search, searched: Validation): Validation {
  const own = crossValidate(team, fit, searched.folds, null, () => {});
  const [ofSearch, ofModel] = [searched, own].map(({ predictions }) =>
    lossesByRow(predictions, search.selection.table.rows),
  );
  const { gain, error } = gainOver(ofSearch, (row) => ofModel.losses[row], search);
  const behind = gain > Math.max(FALLEN_BEHIND.share * meanLoss(ofSearch), FALLEN_BEHIND.errors * error);
  return behind ? { ...own, optimistic: true, firstPlan: () => fit.plan } : searched;
}

/** For a fit whose options came from a search. `onStage` hears how many stages are done. */
export function judgeSearch(team: Team, table: Table, fit: Fit, onStage: (stages: number) => void): Validation {
  const { plan } = fit;
  const { options } = plan;
  const start = beforeSearch(options);
  const selection = select(table, start);
  if (rowsKey(selection) !== rowsKey(plan.selection)) {
    throw new Refusal(
      'The search cannot be repeated on these rows, since the columns that it left out have missing cells. Fill them.',
    );
  }
  const trial = openTrial(team, selection, start, unsearchedColumns(plan));
  const { search, tracks } = trial;
  runTracks(team, search, tracks, [], (stages) => {
    onStage(stages);
    return stages !== options.search?.stages;
  });
  const finish = options.search?.simplest ? finishSimplest : finishBest;
  const drafts = finish(team, search.subject, endingsOf(trial), search.mostRules);
  return unlessFallenBehind(team, fit, search, judgeDrafts(team, trial, drafts, options));
}
