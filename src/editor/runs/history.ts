import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Options } from '../../core/options/options';
import type { Model } from '../../core/results/model';
import type { Result } from '../../core/results/report';
import { withThreshold } from '../../core/results/threshold';
import { compareRuns } from '../../core/runs/compare';
import { runName } from '../../core/runs/name';
import type { Comparison, RunRow } from '../../protocol';
import { explainFailure, warn } from '../messages';
import type { RunSummary } from './run-file';
import { addRun, deleteRun, editRun, listRuns, loadRun, moveRuns, pruneRuns } from './store';

const rowOf = ({ options: _options, hash: _hash, ...row }: RunSummary): RunRow => row;

/** One CSV's runs as this window sees them. The store is used in turn, and listed again after each use. */
export class RunHistory implements vscode.Disposable {
  comparison: Comparison | null = null;
  /** The run on view, if it is a stored one. */
  current: string | null = null;
  /** Settles when all that was asked of the store so far is done. */
  stored: Promise<unknown> = Promise.resolve();
  private summaries: RunSummary[] = [];
  /** The run that the next is named against: the last one on view. */
  private previous: RunSummary | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private folder: string) {
    this.inBackground(async () => {});
  }

  get rows(): RunRow[] {
    return this.summaries.map(rowOf);
  }

  /** A failure to store the run is reported, and leaves the result on view. */
  add(result: Result, options: Options): void {
    const { method, validation, data, target, terms, fit } = result.model;
    const id = (this.current = randomUUID());
    this.inBackground(async () => {
      const name = runName(this.previous ?? this.summaries[0], { options, hash: data.hash });
      const time = Math.max(Date.now(), (this.summaries[0]?.time ?? 0) + 1);
      const scores = { method, validation, aic: fit.aic, rowsUsed: data.rowsUsed, terms: terms.length };
      this.previous = { id, name, pinned: false, time, target: target.column, ...scores, options, hash: data.hash };
      await addRun(this.folder, this.previous, result);
    });
  }

  keepThreshold({ options: { threshold }, validation }: Model): void {
    const id = this.current;
    if (id === null) return;
    this.inBackground(() =>
      editRun(this.folder, id, (run) => ({ ...run, validation, options: { ...run.options, threshold } })),
    );
  }

  load(id: string): Promise<{ result: Result; options: Options }> {
    return this.inTurn(async () => {
      const { run, result } = await loadRun(this.folder, id);
      this.previous = run;
      return { result: withThreshold(result, run.options.threshold), options: run.options };
    });
  }

  edit(id: string, edit: Partial<Pick<RunRow, 'name' | 'pinned'>>): Promise<void> {
    return this.inTurn(() => editRun(this.folder, id, (run) => ({ ...run, ...edit })));
  }

  delete(id: string): Promise<void> {
    if (this.current === id) this.current = null;
    return this.inTurn(() => deleteRun(this.folder, id));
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

  private async loadComparison(ids: string[]): Promise<void> {
    this.comparison = null;
    const runs = await Promise.all(ids.map((id) => loadRun(this.folder, id)));
    if (runs.length) this.comparison = compareRuns(runs.map(({ run, result }) => ({ ...result, row: rowOf(run) })));
  }

  private async refresh(): Promise<void> {
    const { runs, damaged } = await listRuns(this.folder);
    this.summaries = await pruneRuns(this.folder, runs);
    if (damaged) warn(`${damaged} of this file's stored runs could not be read. The others are not affected.`);
    const compared = this.comparison?.runs ?? [];
    const rows = compared.flatMap(({ id }) => this.rows.filter((row) => row.id === id));
    if (rows.length < compared.length) await this.loadComparison(rows.map((row) => row.id));
    else this.comparison &&= { ...this.comparison, runs: compared.map((run, at) => ({ ...run, ...rows[at] })) };
    this.changed.fire();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.stored.then(work).finally(() => this.refresh());
    this.stored = done.catch(() => {});
    return done;
  }

  private inBackground(work: () => Promise<void>): void {
    this.inTurn(work).catch((error: unknown) => warn(`Runs could not be stored: ${explainFailure(error)}`));
  }
}
