import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { Diagnostics } from './diagnostics';
import { Experiment } from './experiment/experiment';
import { afterRename, fileOf, mayBeTable, sameUri, statOf, tabOf } from './files';
import { showFailure } from './messages';
import { receive } from './panel/intentions';
import { Panel, titleOf, VIEW_TYPE, type Subject } from './panel/panel';
import type { PanelStore } from './panel/store';
import { RunHistory } from './runs/history';
import { moveRuns } from './runs/store';

type Rename = vscode.FileRenameEvent['files'][number];

/** The experiments and panels that are open. An experiment ends with its panel or, if it has none, with its file's tab. */
export class Lab implements vscode.Disposable {
  readonly experiments = new Set<Experiment>();
  readonly panels = new Set<Panel>();
  readonly diagnostics = new Diagnostics();
  private readonly listeners: vscode.Disposable;
  /** What the palette's entries for Cancel and Stop depend on. */
  private readonly context = { training: false, improving: false };
  /** Renames that have been announced, and are not yet done. */
  private renames: readonly Rename[] = [];

  constructor(
    readonly runsFolder: (file: vscode.Uri) => string,
    private readonly store: PanelStore,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onWillRenameFiles(({ files }) => (this.renames = files)),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        this.renames = [];
        for (const file of files) this.renamed(file).catch(showFailure);
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const tab of closed) this.tabClosed(fileOf(tab)).catch(showFailure);
      }),
    );
  }

  experimentOf(uri: vscode.Uri): Experiment | undefined {
    return [...this.experiments].find((experiment) => sameUri(experiment.uri, uri));
  }

  panelOf(uri: vscode.Uri): Panel | undefined {
    return [...this.panels].find((panel) => sameUri(panel.subject.uri, uri));
  }

  get activePanel(): Panel | undefined {
    return [...this.panels].find((panel) => panel.tab.active);
  }

  /** The file's experiment, begun if there is none. */
  experimentOn(uri: vscode.Uri): Experiment {
    const known = this.experimentOf(uri);
    if (known) return known;
    const experiment = new Experiment(uri, new RunHistory(this.runsFolder(uri)));
    this.experiments.add(experiment);
    experiment.onDidChange(() => {
      this.diagnostics.show(experiment);
      this.noteTraining();
    });
    return experiment;
  }

  /** Shows a subject's panel, opening it if need be. */
  show(subject: Subject, viewColumn: vscode.ViewColumn, preserveFocus = false): Panel {
    const known = this.panelOf(subject.uri);
    known?.tab.reveal(undefined, preserveFocus);
    if (known) return known;
    const place = { viewColumn, preserveFocus };
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    const tab = vscode.window.createWebviewPanel(VIEW_TYPE, titleOf(subject), place, options);
    const panel = this.adopt(tab, subject, randomUUID());
    panel.keepIn(this.store);
    return panel;
  }

  adopt(tab: vscode.WebviewPanel, subject: Subject, id: string): Panel {
    const panel = new Panel(tab, subject, id);
    this.panels.add(panel);
    tab.webview.onDidReceiveMessage((message) => receive(panel, message).catch(showFailure));
    tab.onDidDispose(() => {
      this.panels.delete(panel);
      panel.dispose();
      // A panel closed before a target was chosen leaves the marks of Check Columns as they were.
      const { experiment } = panel;
      const onlyChecked = experiment?.view.marks && experiment.options.target === undefined;
      if (!(onlyChecked && tabOf(subject.uri))) this.end(subject);
    });
    return panel;
  }

  /** Cancels the fit in the panel in front, or else every fit. */
  cancelTraining(): void {
    for (const experiment of this.meant('training')) experiment.cancel();
  }

  /** Likewise for a search, which keeps the best so far. */
  stopImproving(): void {
    for (const experiment of this.meant('improving')) experiment.stopImproving();
  }

  dispose(): void {
    this.listeners.dispose();
    for (const panel of this.panels) panel.dispose();
    for (const subject of this.subjects()) this.end(subject);
    this.diagnostics.dispose();
  }

  private meant(work: keyof Lab['context']): Iterable<Experiment> {
    const inFront = this.activePanel?.experiment;
    return inFront?.[work] ? [inFront] : this.experiments;
  }

  private subjects(): Subject[] {
    return [...new Set([...this.experiments, ...[...this.panels].map((panel) => panel.subject)])];
  }

  private end(subject: Subject): void {
    subject.dispose();
    if (!(subject instanceof Experiment)) return;
    this.experiments.delete(subject);
    this.diagnostics.clear(subject);
    this.noteTraining();
  }

  private noteTraining(): void {
    for (const work of ['training', 'improving'] as const) {
      const going = [...this.experiments].some((experiment) => experiment[work]);
      if (going !== this.context[work]) void vscode.commands.executeCommand('setContext', `logitLab.${work}`, going);
      this.context[work] = going;
    }
  }

  private async tabClosed(uri: vscode.Uri | undefined): Promise<void> {
    const experiment = uri && this.experimentOf(uri);
    if (!experiment || this.panelOf(uri) || tabOf(uri)) return;
    // A rename closes the old name's tab before it is reported. If the file is still there, the rename has failed.
    const renaming = this.renames.some((file) => afterRename(uri, file)) && !(await statOf(uri));
    if (!renaming && sameUri(experiment.uri, uri)) this.end(experiment);
  }

  private async renamed(file: Rename): Promise<void> {
    const unopened = mayBeTable(file.oldUri) && !this.experimentOf(file.oldUri);
    // A file that the rename replaced is gone, and two experiments must not share one name.
    this.panelOf(file.newUri)?.tab.dispose();
    const replaced = this.experimentOf(file.newUri);
    if (replaced) this.end(replaced);
    const moves = this.subjects().map(async (subject) => {
      const uri = afterRename(subject.uri, file);
      if (uri && subject instanceof Experiment) subject.runs.moveTo(this.runsFolder(uri));
      if (uri) await subject.moveTo(uri);
    });
    await Promise.all([...moves, unopened && moveRuns(this.runsFolder(file.oldUri), this.runsFolder(file.newUri))]);
  }
}
