// The search goes in stages: straight terms, then curves, then ever more rules. Each job here is one thread's work.
import type { Sample } from '../kernels/matrix';
import type { Task } from '../team';
import { addCurves } from './add-curves';
import { addRules } from './add-rules';
import { addStraightParts } from './add-straight';
import type { Draft } from './draft';
import { judgedLoss } from './likelihood';
import { fewestColumns, keepColumns } from './simplify';
import { openDraft, sweeps } from './sweep';
import type { Subject } from './workspace';

/** How many rules a draft has after each stage. */
export const RULES_BY_STAGE = [0, 0, 10, 25, 50, 100, 170, 270, 400, 580, 800];
/** The number of the stage that adds curves. */
export const CURVES = 1;

export const stageName = (stage: number) =>
  stage === 0 ? 'penalties and pooled levels' : stage === CURVES ? 'curves' : `${RULES_BY_STAGE[stage]} rules`;

export interface StageJob {
  stage: number;
  rows: [learning: Sample, judging: Sample];
  from: Draft | null;
}

export const stageTask: Task<{ subject: Subject; jobs: StageJob[] }, { draft: Draft; loss: number }> = {
  name: 'stage',
  run(team, { subject, jobs }, part) {
    const { stage, rows, from } = jobs[part];
    const open = openDraft(team, subject, rows, from, RULES_BY_STAGE[stage]);
    if (stage === 0) addStraightParts(open);
    else if (stage === CURVES) addCurves(open);
    else addRules(open, RULES_BY_STAGE[stage]);
    return { draft: open.draft, loss: judgedLoss(open.work, open.draft) };
  },
};

export interface PruneJob {
  rows: [learning: Sample, judging: Sample];
  from: Draft;
  /** The highest judged loss that is allowed. */
  limit: number;
}

export const pruneTask: Task<{ subject: Subject; jobs: PruneJob[] }, number> = {
  name: 'prune',
  run: (team, { subject, jobs }, part) =>
    fewestColumns(openDraft(team, subject, jobs[part].rows, jobs[part].from, 0), jobs[part].limit),
};

/** Goes on with a draft on more rows, those that judged it among them. */
export interface FinishJob {
  rows: Sample;
  from: Draft;
  rules: number;
  /** How many columns to keep, if not all. */
  columns?: number;
}

export const finishTask: Task<{ subject: Subject; jobs: FinishJob[] }, Draft> = {
  name: 'finish',
  run(team, { subject, jobs }, part) {
    const { rows, from, rules, columns } = jobs[part];
    const open = openDraft(team, subject, [rows, null], from, rules);
    sweeps(open, 4);
    addRules(open, rules, columns === undefined ? undefined : keepColumns(open, columns));
    const { scores } = open.work;
    const meanOf = (own: Float32Array) =>
      rows.rows.reduce((total, _, i) => total + (rows.weights?.[i] ?? 1) * own[i], 0) / rows.total;
    return { ...open.draft, meanScores: scores.map(meanOf) };
  },
};
