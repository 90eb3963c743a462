// A track is the whole search on one set of training rows. It learns from most of them, and the rest judge how far to go.
// Tracks take their stages side by side, but none ever hears of another's rows or results.
import type { Sample } from '../kernels/matrix';
import { sum } from '../math/vector';
import type { Team } from '../team';
import type { Draft } from './draft';
import { CURVES, finishTask, pruneTask, RULES_BY_STAGE, stageTask, type FinishJob } from './stages';
import type { Subject } from './workspace';

export interface Track {
  /** All of its rows, and the two parts of them. */
  rows: Sample;
  parts: [learning: Sample, judging: Sample];
  /** One of each for every stage so far. */
  drafts: Draft[];
  losses: number[];
}

/** A later stage is taken only if it lowers the loss by this share. */
const WORTH_HAVING = 0.002;
/** The search ends after this many stages of rules that are not. */
const PATIENCE = 2;
/** The simplest model may lose this share by having fewer stages, and this much in all. */
const ABOUT_AS_GOOD = { stages: 0.01, inAll: 0.015 };

/** How many of a track's rules the model's own search starts with. */
const KEPT_RULES = 10;

/** `settled` says that no later stage could change the choice. */
export function bestStage(losses: number[]): { stage: number; settled: boolean } {
  let stage = 0;
  for (let later = 1; later < losses.length; later++) {
    if (losses[later] < (1 - WORTH_HAVING) * losses[stage]) stage = later;
    if (later - Math.max(stage, CURVES) >= PATIENCE) return { stage, settled: true };
  }
  return { stage, settled: false };
}

export function meanLosses(tracks: Track[]): number[] {
  const stages = Math.min(...tracks.map(({ losses }) => losses.length));
  return Array.from({ length: stages }, (_, stage) => sum(tracks.map(({ losses }) => losses[stage])) / tracks.length);
}

/** Takes some tracks through their next stage. */
export function advance(team: Team, subject: Subject, tracks: Track[]): void {
  const jobs = tracks.map(({ parts, drafts }) => ({ stage: drafts.length, rows: parts, from: drafts.at(-1) ?? null }));
  team.map(stageTask, { subject, jobs }, jobs.length).forEach(({ draft, loss }, i) => {
    tracks[i].drafts.push(draft);
    tracks[i].losses.push(loss);
  });
}

/** A choice of how far to go, for some rows. A fold's is made by its own track alone, and the final one by all of them. */
export interface Ending {
  rows: Sample;
  judges: Track[];
  /** It is the model's own, and not a fold's. */
  final?: true;
}

/** Of the judges that chose their variances as most did, the one that had gained most by this stage. */
function leadingTrack(judges: Track[], stage: number): Track {
  const alike = 2 * judges.filter(({ drafts }) => drafts[0].alike).length > judges.length;
  const share = ({ losses }: Track) => losses[stage] / losses[0];
  return judges.filter(({ drafts }) => drafts[0].alike === alike).reduce((a, b) => (share(b) < share(a) ? b : a));
}

/** More rows bear more rules. */
function finishJob({ rows, judges }: Ending, stage: number, mostRules: number): FinishJob {
  const { drafts, parts } = leadingTrack(judges, stage);
  const growth = rows.rows.length / parts[0].rows.length;
  return { rows, from: drafts[stage], rules: Math.min(mostRules, Math.round(growth * RULES_BY_STAGE[stage])) };
}

/**
 * The model's own rules are worth finding afresh on all the rows. Only the strongest stay, since a pair among many
 * columns is found by luck. A fold keeps all that it has, and so errs on the safe side.
 */
function restart({ drafts }: Track, stage: number): Draft {
  const strongest = drafts[stage].rules.toSorted((a, b) => b.gain - a.gain).slice(0, KEPT_RULES);
  const rules = strongest.map((rule) => ({ ...rule, coefficients: rule.coefficients.map(() => 0) }));
  return { ...drafts[Math.min(stage, CURVES)], rules };
}

export function finishBest(team: Team, subject: Subject, endings: Ending[], mostRules: number): Draft[] {
  const jobs = endings.map((ending) => {
    const { stage } = bestStage(meanLosses(ending.judges));
    const job = finishJob(ending, stage, mostRules);
    return ending.final ? { ...job, from: restart(leadingTrack(ending.judges, stage), stage) } : job;
  });
  return team.map(finishTask, { subject, jobs }, jobs.length);
}

/** The earliest stage that is about as good as the best. */
export function simplestStage(losses: number[]): number {
  const best = losses[bestStage(losses).stage];
  return losses.findIndex((loss) => loss <= (1 + ABOUT_AS_GOOD.stages) * best);
}

export function finishSimplest(team: Team, subject: Subject, endings: Ending[], mostRules: number): Draft[] {
  const tracks = [...new Set(endings.flatMap(({ judges }) => judges))];
  const pruning = tracks.map(({ parts, drafts, losses }) => ({
    rows: parts,
    from: drafts[simplestStage(losses)],
    limit: (1 + ABOUT_AS_GOOD.inAll) * losses[bestStage(losses).stage],
  }));
  const counts = team.map(pruneTask, { subject, jobs: pruning }, pruning.length);
  const jobs = endings.map((ending) => {
    const own = ending.judges.map((track) => counts[tracks.indexOf(track)]).sort((a, b) => a - b);
    return { ...finishJob(ending, simplestStage(meanLosses(ending.judges)), mostRules), columns: own[own.length >> 1] };
  });
  return team.map(finishTask, { subject, jobs }, jobs.length);
}
