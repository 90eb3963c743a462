// Every task that the core or the engine hands to `team.map`, so that another thread can find it by name.
import { computeTask } from '../core/design/compute';
import { pathTask } from '../core/evaluate/choose-strength';
import { rankTask } from '../core/evaluate/metrics/metrics';
import { profileTask } from '../core/evaluate/profile';
import { scenarioTask } from '../core/evaluate/analyses/scenario';
import { tallyTask } from '../core/evaluate/metrics/tally';
import { passTask } from '../core/kernels/pass';
import { rowsTask } from '../core/kernels/rows';
import { measureTask } from '../core/table/measure';
import type { Task } from '../core/team';
import { parseTask, surveyTask } from './read-pieces';
import { scoredPieceTask } from './score-piece';

export const TASKS: Task<unknown, unknown>[] = [
  tallyTask,
  rankTask,
  scenarioTask,
  computeTask,
  surveyTask,
  parseTask,
  measureTask,
  scoredPieceTask,
  passTask,
  rowsTask,
  pathTask,
  profileTask,
];
