import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Progress } from '../core/results/report';
import type { Jobs } from './jobs';
import { asMemoryRefusal, HEAP_MEGABYTES, isOutOfMemory } from './memory';
import { Crew, type CrewSettings } from './threads/crew';
import { NEW_THREADS_NEEDED, type JobRequest } from './threads/messages';

/** Passes are bound by memory speed, which more threads than this do not raise. */
const MOST_THREADS = 8;

export interface JobOptions {
  /** Aborting rejects the job at once, with the signal's reason. */
  signal?: AbortSignal;
  /** If it throws, the job is cancelled and rejected with that error. */
  onProgress?: (progress: Progress) => void;
}

/** Runs jobs in order on worker threads, which keep the last table and run. Every job settles. */
export class Session {
  private readonly settings: CrewSettings;
  private readonly inOrder = pLimit(1);
  /** Each stops one job that has not settled. */
  private readonly stoppers = new Set<AbortController>();
  private crew: Crew;
  /** Whether the crew may still hold memory from an earlier job. */
  private used = false;

  /** `folder` holds the build. The threads start now, and again on first use after they end. */
  constructor(
    folder: string,
    threads = Math.min(availableParallelism(), MOST_THREADS),
    heapMegabytes = HEAP_MEGABYTES,
  ) {
    this.settings = { folder, threads, heapMegabytes };
    this.crew = new Crew(this.settings);
  }

  run<Name extends keyof Jobs>(
    job: Name,
    input: Jobs[Name]['input'],
    { signal, onProgress }: JobOptions = {},
  ): Promise<Jobs[Name]['output']> {
    const stopper = new AbortController();
    const abort = () => stopper.abort(signal?.reason);
    const report = (progress: Progress) => {
      try {
        if (!stopper.signal.aborted) onProgress?.(progress);
      } catch (error) {
        stopper.abort(error);
      }
    };
    return new Promise<Jobs[Name]['output']>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', abort);
      stopper.signal.addEventListener('abort', () => reject(stopper.signal.reason));
      this.stoppers.add(stopper);
      this.inOrder(() => this.perform({ job, input }, stopper.signal, report)).then(
        (output) => resolve(output as Jobs[Name]['output']),
        (error: unknown) => reject(asMemoryRefusal(error)),
      );
    }).finally(() => {
      signal?.removeEventListener('abort', abort);
      this.stoppers.delete(stopper);
    });
  }

  /** Ends the threads, which gives their memory back, and rejects the jobs that are left. */
  async dispose(): Promise<void> {
    const reason = new DOMException('The work was stopped.', 'AbortError');
    for (const stopper of this.stoppers) stopper.abort(reason);
    await this.crew.end();
  }

  private async perform(
    request: JobRequest,
    stopped: AbortSignal,
    report: (progress: Progress) => void,
  ): Promise<unknown> {
    await this.crew.ending;
    stopped.throwIfAborted();
    if (this.crew.ending) [this.crew, this.used] = [new Crew(this.settings), false];
    const { crew, used } = this;
    const cancel = () => crew.cancel();
    this.used = true;
    stopped.addEventListener('abort', cancel);
    try {
      return await crew.run(request, report);
    } catch (error) {
      if (!isOutOfMemory(error) && (error as NodeJS.ErrnoException).code !== NEW_THREADS_NEEDED) throw error;
      // Only ending the threads frees all that earlier jobs left in them. The job may then fit.
      await crew.end();
      if (!used) throw error;
      return await this.perform(request, stopped, report);
    } finally {
      stopped.removeEventListener('abort', cancel);
    }
  }
}
