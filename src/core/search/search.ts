// The search for features, from the options that it starts with to the options that it ends with. It runs once for the
// model, and once for every split of the rows by which the model is judged.
import { learnDesign } from '../design/learn';
import { slotsOf } from '../design/term-layout';
import { classTotals, familyFor, responseOf } from '../family/response';
import { balancingWeights } from '../fit/problem';
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import type { Options } from '../options/options';
import { withoutSteps } from '../options/searched';
import type { Selection } from '../selection/selection';
import type { Time } from '../selection/time';
import type { Team } from '../team';
import { makeFolds, rowsOfTrials, type Fold, type Units } from '../validation/folds';
import { splitInTime } from '../validation/forward';
import { axesOf } from './axes';
import { copiesOf } from './copies';
import type { Draft } from './draft';
import { featuresOf, twoDigits, type Ground } from './features';
import type { HeadStart } from './head-start';
import { leakingColumns } from './leaks';
import { RULES_BY_STAGE } from './stages';
import { advance, bestStage, meanLosses, type Track } from './tracks';
import type { Subject } from './workspace';

export interface Search extends Ground {
  selection: Selection;
  time: Time | null;
  /** Rows that are held out together, though they have no group. */
  copies: Units | null;
  subject: Subject;
  mostRules: number;
  /** The λ of the options that it ends with. */
  lambda: number;
}

/** More rows would hardly change which features are found, and the fit then takes them all. */
const MOST_ROWS = 100_000;
const MOST_CELLS = 3e7;
/** One in so many of a track's rows judges it. */
const JUDGES = 5;
/** Of `MOST_ROWS`, the shares that a track may learn from and be judged by. */
const MOST_SHARES = { learning: 0.8, judging: 0.4 };
/** Bounds the cost of fitting the rules: rows × vectors × rules. */
const RULE_WORK = 2.5e8;

/** `selection` is that of `options`, which must fill missing cells. Nothing is built on the `barred` columns, nor on a leak. */
export function openSearch(
  team: Team,
  selection: Selection,
  options: Options,
  time: Time | null,
  barred: string[],
): Search {
  const { sample, target, table, groups, source, weightKind } = selection;
  const design = learnDesign(team, selection, sample, options);
  const axes = axesOf(team, design, sample, table.rows);
  const balanced = options.classWeights === 'balanced';
  const copies = groups || source ? null : copiesOf(team, selection);
  const response = responseOf(target, sample);
  const leaks = leakingColumns(axes, response).filter((name) => !options.include.includes(name));
  const subject: Subject = {
    ...response,
    axes,
    classWeights: balanced ? balancingWeights(target) : target.counts.map(() => 1),
    groups: groups ?? rowsOfTrials(selection) ?? copies,
    sampled: balanced || weightKind === 'sampling',
    barred: [...leaks, ...barred],
    seed: options.seed,
  };
  const mostRules = Math.min(
    RULES_BY_STAGE.at(-1)!,
    RULE_WORK / sample.rows.length / familyFor(target).penalisedVectors,
  );
  const lambda = twoDigits(1 / sample.total);
  return {
    axes,
    recipe: design.recipe,
    options,
    selection,
    time,
    copies,
    subject,
    mostRules: Math.floor(mostRules),
    lambda,
  };
}

/** Thins some rows to as many as a search takes, or to a share of that. */
export const fewEnough = ({ axes }: Search, rows: Sample, share = 1) =>
  thinSample(rows, Math.ceil(share * Math.min(MOST_ROWS, MOST_CELLS / axes.length)));

/** Where the rows have a time, the latest judge. Whole groups stay together otherwise, unless there are too few to spare one. */
function splitForJudging(team: Team, { selection, time, copies, options }: Search, rows: Sample): Fold {
  const own = { ...selection, sample: rows };
  const inTime = time && !selection.groups ? splitInTime(team, own, time) : null;
  const hasEveryClass = (part: Sample) => classTotals(responseOf(selection.target, part)).every((total) => total > 0);
  if (inTime && hasEveryClass(inTime.training) && hasEveryClass(inTime.heldOut)) return inTime;
  const split = { folds: JUDGES, seed: options.seed };
  const [whole] = makeFolds(own, split, copies);
  return whole.heldOut.rows.length > 0 ? whole : makeFolds({ ...own, groups: null }, split)[0];
}

export function openTrack(team: Team, search: Search, rows: Sample): Track {
  const { training, heldOut } = splitForJudging(team, search, rows);
  const parts: Track['parts'] = [
    fewEnough(search, training, MOST_SHARES.learning),
    fewEnough(search, heldOut, MOST_SHARES.judging),
  ];
  return { rows: fewEnough(search, rows), parts, drafts: [], losses: [] };
}

/**
 * Takes each track as far as helps it, and those of the `jury` as far as helps them on average. `goOn` is asked after
 * each stage, with the number that are done.
 */
export function runTracks(
  team: Team,
  search: Search,
  tracks: Track[],
  jury: Track[],
  goOn: (stages: number) => boolean,
): void {
  const stages = RULES_BY_STAGE.filter((rules) => rules <= search.mostRules).length;
  for (let done = 1; done <= stages; done++) {
    const undecided = jury.length > 0 && !bestStage(meanLosses(jury)).settled ? jury : [];
    const going = tracks.filter((track) => undecided.includes(track) || !bestStage(track.losses).settled);
    if (going.length === 0) return;
    advance(team, search.subject, going);
    if (!goOn(done)) return;
  }
}

/** The options that stand for a draft, in a fit to `rows`. All else is as in `like`, whose removed steps stay out. */
export function optionsOf(
  search: Search,
  draft: Draft,
  rows: Sample,
  like: Options,
): { options: Options; dropped: string[]; headStart: HeadStart } {
  const { drafted, dropped } = featuresOf(search, draft, search.lambda * rows.total);
  const derived = drafted.map(({ feature }) => feature);
  const removed = like.search?.steps.filter((step) => step.removed) ?? [];
  const exclude = [...search.options.exclude, ...dropped];
  return {
    options: { ...like, derived: withoutSteps(derived, removed), exclude },
    dropped,
    headStart: { drafted, meanScores: draft.meanScores, thresholds: draft.thresholds },
  };
}

/** A search's selection, less the columns that some of its options leave out. */
export function narrowed(selection: Selection, { exclude }: Options): Selection {
  const excluded = new Set(exclude);
  return { ...selection, inputs: selection.inputs.filter(({ name }) => !excluded.has(name)) };
}

/** How many terms the model of some of its options would list. */
export function termsOf(team: Team, { selection }: Search, options: Options): number {
  const { terms } = learnDesign(team, narrowed(selection, options), selection.sample, options);
  return slotsOf(familyFor(selection.target), terms.length).length;
}
