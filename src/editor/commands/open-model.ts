// What is done with a saved model's file: Open Model, and Retrain from Model.
import * as vscode from 'vscode';
import { list } from '../../core/format';
import { fileOptionsOf } from '../../core/options/in-effect';
import { nameOf } from '../files';
import type { Lab } from '../lab';
import { warn } from '../messages';
import { ModelFile, readModel } from '../model-file';
import { chooseModelFile, pickTable } from './choose';
import { openBesideFile } from './train';

export async function openModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseModelFile(lab, given);
  await readModel(uri);
  lab.show(lab.panelOf(uri)?.subject ?? new ModelFile(uri), vscode.ViewColumn.Active);
}

export async function retrainFromModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const modelUri = await chooseModelFile(lab, given);
  const { options, data, unknownOptions = [] } = await readModel(modelUri);
  const uri = await pickTable(`Retrain on which file? The model was trained on ${data.name}`, modelUri, data.name);
  const experiment = await openBesideFile(lab, uri);
  // How the first file was written says nothing about another.
  const sameName = nameOf(uri) === data.name;
  if (sameName) experiment.file.recallEncoding(options.encoding);
  experiment.setOptions(sameName ? options : { ...options, ...fileOptionsOf(experiment.options) });
  if (unknownOptions.length) {
    const names = unknownOptions.map(([name]) => name);
    warn(`${nameOf(modelUri)} is from a newer Logit Lab. This one retrains it without ${list(names, 5)}.`);
  }
  await experiment.train();
}
