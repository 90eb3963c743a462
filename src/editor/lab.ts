import * as vscode from 'vscode';
import { Diagnostics } from './diagnostics';
import { Experiment } from './experiment';
import { afterRename, fileOf, isTable, sameUri, tabOf } from './files';
import { showFailure } from './messages';
import { receive } from './panel/intentions';
import { Panel, titleOf, VIEW_TYPE, type Subject } from './panel/panel';
import { runsFolder } from './runs/folder';
import { RunHistory } from './runs/history';
import { moveRuns } from './runs/store';

/** Owns the experiments and the panels. An experiment ends with its panel or, if it has none, with its file's tab. */
export class Lab implements vscode.Disposable {
  readonly experiments = new Set<Experiment>();
  readonly panels = new Set<Panel>();
  readonly diagnostics = new Diagnostics();
  readonly distFolder: string;
  private readonly listeners: vscode.Disposable;
  private training = false;

  constructor(readonly context: vscode.ExtensionContext) {
    this.distFolder = context.asAbsolutePath('dist');
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidRenameFiles(({ files }) => files.forEach((file) => this.renamed(file).catch(showFailure))),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => this.tabsClosed(closed)),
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

  /** Where a file can open without covering the panel in front. */
  get fileColumn(): vscode.ViewColumn {
    const { Active, Beside, One } = vscode.ViewColumn;
    if (!this.activePanel) return Active;
    return this.activePanel.tab.viewColumn === One ? Beside : One;
  }

  /** The file's experiment, begun if there is none. */
  experimentOn(uri: vscode.Uri): Experiment {
    const known = this.experimentOf(uri);
    if (known) return known;
    const experiment = new Experiment(uri, this.distFolder, new RunHistory(runsFolder(this.context, uri)));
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
    return this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, titleOf(subject), place, options), subject);
  }

  adopt(tab: vscode.WebviewPanel, subject: Subject): Panel {
    const panel = new Panel(tab, subject, this.context.extensionUri);
    this.panels.add(panel);
    tab.webview.onDidReceiveMessage((message) => receive(this, panel, message).catch(showFailure));
    tab.onDidDispose(() => {
      this.panels.delete(panel);
      panel.dispose();
      // A panel closed before a target was chosen leaves the marks of Check Columns as they were.
      const { experiment } = panel;
      if (!(experiment?.marks && experiment.options.target === undefined && tabOf(subject.uri))) this.end(subject);
    });
    return panel;
  }

  dispose(): void {
    this.listeners.dispose();
    for (const panel of this.panels) panel.dispose();
    for (const subject of this.subjects()) this.end(subject);
    this.diagnostics.dispose();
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
    const training = [...this.experiments].some((experiment) => experiment.training);
    if (training !== this.training) void vscode.commands.executeCommand('setContext', 'logitLab.training', training);
    this.training = training;
  }

  private tabsClosed(closed: readonly vscode.Tab[]): void {
    for (const uri of closed.map(fileOf)) {
      const experiment = uri && this.experimentOf(uri);
      if (experiment && !this.panelOf(experiment.uri) && !tabOf(experiment.uri)) this.end(experiment);
    }
  }

  private async renamed(file: vscode.FileRenameEvent['files'][number]): Promise<void> {
    const folder = (uri: vscode.Uri) => runsFolder(this.context, uri);
    const unopened = isTable(file.oldUri) && !this.experimentOf(file.oldUri);
    // A file that the rename replaced is gone, and two experiments must not share one name.
    this.panelOf(file.newUri)?.tab.dispose();
    const replaced = this.experimentOf(file.newUri);
    if (replaced) this.end(replaced);
    const moves = this.subjects().map(async (subject) => {
      const uri = afterRename(subject.uri, file);
      if (uri && subject instanceof Experiment) subject.runs.moveTo(folder(uri));
      if (uri) await subject.moveTo(uri);
    });
    await Promise.all([...moves, unopened && moveRuns(folder(file.oldUri), folder(file.newUri))]);
  }
}
