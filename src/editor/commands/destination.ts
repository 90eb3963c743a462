// Where a new file goes. The dialog asks before it replaces a file, and the user's data is never replaced at all.
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../core/results/finding';
import { documentOf, folderOf, nameOf, sameUri, statOf } from '../files';
import type { Lab } from '../lab';
import { answer } from '../messages';
import { inert } from '../plain-text';
import type { ChosenModel } from './choose';
import { samplesFolder } from './help';

export const stemOf = (uri: vscode.Uri) => posix.parse(nameOf(uri).replace(/\.logit\.json$/i, '.json')).name;

/** Also through a link, or another letter case where the file system ignores it. */
async function sameFile(a: vscode.Uri, b: vscode.Uri): Promise<boolean> {
  if (sameUri(a, b)) return true;
  if (a.scheme !== 'file' || b.scheme !== 'file') return false;
  const [first, second] = await Promise.all([a, b].map((uri) => stat(uri.fsPath, { bigint: true }).catch(() => null)));
  return Boolean(first?.ino) && first?.ino === second?.ino && first?.dev === second?.dev;
}

export interface Output {
  title: string;
  /** The file that it is made from, and beside which it is offered. */
  from: vscode.Uri;
  name: string;
}

/** In a remote window the save dialog answers with a path on the disk, whichever file system it was opened on. */
async function askVirtualPath({ title, from, name }: Output): Promise<vscode.Uri> {
  const validateInput = (text: string) => (text.trim() ? undefined : 'Enter a file name.');
  const chosen = await answer(vscode.window.showInputBox({ title, value: name, validateInput }));
  const uri = vscode.Uri.joinPath(folderOf(from), chosen.trim());
  const question = `${nameOf(uri)} already exists. Replace it?`;
  if (await statOf(uri)) await answer(vscode.window.showWarningMessage(inert(question), { modal: true }, 'Replace'));
  return uri;
}

function askPath(lab: Lab, output: Output): Promise<vscode.Uri> {
  const { title, from, name } = output;
  const onDisk = from.scheme === 'file';
  if (!onDisk && vscode.workspace.fs.isWritableFileSystem(from.scheme)) return askVirtualPath(output);
  // Nobody would find a file again beside a sample, in the extension's storage.
  const folder =
    onDisk && !sameUri(folderOf(from), samplesFolder(lab))
      ? folderOf(from)
      : (vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri ??
        vscode.Uri.file(homedir()));
  return answer(vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.joinPath(folder, name) }));
}

export async function askDestination(lab: Lab, chosen: ChosenModel, output: Output): Promise<vscode.Uri> {
  const uri = await askPath(lab, output);
  const inputs = [output.from, chosen.uri, ...[...lab.experiments].map((experiment) => experiment.uri)];
  const isInput = (await Promise.all(inputs.map((input) => sameFile(uri, input)))).includes(true);
  if (isInput || (nameOf(uri) === chosen.model.data.name && (await statOf(uri)))) {
    throw new Refusal(`${nameOf(uri)} is one of the model's inputs, so it was not replaced. Choose another name.`);
  }
  if (documentOf(uri)?.isDirty) throw new Refusal(`${nameOf(uri)} has unsaved changes, so it was not replaced.`);
  return uri;
}

/** The engine writes whole files to paths. A virtual file system gets a copy of the finished file. */
export async function writeTo<T>(uri: vscode.Uri, write: (path: string) => Promise<T>): Promise<T> {
  const folder = uri.scheme === 'file' ? undefined : await mkdtemp(join(tmpdir(), 'logit-lab-'));
  try {
    const path = folder ? join(folder, 'output') : uri.fsPath;
    const result = await write(path);
    if (folder) await vscode.workspace.fs.writeFile(uri, await readFile(path));
    return result;
  } catch (error) {
    if (!(error instanceof vscode.FileSystemError || (error instanceof Error && 'syscall' in error))) throw error;
    throw new Refusal(`${nameOf(uri)} could not be written: ${error.message}`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
