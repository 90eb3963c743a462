// Every task that the core or the engine hands to `team.map`, so that another thread can find it by name.
import { summaryTask } from '../core/analyses/by-class';
import { scenarioTask } from '../core/analyses/scenario';
import { computeTask } from '../core/design/compute';
import { profileTask } from '../core/inference/profile/profile';
import { passTask } from '../core/kernels/pass';
import { rowsTask } from '../core/kernels/rows';
import { rankTask } from '../core/metrics/metrics';
import { tallyTask } from '../core/metrics/tally';
import { judgeTask } from '../core/search/judge';
import { finishTask, pruneTask, stageTask } from '../core/search/stages';
import { measureTask } from '../core/table/measure';
import type { Task } from '../core/team';
import { foldsTask } from '../core/validation/cross-validation';
import { independenceTask } from '../core/validation/shared-independence';
import { pathTask } from '../core/validation/walks';
import { filledLinesTask, parseTask, surveyTask } from './reading/pieced-file';
import { scoredPieceTask } from './scoring/piece-writer';

export const TASKS: Task<unknown, unknown>[] = [
  tallyTask,
  rankTask,
  scenarioTask,
  summaryTask,
  computeTask,
  surveyTask,
  filledLinesTask,
  parseTask,
  measureTask,
  scoredPieceTask,
  passTask,
  rowsTask,
  pathTask,
  foldsTask,
  independenceTask,
  profileTask,
  stageTask,
  pruneTask,
  finishTask,
  judgeTask,
];
