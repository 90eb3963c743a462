// What the engine's threads say to each other.
import type { MessagePort } from 'node:worker_threads';
import { Refusal, type Fix } from '../../core/results/finding';
import type { Progress } from '../../core/results/report';
import type { Jobs } from '../jobs';

/** The leader runs jobs and holds a port to each helper. A helper runs parts of the leader's tasks. */
export type Role = { role: 'leader'; ports: MessagePort[] } | { role: 'helper'; port: MessagePort };

export type ThreadData = Role & { folder: string; cancelled: Int32Array };

/** The code of the error by which the leader asks for its job to be run on new threads. */
export const NEW_THREADS_NEEDED = 'NEW_THREADS_NEEDED';

export interface JobRequest {
  job: keyof Jobs;
  input: unknown;
}

/** Between threads an error loses its class, and its own fields, such as the code of a failed write. */
export type Failure = { refusal: string; fixes: Fix[] } | { error: unknown; fields: object };

export type LeaderMessage =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'need-helpers' }
  | { kind: 'done'; output: unknown }
  | { kind: 'failed'; failure: Failure };

export const toFailure = (error: unknown): Failure =>
  error instanceof Refusal
    ? { refusal: error.message, fixes: error.fixes }
    : { error, fields: Object.assign({}, error) };

export const fromFailure = (failure: Failure): unknown =>
  'refusal' in failure
    ? new Refusal(failure.refusal, failure.fixes)
    : Object.assign(failure.error as object, failure.fields);
