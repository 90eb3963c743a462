// All that is known about one CSV, and the rules that keep it true. It draws nothing: the panel, the diagnostics
// and the hovers follow its events.
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { applyChange, type Change } from '../core/options/change';
import type { Options } from '../core/options/options';
import { parseOptions } from '../core/options/parse';
import { Refusal, type Finding } from '../core/results/finding';
import type { Model } from '../core/results/model';
import type { Analyses, AnalysisRequest } from '../core/results/on-request';
import type { Progress, Result, TableSummary, Trace } from '../core/results/report';
import { withThreshold } from '../core/results/threshold';
import type { Jobs } from '../engine/jobs';
import { Session } from '../engine/session';
import type { PanelState, Status } from '../protocol';
import { sameEncoding } from './encodings';
import { LatestJobs } from './latest-jobs';
import { explainFailure, log, type Control } from './messages';
import { Requests } from './requests';
import type { RunHistory } from './runs/history';
import { TableFile, type Stamp } from './table-file';

/** How long after the last keystroke the file is checked again. */
const EDIT_DELAY = 300;

/** A result, with the options and the content that it was made from. */
interface Shown {
  result: Result;
  options: Options;
  stamp: Stamp | undefined;
  /** False for coefficients whose checks and validation have not ended. */
  complete: boolean;
}

/** The threshold is applied after a fit. */
export const sameFit = (a: Options, b: Options) => isDeepStrictEqual({ ...a, threshold: 0 }, { ...b, threshold: 0 });

export class Experiment implements vscode.Disposable {
  readonly session: Session;
  readonly file: TableFile;
  readonly analyses: Requests<Analyses> = new Requests(() => this.changed.fire('state'));
  options = parseOptions({});
  status: Status = { kind: 'working', stage: 'Choosing the target', fraction: null };
  table: TableSummary | null = null;
  /** The curves of the fit under way, until its report has them. */
  live: Trace | null = null;
  /** What is marked in the file. It is dropped as soon as the file or the options change. */
  marks: { findings: Finding[]; headers: Jobs['read']['output']['headers'] } | null = null;
  /** Settles when the latest fit has ended, however it ends. */
  fitting: Promise<void> = Promise.resolve();
  private shown: Shown | null = null;
  private readonly jobs = new LatestJobs<'train' | 'mark'>();
  private timer: NodeJS.Timeout | undefined;
  private readonly changed = new vscode.EventEmitter<'state' | 'progress' | Trace>();
  readonly onDidChange = this.changed.event;

  constructor(
    uri: vscode.Uri,
    distFolder: string,
    readonly runs: RunHistory,
  ) {
    this.session = new Session(distFolder);
    this.file = new TableFile(uri);
    this.file.onDidChange((stamp) => this.fileChanged(stamp));
    runs.onDidChange(() => this.changed.fire('state'));
  }

  get uri(): vscode.Uri {
    return this.file.uri;
  }

  get result(): Result | null {
    return this.shown?.result ?? null;
  }

  get model(): Model | null {
    return this.result?.model ?? null;
  }

  get training(): boolean {
    return this.jobs.has('train');
  }

  get stale(): PanelState['stale'] {
    if (!this.shown) return null;
    if (this.file.stamp === 'deleted') return 'deleted';
    if (this.file.stamp !== this.shown.stamp) return 'edited';
    return sameFit(this.options, this.shown.options) ? null : 'options';
  }

  change(change: Change): Promise<void> {
    this.options = applyChange(this.options, change);
    return this.options.target === undefined ? this.markQuietly() : this.train();
  }

  /** Cancels the fit before it. Its outcome is `status`: it never rejects. */
  train(): Promise<void> {
    this.stop({ kind: 'working', stage: 'Reading', fraction: null });
    this.marks = null;
    this.fitting = this.jobs
      .run('train', (signal) => this.fit(this.options, signal))
      .catch((error: unknown) => {
        const fixes = error instanceof Refusal ? error.fixes : [];
        this.live = null;
        this.status = { kind: 'failed', message: explainFailure(error), fixes };
      })
      .then(() => this.changed.fire('state'));
    this.changed.fire('state');
    return this.fitting;
  }

  cancel(): void {
    this.analyses.cancel();
    if (this.status.kind === 'working') this.stop({ kind: 'cancelled' });
    this.changed.fire('state');
  }

  setThreshold(threshold: number): void {
    if (this.shown) this.shown.result = withThreshold(this.shown.result, threshold);
    this.options = { ...this.options, threshold: this.model?.options.threshold ?? threshold };
    this.analyses.forget(['rows', 'baselines']);
    if (this.model) this.runs.keepThreshold(this.model);
    this.changed.fire('state');
  }

  /** Shows a stored run. It counts as current only once the file is seen to hold the same data. */
  async restore(id: string): Promise<void> {
    const { result, options } = await this.runs.load(id);
    const checking: Status = { kind: 'working', stage: 'Reading', fraction: null };
    const stamp = this.model?.data.hash === result.model.data.hash ? this.shown?.stamp : undefined;
    this.stop(checking);
    this.options = options;
    this.table = result.report.table;
    this.show({ result, options, stamp, complete: true });
    this.runs.current = id;
    await this.markQuietly();
    if (this.status === checking) this.status = { kind: 'done' };
    this.changed.fire('state');
  }

  /** Marks the file: with the findings of the run on view if they still hold, else with those that need no fit. */
  mark({ signal: outer, onProgress }: Control = {}): Promise<void> {
    this.marks = null;
    this.changed.fire('progress');
    return this.jobs.run('mark', async (own) => {
      const signal = outer ? AbortSignal.any([own, outer]) : own;
      const { input, headers } = await this.read({ signal, onProgress });
      const { findings } =
        this.shown?.complete && !this.stale
          ? this.shown.result.report
          : await this.session.run('check', input, { signal, onProgress });
      signal.throwIfAborted();
      this.marks = { findings, headers };
      this.changed.fire('progress');
    });
  }

  analyse(request: AnalysisRequest): Promise<void> {
    return this.analyses.ask(request.kind, async (signal) => {
      const input = this.shown?.complete && !this.stale && (await this.read({ signal })).input;
      if (!input || this.stale) throw new Refusal('The model on view is out of date. Retrain it first.');
      return this.session.run('analyse', { ...input, request }, { signal });
    });
  }

  async moveTo(uri: vscode.Uri): Promise<void> {
    const interrupted = this.training || this.status.kind === 'failed';
    this.file.moveTo(uri);
    await (interrupted ? this.train() : this.markQuietly());
  }

  dispose(): void {
    this.changed.dispose();
    this.stop({ kind: 'cancelled' });
    this.shown = this.table = this.marks = null;
    this.file.dispose();
    this.runs.dispose();
    void this.session.dispose();
  }

  private async fit(chosen: Options, signal: AbortSignal): Promise<void> {
    const { stamp, source, options } = await this.file.snapshot(chosen);
    const onProgress = (progress: Progress) => {
      if (signal.aborted) return;
      if (progress.kind === 'trace') return this.changed.fire((this.live = progress.trace));
      if (progress.kind === 'stage') this.status = { ...progress, kind: 'working' };
      else if (progress.kind === 'table') this.table = progress.table;
      else this.show({ result: progress.result, options: chosen, stamp, complete: false });
      this.changed.fire(progress.kind === 'partial' ? 'state' : 'progress');
    };
    const result = await this.session.run('train', { source, options, locate: true }, { signal, onProgress });
    signal.throwIfAborted();
    const shown = this.show({ result, options: chosen, stamp, complete: true });
    this.table = result.report.table;
    this.status = { kind: 'done' };
    this.runs.add(shown.result, this.options);
    log.info(`Trained on ${result.model.data.rowsUsed} rows of ${source.name}. Seconds:`, result.report.seconds);
    void this.markQuietly();
  }

  private show(shown: Shown): Shown {
    this.analyses.forget();
    this.runs.current = this.live = null;
    return (this.shown = { ...shown, result: withThreshold(shown.result, this.options.threshold) });
  }

  private stop(status: Status): void {
    clearTimeout(this.timer);
    this.jobs.cancelAll();
    this.analyses.forget(this.analyses.kinds('working'));
    this.live = null;
    this.status = status;
  }

  /** Reads the file as it is now, and learns from its hash whether a save or an undo left the data as they were. */
  private async read(control: Control) {
    const { stamp, ...input } = await this.file.snapshot(this.options);
    const { hash, headers } = await this.session.run('read', input, control);
    control.signal?.throwIfAborted();
    if (this.shown && sameFit(this.options, this.shown.options)) {
      const { model, report } = this.shown.result;
      const same = hash === model.data.hash && sameEncoding(input.options.encoding, report.table.format.encoding);
      this.shown.stamp = same ? stamp : undefined;
    }
    return { input, headers };
  }

  /** A file in the middle of an edit is often no table at all. That leaves it unmarked, and is no error. */
  private markQuietly(): Promise<void> {
    return this.mark().catch((error: unknown) =>
      log.info(`${this.file.name} was not checked: ${explainFailure(error)}`),
    );
  }

  private fileChanged(stamp: Stamp): void {
    clearTimeout(this.timer);
    this.jobs.cancel('mark');
    this.marks = null;
    if (stamp !== 'deleted') this.timer = setTimeout(() => void this.follow(stamp), EDIT_DELAY);
    else if (this.training)
      this.stop({ kind: 'failed', message: `${this.file.name} was deleted or moved.`, fixes: [] });
    this.changed.fire('progress');
  }

  private async follow(stamp: Stamp): Promise<void> {
    await this.markQuietly();
    const wanted = vscode.workspace.getConfiguration('logitLab', this.uri).get('retrainOnSave', false);
    if (!this.stale) this.analyses.forget(this.analyses.kinds('failed'));
    const outdated = (this.stale !== null || this.status.kind === 'failed') && !this.training;
    const saved = stamp.startsWith('saved') && stamp === this.file.stamp;
    if (wanted && outdated && saved) await this.train();
    else this.changed.fire('progress');
  }
}
