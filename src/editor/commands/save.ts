// Save Model and Export Model.
import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { formatModel } from '../../engine/model-file';
import { MODEL_ENDING, nameOf, showUnlessLarge } from '../files';
import type { Lab } from '../lab';
import { answer, inform } from '../messages';
import type { ChosenModel } from './choose';
import { stemOf, writeTo, type AskDestination } from './destination';
import { exportReport, REPORT_ITEMS } from './report';

/** The menus and the list of models know a model file by its ending. */
const withModelEnding = (name: string) =>
  MODEL_ENDING.test(name) ? name : `${name.replace(/\.(json|logit)$/i, '')}.logit.json`;

export async function saveModel(chosen: ChosenModel, askDestination: AskDestination): Promise<void> {
  const name = `${stemOf(chosen.uri)}${chosen.report ? '' : ' copy'}.logit.json`;
  const uri = await askDestination(chosen, {
    title: 'Save Model',
    from: chosen.uri,
    name,
    completeName: withModelEnding,
  });
  await writeTo(uri, (path) => writeFile(path, formatModel(chosen.model)));
  inform(`Saved ${nameOf(uri)}, from ${nameOf(chosen.uri)}.`);
}

/** The panel has one button for all that can be written, so the reports are offered here too. */
export async function exportModel(lab: Lab, chosen: ChosenModel, askDestination: AskDestination): Promise<void> {
  const { EXPORTS } = await import('../../core/export/formats');
  const items = [...EXPORTS.map((format) => ({ label: format.title, format })), ...REPORT_ITEMS];
  const picked = await answer(
    vscode.window.showQuickPick(items, { title: 'Export Model', placeHolder: `Write ${chosen.name} as` }),
  );
  if ('report' in picked) return exportReport(lab, chosen, askDestination, picked.report);
  const { format } = picked;
  // A format that cannot express the model refuses before a file name is asked for.
  const text = format.write(chosen.model, chosen.report);
  // Two dialects of SQL must not be offered the same name.
  const first = EXPORTS.find(({ extension }) => extension === format.extension);
  const name = `${stemOf(chosen.uri)}-${format === first ? 'model' : format.id}.${format.extension}`;
  const uri = await askDestination(chosen, { title: 'Export Model', from: chosen.uri, name });
  await writeTo(uri, (path) => writeFile(path, text));
  await showUnlessLarge(uri);
}
