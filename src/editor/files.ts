// Files as the editor sees them. One over 50 MB has a tab but no document, so nothing here requires a document.
import { posix } from 'node:path';
import * as vscode from 'vscode';

export const nameOf = (uri: vscode.Uri) => posix.basename(uri.path);
export const folderOf = (uri: vscode.Uri) => vscode.Uri.joinPath(uri, '..');
export const sameUri = (a: vscode.Uri, b: vscode.Uri) => a.toString() === b.toString();

export const isModelFile = (uri: vscode.Uri) => /\.logit\.json$/i.test(uri.path);

/** Rainbow CSV gives tables of any name its own language ids: `csv (semicolon)`, `dynamic csv` and others. */
export const isTable = (uri: vscode.Uri) =>
  /\.(csv|tsv)$/i.test(uri.path) || /^(csv|tsv|dynamic csv)/.test(documentOf(uri)?.languageId ?? '');

export const documentOf = (uri: vscode.Uri) =>
  vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));

export function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

export const activeFile = () => fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);

export const tabOf = (uri: vscode.Uri) =>
  vscode.window.tabGroups.all.flatMap((group) => group.tabs).find((tab) => fileOf(tab)?.toString() === uri.toString());

/** Shows a file where it is already open, or else in `viewColumn`. */
export async function showFile(uri: vscode.Uri, options: vscode.TextDocumentShowOptions = {}): Promise<void> {
  const viewColumn = tabOf(uri)?.group.viewColumn ?? options.viewColumn;
  await vscode.commands.executeCommand('vscode.open', uri, { preview: false, ...options, viewColumn });
}

/** A remote window asks before it opens a larger file, and any editor is slow on one. */
const LARGEST_OPENED = 10 * 2 ** 20;

export async function showUnlessLarge(uri: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  if (((await statOf(uri))?.size ?? Infinity) < LARGEST_OPENED) await showFile(uri, { viewColumn });
}

/** Undefined if there is no such file. */
export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  if (uri.scheme === 'untitled') return undefined;
  try {
    return await vscode.workspace.fs.stat(uri);
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound') return undefined;
    throw error;
  }
}

/** Calls back when a file is written, made or deleted. Its name is not the pattern: it may hold `[` or `{`. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  if (uri.scheme === 'untitled') return vscode.Disposable.from();
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(uri), '*'));
  const notify = (changed: vscode.Uri) => sameUri(changed, uri) && onChange();
  watcher.onDidChange(notify);
  watcher.onDidCreate(notify);
  watcher.onDidDelete(notify);
  return watcher;
}

/** Where a file is after `oldUri`, which may be the file or a folder above it, became `newUri`. */
export function afterRename(uri: vscode.Uri, { oldUri, newUri }: vscode.FileRenameEvent['files'][number]) {
  const affected = sameUri(uri, oldUri) || uri.toString().startsWith(`${oldUri.toString()}/`);
  return affected ? newUri.with({ path: newUri.path + uri.path.slice(oldUri.path.length) }) : undefined;
}
