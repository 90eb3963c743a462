import type { Progress } from '../core/results/report';
import type { Jobs } from './jobs';
import { Crew, defaultThreads } from './threads/crew';
import { fromFailure, type JobRequest } from './threads/messages';

export interface JobOptions {
  /** Aborting rejects the job at once, with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Pending extends JobOptions {
  request: JobRequest;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

/** Runs jobs in order on worker threads, which keep the last table and run. Every job settles. */
export class Session {
  private crew: Crew | undefined;
  private running: Pending | undefined;
  private readonly waiting: Pending[] = [];

  /** `folder` holds worker.js and kernels.wasm. The threads start now, and again on first use after they end. */
  constructor(
    private readonly folder: string,
    private readonly threads = defaultThreads(),
  ) {
    this.crew = this.hire();
  }

  run<Name extends keyof Jobs>(
    job: Name,
    input: Jobs[Name]['input'],
    options: JobOptions = {},
  ): Promise<Jobs[Name]['output']> {
    const { signal } = options;
    let abort: () => void;
    return new Promise<Jobs[Name]['output']>((resolve, reject) => {
      const pending: Pending = { ...options, request: { job, input }, resolve, reject };
      abort = () => {
        if (this.running === pending) this.crew?.cancel();
        reject(signal?.reason);
      };
      signal?.throwIfAborted();
      signal?.addEventListener('abort', abort);
      this.waiting.push(pending);
      this.advance();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Ends the threads, which gives their memory back, and rejects the jobs that are left. */
  async dispose(): Promise<void> {
    const { crew } = this;
    const reason = new DOMException('The work was stopped.', 'AbortError');
    for (const pending of [this.running, ...this.waiting.splice(0)]) pending?.reject(reason);
    this.crew = this.running = undefined;
    await crew?.end();
  }

  private advance(): void {
    while (!this.running && this.waiting.length) {
      const pending = this.waiting.shift()!;
      if (pending.signal?.aborted) continue;
      try {
        (this.crew ??= this.hire()).begin(pending.request);
        this.running = pending;
      } catch (error) {
        pending.reject(error);
      }
    }
  }

  private settle(how: (pending: Pending) => void): void {
    if (this.running) how(this.running);
    this.running = undefined;
    this.advance();
  }

  private hire(): Crew {
    return new Crew(this.folder, this.threads, {
      onMessage: (message) => {
        if (message.kind === 'done') this.settle((pending) => pending.resolve(message.output));
        else if (message.kind === 'failed') this.settle((pending) => pending.reject(fromFailure(message.failure)));
        else if (!this.running?.signal?.aborted) this.running?.onProgress?.(message.progress);
      },
      onDeath: (cause) => {
        this.crew = undefined;
        const why = cause instanceof Error ? ` (${cause.message})` : '';
        this.settle((pending) =>
          pending.reject(new Error(`A worker thread stopped unexpectedly${why}. Try again.`, { cause })),
        );
      },
    });
  }
}
