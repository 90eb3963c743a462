// What the tests in the extension host share. They use the real `vscode`, and the lab that activation returns.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Experiment } from '../../../src/editor/experiment/experiment';
import type { Lab } from '../../../src/editor/lab';
import { until } from '../../e2e/workbench.mjs';
import { customers } from '../customers';

export { until };

export const tests: { name: string; body: () => Promise<void>; skipped?: boolean }[] = [];
export const test = (name: string, body: () => Promise<void>) => void tests.push({ name, body });

/** Windows lets few users make a link to a file, and nobody rename a folder above one that is watched. */
export const testOnPosix: typeof test = (name, body) =>
  void tests.push({ name, body, skipped: process.platform === 'win32' });

export const extension = vscode.extensions.getExtension<Lab>('logit-lab.logit-lab')!;
export const lab = () => extension.exports;
export const run = (command: string, ...args: unknown[]) => vscode.commands.executeCommand(command, ...args);

let folders = 0;

/** A new file in a folder of its own in the workspace. */
export async function file(name = 'customers.csv', content: string | Uint8Array = customers()) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, String(++folders), name);
  await write(uri, content);
  return uri;
}

export const beside = (uri: vscode.Uri, name: string) => vscode.Uri.joinPath(uri, '..', name);
export const read = async (uri: vscode.Uri) => new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
export const write = (uri: vscode.Uri, content: string | Uint8Array) =>
  vscode.workspace.fs.writeFile(uri, Buffer.from(content));

/** Runs a command, and presses Enter at each prompt until it has ended. */
export async function accepting(command: string, ...args: unknown[]) {
  let ended = false;
  const done = Promise.resolve(run(command, ...args)).finally(() => (ended = true));
  await until(async () => ended || run('workbench.action.acceptSelectedQuickOpenItem').then(() => false), command);
  await done;
}

export async function finished(experiment: Experiment) {
  await until(() => experiment.view.status.kind !== 'working', 'the fit');
  assert.deepEqual(experiment.view.status, { kind: 'done' });
  await until(() => experiment.view.marks, 'the marks');
  await experiment.runs.stored;
  return experiment;
}

export async function trained(uri?: vscode.Uri) {
  uri ??= await file();
  await accepting('logitLab.train', uri);
  return finished(lab().experimentOf(uri)!);
}

export const panelOf = ({ uri }: { uri: vscode.Uri }) => lab().panelOf(uri)!;
export const termsOf = ({ model }: Experiment) => model!.terms.map((term) => term.name);

export async function edit(uri: vscode.Uri, range: vscode.Range, text: string) {
  const change = new vscode.WorkspaceEdit();
  change.replace(uri, range, text);
  assert.ok(await vscode.workspace.applyEdit(change));
  return vscode.workspace.openTextDocument(uri);
}

/** As the Explorer does it. */
export async function rename(from: vscode.Uri, to: vscode.Uri) {
  const change = new vscode.WorkspaceEdit();
  change.renameFile(from, to);
  assert.ok(await vscode.workspace.applyEdit(change));
}

export const lines = (from: number, to: number) => new vscode.Range(from, 0, to, 0);

export const problems = (uri: vscode.Uri, code?: string) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter((problem) => problem.source === 'Logit Lab' && (!code || (problem.code as { value }).value === code));

export async function hoverAt(uri: vscode.Uri, line: number, character: number) {
  const hovers = (await run(
    'vscode.executeHoverProvider',
    uri,
    new vscode.Position(line, character),
  )) as vscode.Hover[];
  return hovers.flatMap((hover) => hover.contents.map((content) => (content as vscode.MarkdownString).value)).join();
}

/** Changes a setting while `body` runs. */
export async function withSetting(name: string, value: unknown, body: () => Promise<void>) {
  const set = (to: unknown) => vscode.workspace.getConfiguration().update(name, to, vscode.ConfigurationTarget.Global);
  await set(value);
  try {
    await body();
  } finally {
    await set(undefined);
  }
}
