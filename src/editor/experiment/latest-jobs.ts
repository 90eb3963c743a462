import { isCancellation } from '../messages';

/** At most one job of each kind: a new one cancels the one before it. */
export class LatestJobs<Kind> {
  private readonly running = new Map<Kind, AbortController>();

  has(kind: Kind): boolean {
    return this.running.has(kind);
  }

  /** Work that was cancelled ends quietly, whatever it throws. It must test the signal before it shows anything. */
  async run(kind: Kind, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.cancel(kind);
    const controller = new AbortController();
    this.running.set(kind, controller);
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted && !isCancellation(error)) throw error;
    } finally {
      if (this.running.get(kind) === controller) this.running.delete(kind);
    }
  }

  cancel(kind: Kind): void {
    this.running.get(kind)?.abort();
    this.running.delete(kind);
  }

  cancelAll(): void {
    for (const kind of this.running.keys()) this.cancel(kind);
  }
}
