import { createHash } from 'node:crypto';
import type * as vscode from 'vscode';
import { stepsInWords, stepsOfRun } from '../../core/explain/steps';
import { columnsRead } from '../../core/formulas/stored';
import { parseOptions } from '../../core/options/parse';
import type { Model } from '../../core/results/model';
import type { TestResult } from '../../core/results/on-request';
import type { ChartRequest, HostMessage, PanelState, TermQuery } from '../../protocol';
import { Experiment } from '../experiment/experiment';
import { installed, nameOf } from '../files';
import type { ModelFile } from '../model-file';
import { FormulaPreviews } from './formula-previews';
import { largePartFilter } from './large-parts';
import { FIRST_PAGE, viewerOf } from './model-view';
import { loadPage } from './page';
import type { KeptPanel, PanelStore } from './store';

export const VIEW_TYPE = 'logitLab.panel';

/** A change of progress alone waits this long for others, since each message redraws the page. */
const PROGRESS_DELAY = 100;

/** What a panel shows. */
export type Subject = Experiment | ModelFile;

export const titleOf = ({ uri }: Subject) => `Logit Lab: ${nameOf(uri)}`;

const fingerprints = new WeakMap<Model['terms'], string>();

/** Equal for models that give the same probabilities, whatever their thresholds, and also after they were stored. */
export function fingerprintOf({ data, target, terms }: Model): string {
  const parts = () => [data.hash, target.column, target.classes, terms.map(({ name, estimate }) => [name, estimate])];
  const fingerprint = fingerprints.get(terms) ?? createHash('sha256').update(JSON.stringify(parts())).digest('hex');
  fingerprints.set(terms, fingerprint);
  return fingerprint;
}

/** One webview, and the state that only it has: the page of terms, the chart, the what-if row and the test file's scores. */
export class Panel implements vscode.Disposable {
  /** The scores are shown while the model that they were made with is on view. */
  private test: KeptPanel['test'];
  readonly formulas = new FormulaPreviews(() => this.send());
  private store: PanelStore | undefined;
  private query = FIRST_PAGE;
  private chart: ChartRequest | null = null;
  private whatIfValues = new Map<string, string>();
  private viewer: ReturnType<typeof viewerOf> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private sending = false;
  private listening = false;
  private withoutRepeats = largePartFilter();
  private readonly subscription: vscode.Disposable;

  constructor(
    readonly tab: vscode.WebviewPanel,
    readonly subject: Subject,
    private readonly id: string,
  ) {
    tab.iconPath = installed('media', 'icon.png');
    loadPage(tab.webview, installed('dist'));
    this.subscription = subject.onDidChange((change) => {
      if (change === 'state') this.send();
      else if (change === 'progress') this.timer ??= setTimeout(() => this.send(), PROGRESS_DELAY);
      else this.post({ kind: 'trace', trace: change });
    });
  }

  get experiment(): Experiment | undefined {
    return this.subject instanceof Experiment ? this.subject : undefined;
  }

  /** What the table's odds ratios are per. */
  get units(): TermQuery['units'] {
    return this.query.units;
  }

  /** Takes back what the panel itself held before a reload. */
  resume({ test, units = this.units }: KeptPanel): void {
    this.test = test;
    this.query = { ...this.query, units };
  }

  /** From now on, each change is written down for the next reload. */
  keepIn(store: PanelStore): void {
    this.store = store;
    this.send();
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

  showChart(request: ChartRequest | null): void {
    const { model } = this.subject;
    this.chart = request;
    this.post({ kind: 'chart', chart: model && this.viewerOf(model).chart(request) });
  }

  showTest(model: Model, scores: TestResult): void {
    this.test = { model: fingerprintOf(model), scores: { ...scores, judgedAt: Date.now() } };
    this.send();
  }

  /** Values are kept by name, so that they outlast a refit with other columns. */
  whatIf(values: string[]): void {
    const { model } = this.subject;
    const inputs = model ? columnsRead(model.recipe) : [];
    if (inputs.length === values.length) this.whatIfValues = new Map(inputs.map(({ name }, at) => [name, values[at]]));
    this.send();
  }

  state(): PanelState {
    const { subject, experiment } = this;
    const { model } = subject;
    const { status, stale, banners } = subject.view;
    const { table: _table, ...report } = experiment?.result?.report ?? {};
    return {
      name: nameOf(subject.uri),
      source: experiment ? 'data' : 'model',
      status,
      banners,
      options: experiment?.options ?? model?.options ?? parseOptions({}),
      stale,
      table: experiment?.table ?? null,
      model: model && this.viewerOf(model).page(this.query),
      chart: model && this.viewerOf(model).chart(this.chart),
      steps: experiment?.result ? stepsOfRun(experiment.result) : model ? stepsInWords(model) : [],
      report: 'findings' in report ? report : null,
      analyses: experiment?.analyses.states ?? {},
      live: experiment?.live ?? null,
      test: model && this.test && this.test.model === fingerprintOf(model) ? this.test.scores : null,
      formula: this.formulas.latest,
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
    this.viewer = this.store = undefined;
    this.withoutRepeats = largePartFilter();
  }

  private viewerOf(model: Model) {
    if (this.viewer?.model !== model) this.viewer = viewerOf(model, this.experiment?.result?.report.columns ?? []);
    return this.viewer;
  }

  private kept(): KeptPanel {
    const { experiment, subject, test, units } = this;
    const uri = subject.uri.toString();
    if (!experiment) return { uri, test, units };
    const { options, runs, file, view } = experiment;
    const status = experiment.improving ? 'improving' : experiment.training ? 'training' : view.status.kind;
    // Coefficients that came ahead of their run's end are not stored, so the last whole run stands in for them.
    const run = runs.current ?? (experiment.model && runs.rows.at(0)?.id) ?? null;
    return { uri, test, units, data: { options, encoding: file.chosenEncoding, run, status } };
  }

  private whatIfOf(model: Model): PanelState['whatIf'] {
    if (!this.whatIfValues.size) return null;
    const values = columnsRead(model.recipe).map(({ name, typical }) => this.whatIfValues.get(name) ?? String(typical));
    return { values, prediction: this.viewerOf(model).predict(values) };
  }

  /** Changes made in one turn of the event loop go as one message. */
  private send(): void {
    if (this.sending) return;
    this.sending = true;
    setImmediate(() => {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.sending = false;
      this.store?.write(this.id, this.kept());
      if (!this.listening) return;
      this.tab.title = titleOf(this.subject);
      this.post({ kind: 'state', ...this.withoutRepeats(this.state()), restore: { id: this.id } });
    });
  }

  private post(message: HostMessage): void {
    if (this.listening) void this.tab.webview.postMessage(message);
  }
}
