// Every task that the core or the engine hands to `team.map`, so that another thread can find it by name.
import { passTask } from '../core/kernels/pass';
import { rowsTask } from '../core/kernels/rows';
import type { Task } from '../core/team';

export const TASKS: Task<unknown, unknown>[] = [passTask, rowsTask];
