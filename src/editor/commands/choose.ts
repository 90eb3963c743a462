// Which table and which model a command means: the one it was given, the one in front, or the one the user picks.
import * as vscode from 'vscode';
import { Refusal } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import type { Report } from '../../core/results/report';
import { splitSheetTitle } from '../../engine/workbook/workbook';
import { activeFile, fileBehind, fileOf, folderOf, isModelFile, isTable, mayBeTable, nameOf, sameUri } from '../files';
import type { Lab } from '../lab';
import { answer, withProgress } from '../messages';
import { readModel } from '../model-file';
import { inert } from '../plain-text';
import { chooseSheet } from '../sheets';

const FILES_LISTED = 500;

/** Most .txt files are no tables, so only those that are open are listed. */
const TABLES = {
  pattern: '**/*.{csv,tsv,xlsx,xlsm,dat,data,CSV,TSV,XLSX,XLSM,DAT,DATA}',
  filters: { Tables: ['csv', 'tsv', 'xlsx', 'xlsm', 'txt', 'dat', 'data'], 'All files': ['*'] },
};
const MODELS = { pattern: '**/*.logit.json', filters: { Models: ['json'] } };

type Item = vscode.QuickPickItem & { uri?: vscode.Uri };

async function findFiles(kind: typeof TABLES | typeof MODELS): Promise<Item[]> {
  const uris = await vscode.workspace.findFiles(kind.pattern, '**/node_modules/**', FILES_LISTED);
  const paths = uris.map((uri) => ({ uri, path: vscode.workspace.asRelativePath(uri) }));
  return paths
    .sort((a, b) => a.path.localeCompare(b.path))
    .map(({ uri, path }) => ({
      uri,
      label: inert(nameOf(uri)),
      description: inert(path.slice(0, -nameOf(uri).length)),
    }));
}

async function pickFile(title: string, items: Item[], filters: Record<string, string[]>, near?: vscode.Uri) {
  const browse: Item = { label: '$(folder-opened) Browse…', alwaysShow: true };
  const { uri } = await answer(vscode.window.showQuickPick([...items, browse], { title, matchOnDescription: true }));
  const defaultUri = near?.scheme === 'untitled' ? undefined : near && folderOf(near);
  return uri ?? (await answer(vscode.window.showOpenDialog({ title, filters, defaultUri })))[0];
}

/** `first` is the name of a file to offer before the others. The file that a model comes from, `near`, is offered last. */
export async function pickTable(title: string, near?: vscode.Uri, first?: string): Promise<vscode.Uri> {
  const wanted = splitSheetTitle(first ?? '');
  const isFirst = (uri: vscode.Uri) => [first, wanted?.workbook].includes(nameOf(uri));
  const rank = ({ uri }: Item) => (uri && isFirst(uri) ? 0 : String(uri) === String(near) ? 2 : 1);
  // An open table may be untitled, or lie outside the workspace, as a sample does.
  const found = await findFiles(TABLES);
  const listed = new Set(found.map(({ uri }) => String(uri)));
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs.flatMap((tab) => fileOf(tab) ?? []));
  const unlisted = new Map(
    tabs.filter((uri) => mayBeTable(uri) && !listed.has(String(uri))).map((uri) => [String(uri), uri]),
  );
  const open = [...unlisted.values()].map((uri) => ({
    uri,
    label: inert(nameOf(uri)),
    description:
      uri.scheme === 'untitled' || vscode.workspace.getWorkspaceFolder(fileBehind(uri))
        ? 'open'
        : 'outside the workspace',
  }));
  const items = [...open, ...found].sort((a, b) => rank(a) - rank(b));
  return chooseSheet(await pickFile(title, items, TABLES.filters, near), wanted?.sheet);
}

export async function chooseTable(lab: Lab, title: string, given?: vscode.Uri): Promise<vscode.Uri> {
  const active = activeFile();
  const inFront =
    active && (mayBeTable(active) || lab.experimentOf(active)) ? active : lab.activePanel?.experiment?.uri;
  const uri = given ?? inFront;
  return uri ? chooseSheet(uri) : pickTable(title);
}

/** A model file in front, whatever its name: in its panel, or as text. */
function modelFileInFront({ activePanel }: Lab): vscode.Uri | undefined {
  if (activePanel) return activePanel.experiment ? undefined : activePanel.subject.uri;
  const active = activeFile();
  return active && isModelFile(active) ? active : undefined;
}

export async function chooseModelFile(lab: Lab, given?: vscode.Uri): Promise<vscode.Uri> {
  return given ?? modelFileInFront(lab) ?? pickFile('Which model?', await findFiles(MODELS), MODELS.filters);
}

/** A model, and the CSV or model file that it comes from. */
export interface ChosenModel {
  uri: vscode.Uri;
  /** What a result calls it, within a sentence. */
  name: string;
  model: Model;
  report?: Report;
}

async function pickModel(lab: Lab): Promise<vscode.Uri> {
  const live = [...lab.experiments].filter((experiment) => experiment.model || experiment.training);
  const active = lab.activePanel?.subject.uri ?? activeFile();
  const inFront = modelFileInFront(lab) ?? live.find(({ uri }) => active && sameUri(uri, active))?.uri;
  if (inFront) return inFront;
  const items: Item[] = [
    ...live.map(({ uri }) => ({ uri, label: inert(nameOf(uri)), description: 'the model in its panel' })),
    ...(await findFiles(MODELS)),
  ];
  if (!items.length)
    throw new Refusal('There is no model yet. Right-click a CSV and choose Train Logistic Regression.');
  return items.length === 1 && live.length ? live[0].uri : pickFile('Which model?', items, MODELS.filters);
}

/** Waits for a fit that is under way, so that the model is never the one about to be replaced. */
export async function chooseModel(lab: Lab, given?: vscode.Uri): Promise<ChosenModel> {
  const uri = given ?? (await pickModel(lab));
  const experiment = lab.experimentOf(uri);
  if (!experiment && !isTable(uri)) return { uri, name: nameOf(uri), model: await readModel(uri) };
  await withProgress('Waiting for the fit to end', async ({ signal }) => {
    const cancelled = new Promise((resolve) => signal?.addEventListener('abort', resolve));
    while (experiment?.training && !signal?.aborted) await Promise.race([experiment.fitting, cancelled]);
    signal?.throwIfAborted();
  });
  if (!experiment?.result) throw new Refusal(`${nameOf(uri)} has no model yet. Train one first.`);
  const { stale } = experiment.view;
  if (stale) {
    const since = stale === 'options' ? 'its setup' : 'the file';
    const items = [{ label: 'Use it as it is', description: `${since} changed after it was trained` }];
    await answer(vscode.window.showQuickPick(items, { title: `The model of ${nameOf(uri)} is out of date` }));
  }
  return { uri, name: `the model of ${nameOf(uri)}`, ...experiment.result };
}
