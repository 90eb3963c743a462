// Runs the work on one CSV, and turns what happens into the events of state.ts. It draws nothing: the panel, the
// diagnostics and the hovers follow its view.
import * as vscode from 'vscode';
import { sharedIntegers } from '../../core/math/shared';
import { applyChange } from '../../core/options/change';
import { sameFit, thresholdFor } from '../../core/options/in-effect';
import type { Change, Options } from '../../core/options/options';
import { outdatedEntry, type OutdatedEntry } from '../../core/options/outdated';
import { isSearched } from '../../core/options/searched';
import { Refusal } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import type { Analyses, AnalysisRequest } from '../../core/results/on-request';
import type { Progress, Result, TableSummary, Trace } from '../../core/results/report';
import { Session, type JobOptions } from '../../engine/session';
import { DIST_FOLDER } from '../files';
import { explainFailure, log } from '../messages';
import type { RunHistory } from '../runs/history';
import { LatestJobs } from './latest-jobs';
import { Requests } from './requests';
import { atThresholdOf, initialState, step, type Event, type Stamp } from './state';
import { TableFile } from './table-file';
import { viewOf, type View } from './view';

/** How long after the last keystroke the file is checked again. */
const EDIT_DELAY = 300;

/** Events that come in bursts, and that the panel may gather before it is redrawn. */
const FREQUENT: Event['kind'][] = ['fileChanged', 'stage', 'table', 'read', 'checked'];

const fixesOf = (error: unknown) => (error instanceof Refusal ? error.fixes : []);

/** Runs work again without each option that names something which the file no longer has, and lists it in `outdated`. */
async function withoutOutdated<T>(
  options: Options,
  work: (usable: Options) => Promise<T>,
  outdated: OutdatedEntry[] = [],
) {
  for (;;) {
    try {
      return await work(options);
    } catch (error) {
      const entry = outdatedEntry(fixesOf(error));
      if (!entry) throw error;
      outdated.push(entry);
      options = applyChange(options, entry.change);
    }
  }
}

export class Experiment implements vscode.Disposable {
  readonly session = new Session(DIST_FOLDER);
  readonly file: TableFile;
  readonly analyses: Requests<Analyses> = new Requests(() => this.changed.fire('state'));
  /** The curves of the fit under way, until its report has them. */
  live: Trace | null = null;
  /** Settles when the latest fit has ended, however it ends. */
  fitting: Promise<void> = Promise.resolve();
  private state = initialState();
  private readonly jobs = new LatestJobs<'train' | 'mark'>();
  /** The search under way polls this, and keeps the best so far once it is set. */
  private stop: Int32Array | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly changed = new vscode.EventEmitter<'state' | 'progress' | Trace>();
  readonly onDidChange = this.changed.event;

  constructor(
    uri: vscode.Uri,
    readonly runs: RunHistory,
  ) {
    this.file = new TableFile(uri);
    this.file.onDidChange((stamp) => this.fileChanged(stamp));
    runs.onDidChange(() => this.changed.fire('state'));
  }

  get uri(): vscode.Uri {
    return this.file.uri;
  }

  get view(): View {
    return viewOf(this.state, this.file.name);
  }

  get options(): Options {
    return this.state.options;
  }

  get table(): TableSummary | null {
    return this.state.table;
  }

  get result(): Result | null {
    return this.state.fit?.result ?? null;
  }

  get model(): Model | null {
    return this.result?.model ?? null;
  }

  get training(): boolean {
    return this.state.attempt?.kind === 'fitting';
  }

  get improving(): boolean {
    return this.state.attempt?.kind === 'fitting' && this.state.attempt.search !== undefined;
  }

  /** Starts no fit. */
  setOptions(options: Options): void {
    this.dispatch({ kind: 'optionsChanged', options });
  }

  /** Refits, unless only the threshold changes. */
  change(change: Change): Promise<void> {
    const options = applyChange(this.options, change);
    if (this.view.current && sameFit(options, this.options) && options.threshold !== this.options.threshold) {
      this.setThreshold(thresholdFor(options, this.model!.target));
      return Promise.resolve();
    }
    this.setOptions(options);
    return this.refresh();
  }

  /** Trains if there is a target, and else only marks the file. */
  refresh(): Promise<void> {
    return this.options.target === undefined ? this.markQuietly() : this.train();
  }

  /** Cancels the fit before it. Its outcome is in the view: it never rejects. */
  train(): Promise<void> {
    return this.start((signal) => this.fit(signal));
  }

  /** Like `train`, but it searches for better options first. The plain model is among the runs before that begins. */
  improve(): Promise<void> {
    if (this.improving) return this.fitting;
    return this.start(async (signal) => {
      if (!this.view.current && !isSearched(this.options)) {
        await this.fit(signal);
        if (signal.aborted || !this.view.current) return;
      }
      await this.search(signal);
    });
  }

  stopImproving(): void {
    if (this.stop) Atomics.store(this.stop, 0, 1);
    this.dispatch({ kind: 'stopAsked' });
  }

  /** Shows one of the models that Improve has set side by side: its run if it has one, which takes no fit. */
  async take(which: 'best' | 'simplest'): Promise<void> {
    const found = this.result?.report.improvement?.[which]?.options;
    if (!found) return;
    const options = atThresholdOf(this.options, found);
    const id = this.view.stale === 'edited' ? undefined : this.runs.idOf(options, this.model!.data.hash);
    if (id !== undefined) return this.restore(id, options);
    this.setOptions(options);
    return this.train();
  }

  cancel(): void {
    this.analyses.cancel();
    if (this.view.status.kind === 'working') this.showCancelled();
  }

  showCancelled(): void {
    this.stopWork();
    this.dispatch({ kind: 'cancelled' });
    // Marking a file that has not been read would start again the very reading that was cancelled.
    if (this.state.file.content) void this.markQuietly();
  }

  setThreshold(threshold: number): void {
    this.analyses.forget(['rows', 'baselines', 'boundary', 'replay']);
    this.dispatch({ kind: 'thresholdMoved', threshold });
    if (this.model) this.runs.keepThreshold(this.model);
  }

  /**
   * Shows a stored run, and sets the controls to its options unless `setup` gives others. It counts as current only
   * once the file is seen to hold the same data.
   */
  async restore(id: string, setup?: Options): Promise<void> {
    const { result, options } = await this.runs.load(id);
    this.stopWork();
    this.analyses.forget();
    this.runs.current = id;
    this.dispatch({ kind: 'runRestored', result, options });
    if (setup) this.setOptions(setup);
    await this.markQuietly();
  }

  /** Reads the file, and checks it unless the findings of the run on view still hold. */
  mark({ signal: outer, onProgress }: JobOptions = {}): Promise<void> {
    return this.jobs.run('mark', async (own) => {
      const signal = outer ? AbortSignal.any([own, outer]) : own;
      const { options } = this;
      try {
        // The user may be in mid-edit, so an option is set aside only for this check.
        await withoutOutdated(options, async (usable) => {
          const { stamp, input } = await this.read(options, usable, { signal, onProgress });
          if (this.view.current) return;
          const { findings } = await this.session.run('check', input, { signal, onProgress });
          if (!signal.aborted) this.dispatch({ kind: 'checked', stamp, options, findings });
        });
      } catch (error) {
        if (!own.aborted) this.dispatch({ kind: 'unreadable' });
        throw error;
      }
    });
  }

  analyse(request: AnalysisRequest): Promise<void> {
    return this.analyses.ask(request.kind, async (signal) => {
      const input = this.view.current && (await this.read(this.options, this.options, { signal })).input;
      if (!input || !this.view.current) throw new Refusal('The model on view is out of date. Retrain it first.');
      return this.session.run('analyse', { ...input, request }, { signal });
    });
  }

  /** A fit that was reading the old path, or that the move has stopped, starts again. */
  async moveTo(uri: vscode.Uri): Promise<void> {
    const { attempt } = this.state;
    const unfinished = attempt?.kind === 'fitting' || attempt?.kind === 'interrupted' || attempt?.kind === 'refused';
    this.file.moveTo(uri);
    this.changed.fire('state');
    if (!unfinished) await this.markQuietly();
    else await (attempt.search ? this.start((signal) => this.search(signal)) : this.train());
  }

  dispose(): void {
    this.changed.dispose();
    this.stopWork();
    this.state = initialState();
    this.file.dispose();
    this.runs.dispose();
    void this.session.dispose();
  }

  private dispatch(event: Event): void {
    this.state = step(this.state, event);
    if (!this.training || event.kind === 'fitted') this.live = null;
    this.changed.fire(FREQUENT.includes(event.kind) ? 'progress' : 'state');
  }

  private start(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.stopWork();
    return (this.fitting = this.jobs.run('train', work));
  }

  private search(signal: AbortSignal): Promise<void> {
    this.stop = sharedIntegers(1);
    return this.fit(signal, this.stop);
  }

  /** With `stop`, it is a search. */
  private async fit(signal: AbortSignal, stop?: Int32Array): Promise<void> {
    this.dispatch({ kind: stop ? 'searchStarted' : 'fitStarted' });
    const chosen = this.options;
    let stamp = this.state.file.stamp;
    // Options are dropped only once there is a model without them. A wrong separator hides every column, and must cost none.
    const outdated: OutdatedEntry[] = [];
    const show = (result: Result, complete: boolean) => {
      for (const entry of outdated.splice(0)) this.dispatch({ kind: 'optionDropped', ...entry });
      this.analyses.forget();
      this.runs.current = null;
      this.dispatch({ kind: 'fitted', stamp, result, complete });
    };
    const onProgress = (progress: Progress) => {
      // The model that a search started from stays on view until it has ended.
      if (signal.aborted || (stop && (progress.kind === 'trace' || progress.kind === 'partial'))) return;
      if (progress.kind === 'trace') this.changed.fire((this.live = progress.trace));
      else if (progress.kind === 'partial') show(progress.result, false);
      else this.dispatch(progress);
    };
    const trainWith = async (usable: Options) => {
      const { source, options, ...snapshot } = await this.file.snapshot(usable);
      stamp = snapshot.stamp;
      return this.session.run(
        stop ? 'improve' : 'train',
        { source, options, locate: true, stop },
        { signal, onProgress },
      );
    };
    try {
      // If the snapshot itself is refused, the refusal still needs its stamp.
      stamp = await this.file.look();
      const result = await withoutOutdated(chosen, trainWith, outdated);
      signal.throwIfAborted();
      show(result, true);
      this.runs.add(this.result ?? result, this.options);
      log.info(`Trained on ${result.model.data.rowsUsed} rows of ${this.file.name}. Seconds:`, result.report.seconds);
    } catch (error) {
      if (signal.aborted) return;
      this.dispatch({ kind: 'refused', stamp, message: explainFailure(error), fixes: fixesOf(error) });
    }
    void this.markQuietly();
  }

  private stopWork(): void {
    clearTimeout(this.timer);
    this.jobs.cancelAll();
    this.analyses.forget(this.analyses.kinds('working'));
    this.live = null;
  }

  /** Learns from the file's hash whether a save or an undo left the data as they were. `usable` are what reads it. */
  private async read(options: Options, usable: Options, control: JobOptions) {
    const { stamp, ...input } = await this.file.snapshot(usable);
    const { hash, encoding, headers } = await this.session.run('read', input, control);
    control.signal?.throwIfAborted();
    this.dispatch({ kind: 'read', stamp, options, content: `${hash} ${encoding}`, headers });
    return { stamp, input };
  }

  /** A file in the middle of an edit is often no table at all. That leaves it unmarked, and is no error. */
  private markQuietly(): Promise<void> {
    return this.mark().catch((error: unknown) =>
      log.info(`${this.file.name} was not checked: ${explainFailure(error)}`),
    );
  }

  private fileChanged(stamp: Stamp): void {
    const first = this.state.file.stamp === undefined;
    this.dispatch({ kind: 'fileChanged', stamp });
    if (stamp === 'deleted') return this.stopWork();
    if (first) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.follow(stamp), EDIT_DELAY);
  }

  private async follow(stamp: Stamp): Promise<void> {
    await this.markQuietly();
    const { current, status } = this.view;
    if (current) this.analyses.forget(this.analyses.kinds('failed'));
    const wanted = vscode.workspace.getConfiguration('logitLab', this.uri).get('retrainOnSave', false);
    const saved = stamp.startsWith('saved') && stamp === this.state.file.stamp;
    if (wanted && saved && !current && status.kind !== 'working') await this.train();
    else this.changed.fire('progress');
  }
}
