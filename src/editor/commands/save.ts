import * as vscode from 'vscode';
import writeFileAtomic from 'write-file-atomic';
import { EXPORTS } from '../../core/export/formats';
import { writeModel } from '../../engine/model-file';
import { nameOf, showUnlessLarge } from '../files';
import type { Lab } from '../lab';
import { answer, inform } from '../messages';
import { chooseModel } from './choose';
import { askDestination, stemOf, writeTo } from './destination';

export async function saveModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const chosen = await chooseModel(lab, given);
  const stem = stemOf(chosen.uri) + (chosen.report ? '' : ' copy');
  const uri = await askDestination(lab, chosen, { title: 'Save Model', from: chosen.uri, name: `${stem}.logit.json` });
  await writeTo(uri, (path) => writeModel(path, chosen.model));
  inform(`Saved ${nameOf(uri)}.`);
}

export async function exportModel(lab: Lab, given?: vscode.Uri): Promise<void> {
  const chosen = await chooseModel(lab, given);
  const items = EXPORTS.map((format) => ({ label: format.title, format }));
  const { format } = await answer(vscode.window.showQuickPick(items, { title: 'Export Model' }));
  // A format that cannot express the model refuses before a file name is asked for.
  const text = format.write(chosen.model, chosen.report);
  // Two dialects of SQL must not be offered the same name.
  const first = EXPORTS.find(({ extension }) => extension === format.extension);
  const name = `${stemOf(chosen.uri)}-${format === first ? 'model' : format.id}.${format.extension}`;
  const uri = await askDestination(lab, chosen, { title: 'Export Model', from: chosen.uri, name });
  await writeTo(uri, (path) => writeFileAtomic(path, text));
  await showUnlessLarge(uri, lab.fileColumn);
}
