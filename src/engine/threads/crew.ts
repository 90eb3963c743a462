import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { sharedIntegers } from '../../core/math/shared';
import type { JobRequest, LeaderMessage, ThreadData } from './messages';
import { unpack, type Packed } from './packing';

/** Passes are bound by memory speed, which more threads than this do not raise. */
const MOST_THREADS = 8;

/** How long a cancelled job has to remove its temporary files before its thread is ended. */
const UNWINDING_MILLISECONDS = 500;

export const defaultThreads = (): number => Math.min(availableParallelism(), MOST_THREADS);

interface Listener {
  onMessage(message: Exclude<LeaderMessage, { kind: 'need-helpers' }>): void;
  /** A thread died, and the others are being ended. */
  onDeath(cause: unknown): void;
}

/** A leader thread and its helpers, which start on first use. They live and die together. */
export class Crew {
  readonly workers: Worker[] = [];
  /** A thread in a loop hears no messages, so it polls this. */
  private readonly cancelled = sharedIntegers(1);
  private ended = false;
  private busy = false;

  constructor(
    private readonly folder: string,
    threads: number,
    private readonly listener: Listener,
  ) {
    const channels = Array.from({ length: threads - 1 }, () => new MessageChannel());
    const ports = channels.map(({ port1 }) => port1);
    const common = { folder, cancelled: this.cancelled };
    let delivered: Promise<unknown> = Promise.resolve();
    this.start({ ...common, role: 'leader', ports }, ports).on('message', (packed: Packed<LeaderMessage>) => {
      const { message } = packed;
      if (message.kind === 'done' || message.kind === 'failed') this.busy = false;
      if (this.ended) return;
      if (message.kind !== 'need-helpers') {
        const deliver = () => this.ended || listener.onMessage(message);
        delivered = delivered.then(() => unpack(packed)).then(deliver);
      } else for (const { port2: port } of channels) this.start({ ...common, role: 'helper', port }, [port]);
    });
  }

  /** One job at a time. */
  begin(request: JobRequest): void {
    Atomics.store(this.cancelled, 0, 0);
    this.workers[0].postMessage(request);
    this.busy = true;
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
  }

  async end(): Promise<void> {
    this.ended = true;
    this.cancel();
    for (let waited = 0; this.busy && waited < UNWINDING_MILLISECONDS; waited += 10) await sleep(10);
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private start(workerData: ThreadData, transferList: MessagePort[]): Worker {
    const worker = new Worker(join(this.folder, 'worker.js'), { workerData, transferList });
    const died = (cause: unknown) => {
      if (this.ended) return;
      void this.end();
      this.listener.onDeath(cause);
    };
    this.workers.push(worker.on('error', died).on('exit', died));
    return worker;
  }
}
