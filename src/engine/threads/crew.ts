import { join } from 'node:path';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import pLimit from 'p-limit';
import { sharedIntegers } from '../../core/math/shared';
import type { Progress } from '../../core/results/report';
import { heapCaps, isOutOfMemory } from '../memory';
import { fromFailure, type JobRequest, type LeaderMessage, type Role, type ThreadData } from './messages';
import { unpack, type Packed } from './packing';

export interface CrewSettings {
  /** It holds the build. */
  folder: string;
  threads: number;
  /** For the heaps of all the threads together. */
  heapMegabytes: number;
}

interface RunningJob {
  onProgress(progress: Progress): void;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

/** A leader thread and its helpers, which start on first use. They live and die together. */
export class Crew {
  readonly workers: Worker[] = [];
  /** Set once the crew takes no more jobs. It resolves when the threads are gone, and their memory with them. */
  ending: Promise<unknown> | undefined;
  /** A thread in a loop hears no messages, so it polls this. */
  private readonly cancelled = sharedIntegers(1);
  private readonly channels: MessageChannel[];
  /** The errors and exit codes of the threads. */
  private readonly deaths: unknown[] = [];
  private job: RunningJob | undefined;

  constructor(private readonly settings: CrewSettings) {
    this.channels = Array.from({ length: settings.threads - 1 }, () => new MessageChannel());
    const ports = this.channels.map(({ port1 }) => port1);
    const inOrder = pLimit(1);
    this.start({ role: 'leader', ports }, ports).on('message', (packed: Packed<LeaderMessage>) => {
      inOrder(async () => this.receive(await unpack(packed))).catch((error: unknown) => this.die(error));
    });
  }

  /** One job at a time. It settles when the leader is free again, or when the crew ends. */
  run(request: JobRequest, onProgress: RunningJob['onProgress']): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.job = { onProgress, resolve, reject };
      Atomics.store(this.cancelled, 0, 0);
      this.workers[0].postMessage(request);
    }).finally(() => (this.job = undefined));
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
  }

  /** A running job is rejected once the threads are gone. */
  async end(): Promise<void> {
    await (this.ending ??= Promise.all(this.workers.map((worker) => worker.terminate())));
    // A helper exits quietly when its leader dies, and may be heard of first.
    const cause = this.deaths.find((death) => death instanceof Error);
    const stopped = `A worker thread stopped unexpectedly${cause ? ` (${cause.message})` : ''}. Try again.`;
    this.job?.reject(isOutOfMemory(cause) ? cause : new Error(stopped, { cause }));
  }

  private receive(message: LeaderMessage): void {
    if (this.ending) return;
    if (message.kind === 'progress') this.job?.onProgress(message.progress);
    else if (message.kind === 'done') this.job?.resolve(message.output);
    else if (message.kind === 'failed') this.job?.reject(fromFailure(message.failure));
    else for (const { port2: port } of this.channels) this.start({ role: 'helper', port }, [port]);
  }

  /** The other threads may be waiting for the one that died, so they end too. */
  private die(cause: unknown): void {
    this.deaths.push(cause);
    void this.end();
  }

  private start(role: Role, transferList: MessagePort[]): Worker {
    const { folder, threads, heapMegabytes } = this.settings;
    const workerData: ThreadData = { ...role, folder, cancelled: this.cancelled };
    const resourceLimits = { maxOldGenerationSizeMb: heapCaps(heapMegabytes, threads)[role.role] };
    // The threads print nothing, and piping their output to ours would delay their start.
    const options = { workerData, transferList, resourceLimits, stdout: true, stderr: true };
    const worker = new Worker(join(folder, 'worker.js'), options);
    for (const event of ['error', 'messageerror', 'exit']) worker.on(event, (cause: unknown) => this.die(cause));
    this.workers.push(worker);
    return worker;
  }
}
