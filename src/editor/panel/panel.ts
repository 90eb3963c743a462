import * as vscode from 'vscode';
import { parseOptions } from '../../core/options/parse';
import { predictRow } from '../../core/prediction/row';
import type { Model } from '../../core/results/model';
import type { TestResult } from '../../core/results/on-request';
import { atThreshold } from '../../core/results/threshold';
import type { HostMessage, ModelView, PanelState, TermQuery } from '../../protocol';
import { Experiment } from '../experiment';
import { nameOf } from '../files';
import type { ModelFile } from '../model-file';
import { largePartFilter } from './large-parts';
import { FIRST_PAGE, modelView } from './model-view';
import { loadPage } from './page';
import type { Restore } from './restore';

export const VIEW_TYPE = 'logitLab.panel';

/** A change of progress alone waits this long for others, since the state is sent whole. */
const PROGRESS_DELAY = 100;

/** What a panel shows. */
export type Subject = Experiment | ModelFile;

/** One webview, and the state that only it has: the page of terms, the what-if row and the test file's scores. */
export class Panel implements vscode.Disposable {
  /** Test scores belong to one fit, which is known by its terms: a new threshold keeps them. */
  private test: { terms: Model['terms']; value: NonNullable<PanelState['test']> } | undefined;
  private query = FIRST_PAGE;
  private whatIfValues = new Map<string, string>();
  private view: { model: Model; query: TermQuery; value: ModelView } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private sending = false;
  private listening = false;
  private withoutRepeats = largePartFilter();
  private readonly subscription: vscode.Disposable;

  constructor(
    readonly tab: vscode.WebviewPanel,
    readonly subject: Subject,
    extension: vscode.Uri,
  ) {
    tab.iconPath = vscode.Uri.joinPath(extension, 'media', 'icon.png');
    loadPage(tab.webview, vscode.Uri.joinPath(extension, 'dist'));
    this.subscription = subject.onDidChange((change) => {
      if (change === 'state') this.send();
      else if (change === 'progress') this.timer ??= setTimeout(() => this.send(), PROGRESS_DELAY);
      else this.post({ kind: 'trace', trace: change });
    });
  }

  get experiment(): Experiment | undefined {
    return this.subject instanceof Experiment ? this.subject : undefined;
  }

  ready(): void {
    this.listening = true;
    this.withoutRepeats = largePartFilter();
    this.send();
  }

  showTerms(query: TermQuery): void {
    this.query = query;
    this.send();
  }

  showTest(value: TestResult): void {
    if (this.subject.model) this.test = { terms: this.subject.model.terms, value: { ...value, judgedAt: Date.now() } };
    this.send();
  }

  /** Values are kept by name, so that they outlast a refit with other columns. */
  whatIf(values: string[]): void {
    const inputs = this.subject.model?.recipe.inputs ?? [];
    if (inputs.length === values.length) this.whatIfValues = new Map(inputs.map(({ name }, at) => [name, values[at]]));
    this.send();
  }

  state(): PanelState {
    const { subject, experiment } = this;
    const { model } = subject;
    const { table: _table, ...report } = experiment?.result?.report ?? {};
    return {
      name: nameOf(subject.uri),
      source: experiment ? 'data' : 'model',
      status: subject.status,
      banners: [],
      options: experiment?.options ?? model?.options ?? parseOptions({}),
      stale: experiment?.stale ?? null,
      table: experiment?.table ?? null,
      model: model && this.viewOf(model),
      report: 'findings' in report ? report : null,
      analyses: experiment?.analyses.states ?? {},
      live: experiment?.live ?? null,
      test: model && this.testOf(model),
      whatIf: model && this.whatIfOf(model),
      runs: experiment?.runs.rows ?? [],
      deletedRuns: experiment?.runs.deletedRows ?? [],
      currentRun: experiment?.runs.current ?? null,
      comparison: experiment?.runs.comparison ?? null,
    };
  }

  dispose(): void {
    this.subscription.dispose();
    this.listening = false;
    this.view = undefined;
    this.withoutRepeats = largePartFilter();
  }

  private viewOf(model: Model): ModelView {
    if (this.view?.model !== model || this.view.query !== this.query) {
      const columns = this.experiment?.result?.report.columns ?? [];
      this.view = { model, query: this.query, value: modelView(model, columns, this.query) };
    }
    return this.view.value;
  }

  private testOf({ options, target, terms }: Model): PanelState['test'] {
    if (this.test?.terms !== terms) return null;
    const { value } = this.test;
    const { evaluation } = target.classes.length > 2 ? value : atThreshold(value.evaluation, options.threshold);
    return { ...value, evaluation };
  }

  private whatIfOf(model: Model): PanelState['whatIf'] {
    if (!this.whatIfValues.size) return null;
    const values = model.recipe.inputs.map(({ name, typical }) => this.whatIfValues.get(name) ?? String(typical));
    return { values, prediction: predictRow(model, values) };
  }

  /** Changes made in one turn of the event loop go as one message. */
  private send(): void {
    if (this.sending) return;
    this.sending = true;
    setImmediate(() => {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.sending = false;
      if (!this.listening) return;
      const { experiment, subject } = this;
      const data = experiment && { options: experiment.options, run: experiment.runs.current };
      const restore: Restore = { uri: subject.uri.toString(), data };
      this.tab.title = titleOf(subject);
      this.post({ kind: 'state', ...this.withoutRepeats(this.state()), restore });
    });
  }

  private post(message: HostMessage): void {
    if (this.listening) void this.tab.webview.postMessage(message);
  }
}

export const titleOf = ({ uri }: Subject) => `Logit Lab: ${nameOf(uri)}`;
