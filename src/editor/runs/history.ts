import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { sameFit, thresholdFor } from '../../core/options/in-effect';
import type { Options } from '../../core/options/options';
import type { Model } from '../../core/results/model';
import type { Result } from '../../core/results/report';
import { withThreshold } from '../../core/results/threshold';
import { compareRuns, type Comparison, type RunRow } from '../../core/runs/compare';
import { runName } from '../../core/runs/name';
import { outcomeOf } from '../../core/runs/outcome';
import { explainFailure, warn } from '../messages';
import type { RunSummary } from './run-file';
import { addRun, deleteRun, editRun, listDeleted, listRuns, loadRun, moveRuns, pruneRuns, undeleteRun } from './store';

function rowOf({
  id,
  name,
  pinned,
  time,
  target,
  rowsUsed,
  terms,
  aic,
  method,
  validation,
  forward,
  outcome,
}: RunSummary): RunRow {
  return { id, name, pinned, time, target, rowsUsed, terms, aic, method, validation, forward, outcome };
}

/** One CSV's runs as this window sees them. The store is used in turn, and listed again after each use. */
export class RunHistory implements vscode.Disposable {
  comparison: Comparison | null = null;
  /** The run on view, if it has been stored. */
  private onView: string | null = null;
  private onViewDeleted = false;
  private summaries: RunSummary[] = [];
  private deleted: RunSummary[] = [];
  /** The runs of `comparison`, as they were when it was made. */
  private compared: RunSummary[] = [];
  /** For each run, the model with the latest threshold that is still to be stored. */
  private readonly thresholdsToStore = new Map<string, Model>();
  private readonly queue = pLimit(1);
  /** The run that the next is named against: the last one on view. */
  private previous: RunSummary | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private folder: string) {
    this.inBackground(async () => {});
    this.inBackground(() => this.addMissingOutcomes());
  }

  /** Settles when all that was asked of the store so far is done. */
  get stored(): Promise<unknown> {
    return this.queue(() => {});
  }

  /** The run on view, if it is a stored one. */
  get current(): string | null {
    return this.onViewDeleted ? null : this.onView;
  }

  set current(id: string | null) {
    this.onView = id;
    this.onViewDeleted = false;
  }

  get rows(): RunRow[] {
    return this.summaries.map(rowOf);
  }

  get deletedRows(): RunRow[] {
    return this.deleted.map(rowOf);
  }

  /** The newest run of these options, on the data with this hash. */
  idOf(options: Options, hash: string): string | undefined {
    return this.summaries.find((run) => run.hash === hash && sameFit(run.options, options))?.id;
  }

  /** A failure to store the run is reported, and leaves the result on view. */
  add(result: Result, options: Options): void {
    const { method, validation, forward, data, target, terms, fit } = result.model;
    const id = (this.current = randomUUID());
    this.inBackground(async () => {
      const name = runName(this.previous ?? this.summaries[0], { options, hash: data.hash });
      const time = Math.max(Date.now(), (this.summaries[0]?.time ?? 0) + 1);
      const scores = { method, validation, forward, aic: fit.aic, rowsUsed: data.rowsUsed, terms: terms.length };
      const about = { id, name, named: false, pinned: false, time, target: target.column, outcome: outcomeOf(result) };
      this.previous = { ...about, ...scores, options, hash: data.hash };
      await addRun(this.folder, this.previous, result);
      await this.list();
      await pruneRuns(this.folder, this.summaries);
    });
  }

  /** A held arrow key moves the threshold faster than a large run is written, so only the latest is stored. */
  keepThreshold(model: Model): void {
    const id = this.current;
    if (id === null) return;
    const waiting = this.thresholdsToStore.has(id);
    this.thresholdsToStore.set(id, model);
    if (waiting) return;
    this.inBackground(() => {
      const { options, validation, forward } = this.thresholdsToStore.get(id)!;
      const { threshold, thresholdEvent } = options;
      this.thresholdsToStore.delete(id);
      return editRun(this.folder, id, (run) => ({
        ...run,
        validation,
        forward,
        options: { ...run.options, threshold, thresholdEvent },
      }));
    });
  }

  load(id: string): Promise<{ result: Result; options: Options }> {
    return this.inTurn(async () => {
      const { run, result } = await this.loadAtThreshold(id);
      this.previous = run;
      return { result, options: run.options };
    });
  }

  edit(id: string, edit: Partial<Pick<RunRow, 'name' | 'pinned'>>): Promise<void> {
    const named = edit.name === undefined ? {} : { named: true };
    const renewed = edit.pinned === false ? { keptSince: Date.now() } : {};
    return this.inTurn(() => editRun(this.folder, id, (run) => ({ ...run, ...edit, ...named, ...renewed })));
  }

  /** The run on view stays on view, and is a stored one again if it is undeleted before another takes its place. */
  delete(id: string): Promise<void> {
    if (id === this.onView) this.onViewDeleted = true;
    return this.inTurn(() => deleteRun(this.folder, id));
  }

  undelete(id: string): Promise<void> {
    return this.inTurn(async () => {
      await undeleteRun(this.folder, id);
      if (id === this.onView) this.onViewDeleted = false;
      await editRun(this.folder, id, (run) => ({ ...run, keptSince: Date.now() }));
    });
  }

  compare(ids: string[]): Promise<void> {
    return this.inTurn(() => this.loadComparison(ids));
  }

  moveTo(folder: string): void {
    this.inBackground(async () => {
      await moveRuns(this.folder, folder);
      this.folder = folder;
    });
  }

  dispose(): void {
    this.changed.dispose();
  }

  /** A threshold that was moved after the fit is in the run's summary alone. */
  private async loadAtThreshold(id: string): Promise<{ run: RunSummary; result: Result }> {
    const { run, result } = await loadRun(this.folder, id);
    return { run, result: withThreshold(result, thresholdFor(run.options, result.model.target)) };
  }

  private async loadComparison(ids: string[]): Promise<void> {
    this.comparison = null;
    this.compared = [];
    const runs = await Promise.all(ids.map((id) => this.loadAtThreshold(id)));
    this.compared = runs.map(({ run }) => run);
    if (runs.length) this.comparison = compareRuns(runs.map(({ run, result }) => ({ ...result, row: rowOf(run) })));
  }

  /** The first release did not put a run's outcome in its summary. */
  private async addMissingOutcomes(): Promise<void> {
    for (const { id } of this.summaries.filter((run) => run.outcome === undefined)) {
      const outcome = outcomeOf((await loadRun(this.folder, id)).result);
      await editRun(this.folder, id, (run) => ({ ...run, outcome }));
    }
  }

  private async list(): Promise<void> {
    const [{ runs, damaged }, deleted] = [await listRuns(this.folder), await listDeleted(this.folder)];
    [this.summaries, this.deleted] = [runs, deleted];
    if (damaged) warn(`${damaged} of this file's stored runs could not be read. The others are not affected.`);
  }

  private async refresh(): Promise<void> {
    await this.list();
    const compared = this.compared.flatMap(({ id }) => this.summaries.filter((run) => run.id === id));
    if (!isDeepStrictEqual(compared, this.compared)) await this.loadComparison(compared.map((run) => run.id));
    this.changed.fire();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.queue(() => work().finally(() => this.refresh()));
  }

  private inBackground(work: () => Promise<void>): void {
    this.inTurn(work).catch((error: unknown) => warn(`Runs could not be stored: ${explainFailure(error)}`));
  }
}
