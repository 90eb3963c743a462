// What each message from a panel does. The page shows the user's data, so nothing that it sends is trusted.
import * as vscode from 'vscode';
import type { Change } from '../../core/options/change';
import { panelMessageSchema, type PanelMessage } from '../../protocol';
import { runAction } from '../commands/fix';
import { openManual } from '../commands/help';
import { exportModel, saveModel } from '../commands/save';
import { predictFile, testFile } from '../commands/score';
import { retrainFromModel } from '../commands/train';
import { rangeOf } from '../diagnostics';
import type { Experiment } from '../experiment';
import { showFile } from '../files';
import type { Lab } from '../lab';
import { answer, log, warn } from '../messages';
import type { Panel } from './panel';

type Message<Kind> = Extract<PanelMessage, { kind: Kind }>;

async function runCommand(lab: Lab, panel: Panel, command: Message<'command'>['command']): Promise<unknown> {
  const { experiment, subject } = panel;
  switch (command) {
    case 'retrain':
      return experiment ? experiment.train() : retrainFromModel(lab, subject.uri);
    case 'cancel':
      return experiment?.cancel();
    case 'save':
      return saveModel(lab, subject.uri);
    case 'export':
      return exportModel(lab, subject.uri);
    case 'predictFile':
      return predictFile(lab, { model: subject.uri });
    case 'testFile':
      return testFile(lab, subject.uri);
    default:
      return experiment && runAction(lab, experiment, command);
  }
}

async function actOnRun(experiment: Experiment, { id, action }: Message<'run'>): Promise<void> {
  const { runs } = experiment;
  if (action === 'restore') return experiment.restore(id);
  if (action === 'pin' || action === 'unpin') return runs.edit(id, { pinned: action === 'pin' });
  if (action === 'undelete') return runs.undelete(id);
  const run = runs.rows.find((row) => row.id === id);
  if (action === 'delete') {
    if (run?.pinned)
      await answer(vscode.window.showWarningMessage('Delete this pinned run?', { modal: true }, 'Delete'));
    return runs.delete(id);
  }
  const validateInput = (text: string) => (text.trim() ? undefined : 'Give the run a name.');
  const name = await answer(vscode.window.showInputBox({ title: 'Rename Run', value: run?.name, validateInput }));
  return runs.edit(id, { name: name.trim() });
}

function reveal(lab: Lab, { uri, stale }: Experiment, selection: vscode.Range | undefined): Promise<void> {
  if (stale === 'edited') warn('The file has changed since this model was trained, so its lines may have moved.');
  return showFile(uri, { selection, viewColumn: lab.fileColumn });
}

async function onExperiment(lab: Lab, experiment: Experiment, message: PanelMessage): Promise<void> {
  const findings = experiment.result?.report.findings ?? [];
  switch (message.kind) {
    case 'change':
      return experiment.change(message.change as Change);
    case 'threshold':
      return experiment.setThreshold(message.threshold);
    case 'analyse':
      return experiment.analyse(message.request);
    case 'revealLine':
      return reveal(lab, experiment, new vscode.Range(message.line, 0, message.line, 0));
    case 'revealFinding': {
      const place = findings.at(message.finding)?.places.at(0);
      return reveal(lab, experiment, place && rangeOf(place));
    }
    case 'explainFinding':
      return openManual(lab, findings.at(message.finding)?.code);
    case 'run':
      return actOnRun(experiment, message);
    case 'compare':
      return experiment.runs.compare(message.ids);
  }
}

export async function receive(lab: Lab, panel: Panel, input: unknown): Promise<unknown> {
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
    case 'whatIf':
      return panel.whatIf(message.values);
    case 'command':
      return runCommand(lab, panel, message.command);
    default:
      return panel.experiment && onExperiment(lab, panel.experiment, message);
  }
}
