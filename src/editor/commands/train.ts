// Train Logistic Regression, which opens the panel, asks for the target and fits, and Improve Model.
import * as vscode from 'vscode';
import { applyChange } from '../../core/options/change';
import { fileOptionsOf } from '../../core/options/in-effect';
import type { Change, Options } from '../../core/options/options';
import { parseOptions } from '../../core/options/parse';
import type { Jobs } from '../../engine/jobs';
import { Session } from '../../engine/session';
import type { Experiment } from '../experiment/experiment';
import { DIST_FOLDER, showUnlessLarge, statOf, tabOf } from '../files';
import type { Lab } from '../lab';
import { chooseTable } from './choose';
import { pickTarget } from './pick-target';
import { withFixes } from './retry';

const LARGEST_REHEARSED = 2 * 2 ** 20;

/** The latest Train command on each file. It dismisses an earlier one's prompt, which must then leave the panel be. */
const latestCommand = new WeakMap<Experiment, symbol>();

export async function openBesideFile(lab: Lab, uri: vscode.Uri): Promise<Experiment> {
  if (!tabOf(uri)) await showUnlessLarge(uri);
  const column = tabOf(uri)?.group.viewColumn;
  const experiment = lab.experimentOn(uri);
  lab.show(experiment, column === undefined ? vscode.ViewColumn.Active : column + 1, true);
  return experiment;
}

const withTargetColumn = (options: Options, column: string) =>
  column === options.target ? options : applyChange(options, { kind: 'target', column });

/** A session that has trained may be busy, and holds a table that a preview would replace. */
async function previewApart(input: Jobs['preview']['input']) {
  const session = new Session(DIST_FOLDER, 1);
  return session.run('preview', input).finally(() => void session.dispose());
}

/**
 * Uses the time that the user takes to choose. The whole file is read, and a small one is fitted to the guessed
 * target. If the guess is right that is the result, and if not it has got the workers' code compiled. If any of it fails, so does training, which says why.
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
  const rehearsal = await file.snapshot(withTargetColumn(options, guess));
  await session.run('train', { ...rehearsal, locate: true, rehearsal: true }, { signal });
}

async function askTarget(experiment: Experiment, change: Change | undefined): Promise<Options> {
  const { file, session } = experiment;
  const first = experiment.options.target === undefined;
  return withFixes(file, change ? applyChange(experiment.options, change) : experiment.options, async (options) => {
    const input = await file.snapshot(parseOptions(fileOptionsOf(options)));
    const { table, targets } = await (first ? session.run('preview', input) : previewApart(input));
    const chosen = new AbortController();
    if (first) getReady(experiment, options, targets[0], chosen.signal).catch(() => {});
    const column = await pickTarget(file.name, table, targets, options.target).finally(() => chosen.abort());
    return withTargetColumn(options, column);
  });
}

/** Gives nothing if the panel was closed meanwhile, or a later command has taken it. */
async function withTarget(lab: Lab, uri: vscode.Uri, change?: Change): Promise<Experiment | undefined> {
  // The panel opens first, so that its page loads while the target is chosen.
  const experiment = await openBesideFile(lab, uri);
  const panel = lab.panelOf(uri);
  const command = Symbol();
  latestCommand.set(experiment, command);
  const stillWanted = () => panel !== undefined && lab.panels.has(panel) && latestCommand.get(experiment) === command;
  let options: Options;
  try {
    options = await askTarget(experiment, change);
  } catch (error) {
    if (!stillWanted()) return undefined;
    if (experiment.options.target === undefined) panel?.tab.dispose();
    throw error;
  }
  if (!stillWanted()) return undefined;
  panel?.tab.reveal();
  experiment.setOptions(options);
  return experiment;
}

/** `change` is made only if a target is chosen. */
export async function train(lab: Lab, given?: vscode.Uri, change?: Change): Promise<void> {
  const experiment = await withTarget(lab, await chooseTable(lab, 'Train on which file?', given), change);
  await experiment?.train();
}

/** Asks for the target only if the file has none yet. */
export async function improve(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseTable(lab, 'Improve the model of which file?', given);
  const known = lab.experimentOf(uri);
  const experiment = known?.options.target === undefined ? await withTarget(lab, uri) : known;
  lab.panelOf(uri)?.tab.reveal(undefined, true);
  await experiment?.improve();
}
