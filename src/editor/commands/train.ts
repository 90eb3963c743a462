// Train Logistic Regression, Check Columns, and the commands that start from a model file.
import * as vscode from 'vscode';
import { featureColumns } from '../../core/design/features';
import { counted } from '../../core/format';
import { applyChange } from '../../core/options/change';
import type { Options } from '../../core/options/options';
import { parseOptions } from '../../core/options/parse';
import type { TableSummary } from '../../core/results/report';
import type { Jobs } from '../../engine/jobs';
import { Session } from '../../engine/session';
import { fileOptionsOf } from '../../engine/source';
import type { Experiment } from '../experiment';
import { nameOf, showFile, showUnlessLarge, statOf, tabOf } from '../files';
import type { Lab } from '../lab';
import { inform, withProgress } from '../messages';
import { ModelFile, readModel } from '../model-file';
import { chooseModelFile, chooseTable, pickTable } from './choose';
import { pickTarget } from './pick-target';
import { withFixes } from './retry';

const LARGEST_REHEARSED = 2 * 2 ** 20;

/** The latest Train command on each file. It dismisses an earlier one's prompt, which must then leave the panel be. */
const latestCommand = new WeakMap<Experiment, symbol>();

async function openBesideFile(lab: Lab, uri: vscode.Uri): Promise<Experiment> {
  if (!tabOf(uri)) await showUnlessLarge(uri, lab.fileColumn);
  const column = tabOf(uri)?.group.viewColumn;
  const experiment = lab.experimentOn(uri);
  lab.show(experiment, column === undefined ? vscode.ViewColumn.Active : column + 1, true);
  return experiment;
}

/** Options that name a column which the file no longer has would be refused, so they give way to the defaults. */
function stillValid(options: Options, table: TableSummary): boolean {
  const { features = [], include, exclude, categorical, numeric, references, derived, weights } = options;
  const present = new Set(table.columns.map((column) => column.name));
  const lists = [features, include, exclude, categorical, numeric, references.map(({ column }) => column)];
  const named = [...lists.flat(), ...derived.flatMap(featureColumns), weights];
  return named.every((name) => name === undefined || present.has(name));
}

/** A session that has trained may be busy, and holds a table that a preview would replace. */
async function previewApart(lab: Lab, input: Jobs['preview']['input']) {
  const session = new Session(lab.distFolder, 1);
  return session.run('preview', input).finally(() => void session.dispose());
}

/**
 * Uses the time that the user takes to choose. The whole file is read, and a small one is fitted to the guessed
 * target, which gets the workers' code compiled. If any of it fails, so does training, which says why.
 */
async function getReady(
  { file, session }: Experiment,
  options: Options,
  guess: string | undefined,
  signal: AbortSignal,
) {
  const input = await file.snapshot(options);
  await session.run('read', input);
  if (guess === undefined || ((await statOf(file.uri))?.size ?? 0) > LARGEST_REHEARSED) return;
  const rehearsal = await file.snapshot({ ...options, target: guess });
  await session.run('train', { ...rehearsal, locate: true }, { signal });
}

async function askTarget(lab: Lab, experiment: Experiment): Promise<Options> {
  const { file, session } = experiment;
  const first = experiment.options.target === undefined;
  return withFixes(file.uri, experiment.options, async (current) => {
    const plain = parseOptions(fileOptionsOf(current));
    const input = await file.snapshot(plain);
    const { table, targets } = await (first ? session.run('preview', input) : previewApart(lab, input));
    const kept = stillValid(current, table) ? current : plain;
    const chosen = new AbortController();
    if (first) getReady(experiment, kept, targets[0], chosen.signal).catch(() => {});
    const column = await pickTarget(file.name, table, targets, kept.target).finally(() => chosen.abort());
    return column === kept.target ? kept : applyChange(kept, { kind: 'target', column });
  });
}

export async function train(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseTable(lab, 'Train on which file?', given);
  // The panel opens first, so that its page loads while the target is chosen.
  const experiment = await openBesideFile(lab, uri);
  const panel = lab.panelOf(uri);
  const command = Symbol();
  latestCommand.set(experiment, command);
  const stillWanted = () => panel !== undefined && lab.panels.has(panel) && latestCommand.get(experiment) === command;
  try {
    experiment.options = await askTarget(lab, experiment);
  } catch (error) {
    if (!stillWanted()) return;
    if (experiment.options.target === undefined) panel?.tab.dispose();
    throw error;
  }
  if (!stillWanted()) return;
  panel?.tab.reveal();
  await experiment.train();
}

export async function checkColumns(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseTable(lab, 'Check which file?', given);
  await showFile(uri, { viewColumn: lab.fileColumn });
  const experiment = lab.experimentOn(uri);
  await withFixes(uri, experiment.options, (options) => {
    experiment.options = options;
    return withProgress(`Checking ${nameOf(uri)}`, (control) => experiment.mark(control));
  });
  const found = experiment.marks?.findings.length;
  if (found === 0) inform(`Nothing is wrong with the columns of ${nameOf(uri)}.`);
  if (!found) return;
  vscode.window.setStatusBarMessage(`Logit Lab: ${counted(found, 'finding')}`, 5000);
  await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
}

export function cancel(lab: Lab): void {
  const inFront = lab.activePanel?.experiment;
  for (const experiment of inFront?.training ? [inFront] : lab.experiments) experiment.cancel();
}

export async function openModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseModelFile(lab, given);
  await readModel(uri);
  lab.show(lab.panelOf(uri)?.subject ?? new ModelFile(uri), vscode.ViewColumn.Active);
}

export async function retrainFromModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const modelUri = await chooseModelFile(lab, given);
  const { options, data } = await readModel(modelUri);
  const uri = await pickTable(`Retrain on which file? The model was trained on ${data.name}`, modelUri, data.name);
  const experiment = await openBesideFile(lab, uri);
  // How the first file was written says nothing about another.
  experiment.options = nameOf(uri) === data.name ? options : { ...options, ...fileOptionsOf(experiment.options) };
  await experiment.train();
}
