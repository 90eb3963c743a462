// What is done with a saved model's file: Open Model, and Retrain from Model.
import * as vscode from 'vscode';
import { retrainingOptions, unknownOptionsNote } from '../../core/runs/retraining';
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
  const model = await readModel(modelUri);
  const { options, data } = model;
  const uri = await pickTable(`Retrain on which file? The model was trained on ${data.name}`, modelUri, data.name);
  const experiment = await openBesideFile(lab, uri);
  if (nameOf(uri) === data.name) experiment.file.recallEncoding(options.encoding);
  experiment.setOptions(retrainingOptions(model, nameOf(uri), experiment.options));
  const note = unknownOptionsNote(model, nameOf(modelUri));
  if (note) warn(note);
  await experiment.train();
}
