// Where a new file goes. The dialog asks before it replaces a file, and the user's data is never replaced at all.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import { isSameFile } from '../../engine/files';
import { requireTextEnding } from '../../engine/workbook/workbook';
import { replaceFile, withTemporaryFile } from '../../engine/write-file';
import { documentOf, fileBehind, folderOf, MODEL_ENDING, nameOf, sameUri, sheetAt, statOf } from '../files';
import { answer } from '../messages';
import { inert } from '../plain-text';

export function stemOf(uri: vscode.Uri): string {
  const part = sheetAt(uri);
  return part ? `${stemOf(part.workbook)}-${part.sheet}` : posix.parse(nameOf(uri).replace(MODEL_ENDING, '.json')).name;
}

const leadToOneFile = (a: vscode.Uri, b: vscode.Uri) =>
  sameUri(a, b) || (a.scheme === 'file' && b.scheme === 'file' && isSameFile(a.fsPath, b.fsPath));

export interface Output {
  title: string;
  /** The file that it is made from, and beside which it is offered. */
  from: vscode.Uri;
  name: string;
  /** Mends the name that the user gave. */
  completeName?: (name: string) => string;
}

export type AskDestination = (chosen: { uri: vscode.Uri; model?: Model | null }, output: Output) => Promise<vscode.Uri>;

/** In a remote window the save dialog answers with a path on the disk, whichever file system it was opened on. */
async function askVirtualPath({ title, from, name }: Output): Promise<vscode.Uri> {
  const validateInput = (text: string) => (text.trim() ? undefined : 'Enter a file name.');
  const chosen = await answer(vscode.window.showInputBox({ title, value: name, validateInput }));
  return vscode.Uri.joinPath(folderOf(from), chosen.trim());
}

function askPath({ title, from, name }: Output, samples: vscode.Uri): Promise<vscode.Uri> {
  // Nobody would find a file again beside a sample, in the extension's storage.
  const folder =
    from.scheme === 'file' && !sameUri(folderOf(from), samples)
      ? folderOf(from)
      : (vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri ??
        vscode.Uri.file(homedir()));
  return answer(vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.joinPath(folder, name) }));
}

/** `samples` is the folder of the samples' copies, and `tablesInUse` gives the CSVs that have been trained on or checked. */
export function destinationPrompt(samples: vscode.Uri, tablesInUse: () => vscode.Uri[]): AskDestination {
  return async (chosen, wanted) => {
    const output = { ...wanted, from: fileBehind(wanted.from) };
    const { from, completeName } = output;
    const virtual = from.scheme !== 'file' && vscode.workspace.fs.isWritableFileSystem(from.scheme);
    const given = await (virtual ? askVirtualPath(output) : askPath(output, samples));
    const uri = completeName ? vscode.Uri.joinPath(folderOf(given), completeName(nameOf(given))) : given;
    const [name, exists] = [nameOf(uri), await statOf(uri)];
    const isInput = [from, chosen.uri, ...tablesInUse()].some((input) => leadToOneFile(uri, fileBehind(input)));
    if (isInput || (exists && name === chosen.model?.data.name)) {
      throw new Refusal(`${name} is one of the model's inputs, so it was not replaced. Choose another name.`);
    }
    requireTextEnding(name);
    if (documentOf(uri)?.isDirty) throw new Refusal(`${name} has unsaved changes, so it was not replaced.`);
    // The dialog has asked only about the name that was typed into it.
    if (exists && (virtual || name !== nameOf(given))) {
      const question = inert(`${name} already exists. Replace it?`);
      await answer(vscode.window.showWarningMessage(question, { modal: true }, 'Replace'));
    }
    return uri;
  };
}

/** `fill` writes into an empty file on the disk, which takes the destination's place once it is whole. */
export function writeTo<T>(uri: vscode.Uri, fill: (path: string) => Promise<T>): Promise<T> {
  if (uri.scheme === 'file') return replaceFile(uri.fsPath, fill);
  return withTemporaryFile(async (path) => {
    const result = await fill(path);
    await vscode.workspace.fs.writeFile(uri, await readFile(path)).then(undefined, (error: Error) => {
      throw new Refusal(`Cannot write ${nameOf(uri)}: ${error.message}`);
    });
    return result;
  });
}
