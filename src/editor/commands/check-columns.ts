// Check Columns: marks the findings that need no fit, and shows them in Problems.
import * as vscode from 'vscode';
import { counted } from '../../core/format';
import { nameOf, showFile } from '../files';
import type { Lab } from '../lab';
import { inform, withProgress } from '../messages';
import { chooseTable } from './choose';
import { withFixes } from './retry';

const STATUS_MILLISECONDS = 5000;

export async function checkColumns(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseTable(lab, 'Check which file?', given);
  await showFile(uri);
  const experiment = lab.experimentOn(uri);
  await withFixes(experiment.file, experiment.options, (options) => {
    experiment.setOptions(options);
    return withProgress(`Checking ${nameOf(uri)}`, (control) => experiment.mark(control));
  });
  const found = experiment.view.marks?.findings.length;
  if (found === 0) inform(`Nothing is wrong with the columns of ${nameOf(uri)}.`);
  if (!found) return;
  vscode.window.setStatusBarMessage(`Logit Lab: ${counted(found, 'finding')}`, STATUS_MILLISECONDS);
  await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
}
