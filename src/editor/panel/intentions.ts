// What each message from a panel does. The page shows the user's data, so nothing that it sends is trusted.
import * as vscode from 'vscode';
import type { Change } from '../../core/options/options';
import { panelMessageSchema, type PanelMessage } from '../../protocol';
import { rangeOf } from '../diagnostics';
import type { Experiment } from '../experiment/experiment';
import { installed, showFile } from '../files';
import { answer, log, warn } from '../messages';
import type { Panel } from './panel';

type Message<Kind> = Extract<PanelMessage, { kind: Kind }>;

const execute = (command: string, ...args: unknown[]) => vscode.commands.executeCommand(`logitLab.${command}`, ...args);

/** Most of the panel's buttons are the palette's commands, given the panel's file. */
function runCommand({ experiment, subject: { uri } }: Panel, command: Message<'command'>['command']): unknown {
  switch (command) {
    case 'retrain':
      return experiment ? experiment.train() : execute('retrainFromModel', uri);
    case 'stopImproving':
      return experiment?.stopImproving();
    case 'cancel':
      return experiment?.cancel();
    case 'predictFile':
      return execute(command, undefined, uri);
    case 'explainFormulas':
      return vscode.commands.executeCommand('markdown.showPreview', installed('docs', 'formulas.md'));
    case 'chooseEncoding':
      return execute('applyFix', uri, { action: command });
    default:
      return execute(command, uri);
  }
}

async function actOnRun(experiment: Experiment, { id, action }: Message<'run'>): Promise<void> {
  const { runs } = experiment;
  if (action === 'restore') return experiment.restore(id);
  if (action === 'pin' || action === 'unpin') return runs.edit(id, { pinned: action === 'pin' });
  if (action === 'undelete') return runs.undelete(id);
  if (action === 'delete') return runs.delete(id);
  const run = runs.rows.find((row) => row.id === id);
  const validateInput = (text: string) => (text.trim() ? undefined : 'Give the run a name.');
  const name = await answer(vscode.window.showInputBox({ title: 'Rename Run', value: run?.name, validateInput }));
  return runs.edit(id, { name: name.trim() });
}

function reveal({ uri, view }: Experiment, selection: vscode.Range | undefined): Promise<void> {
  if (view.stale === 'edited') warn('The file has changed since this model was trained, so its lines may have moved.');
  return showFile(uri, selection);
}

async function onExperiment(experiment: Experiment, message: PanelMessage): Promise<void> {
  const findings = experiment.result?.report.findings ?? [];
  switch (message.kind) {
    case 'change':
      return experiment.change(message.change as Change);
    case 'take':
      return experiment.take(message.which);
    case 'threshold':
      return experiment.setThreshold(message.threshold);
    case 'analyse':
      return experiment.analyse(message.request);
    case 'revealLine':
      return reveal(experiment, new vscode.Range(message.line, 0, message.line, 0));
    case 'revealFinding': {
      const place = findings.at(message.finding)?.places.at(0);
      return reveal(experiment, place && rangeOf(place));
    }
    case 'explainFinding':
      return void execute('openManual', findings.at(message.finding)?.code);
    case 'run':
      return actOnRun(experiment, message);
    case 'compare':
      return experiment.runs.compare(message.ids);
  }
}

export async function receive(panel: Panel, input: unknown): Promise<unknown> {
  const { data: message, error } = panelMessageSchema.safeParse(input);
  if (!message) {
    log.error('A malformed message from the panel was ignored.', error.issues);
    return warn('The panel sent a message that Logit Lab does not understand. Nothing was changed.');
  }
  switch (message.kind) {
    case 'ready':
      return panel.ready();
    case 'terms':
      return panel.showTerms(message.query);
    case 'chart':
      return panel.showChart(message.request);
    case 'whatIf':
      return panel.whatIf(message.values);
    case 'formula':
      return panel.experiment && panel.formulas.ask(panel.experiment, message.draft, message.key);
    case 'picture':
      return execute('savePicture', panel.subject.uri, message.picture);
    case 'command':
      return runCommand(panel, message.command);
    default:
      return panel.experiment && onExperiment(panel.experiment, message);
  }
}
