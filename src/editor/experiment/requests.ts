import type { Requested } from '../../protocol';
import { LatestJobs } from './latest-jobs';
import { explainFailure } from '../messages';

/** Work done on request for the model on view, and how far each kind of it has got. */
export class Requests<Values> {
  states: { [Kind in keyof Values]?: Requested<Values[Kind]> } = {};
  private readonly jobs = new LatestJobs<keyof Values>();

  constructor(private readonly onChange: () => void) {}

  async ask<Kind extends keyof Values>(kind: Kind, work: (signal: AbortSignal) => Promise<Values[Kind]>) {
    this.set(kind, { status: 'working' });
    try {
      await this.jobs.run(kind, async (signal) => {
        const value = await work(signal);
        if (!signal.aborted) this.set(kind, { status: 'done', value });
      });
    } catch (error) {
      this.set(kind, { status: 'failed', message: explainFailure(error) });
    }
  }

  /** Ends what is under way as a failure, so that the panel does not ask for it again by itself. */
  cancel(): void {
    for (const kind of this.kinds('working')) this.set(kind, { status: 'failed', message: 'Cancelled.' });
    this.jobs.cancelAll();
  }

  forget(kinds: (keyof Values)[] = this.kinds()): void {
    for (const kind of kinds) {
      this.jobs.cancel(kind);
      delete this.states[kind];
    }
  }

  kinds(status?: Requested<unknown>['status']): (keyof Values)[] {
    const kinds = Object.keys(this.states) as (keyof Values)[];
    return kinds.filter((kind) => !status || this.states[kind]?.status === status);
  }

  private set<Kind extends keyof Values>(kind: Kind, state: Requested<Values[Kind]>): void {
    this.states[kind] = state;
    this.onChange();
  }
}
