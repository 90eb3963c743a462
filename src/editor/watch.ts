// Tells when something other than the editor changes a file.
import * as fs from 'node:fs';
import * as vscode from 'vscode';
import { fileBehind, folderOf, sameUri } from './files';

const POLL_MILLISECONDS = 1000;

/** The file, and each folder above it up to its workspace folder, or up to the root if it has none. */
function pathTo(uri: vscode.Uri): vscode.Uri[] {
  const folder = folderOf(uri);
  const top = vscode.workspace.getWorkspaceFolder(uri)?.uri;
  if (sameUri(folder, uri)) return [];
  return top && sameUri(top, uri) ? [uri] : [uri, ...pathTo(folder)];
}

/**
 * Every kind of event counts for a folder too: one that goes and is back within a moment is only reported as changed.
 * A name is never the pattern: it may hold `[` or `{`.
 */
function watchEntry(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(uri), '*'));
  const notify = (changed: vscode.Uri) => sameUri(changed, uri) && onChange();
  watcher.onDidChange(notify);
  watcher.onDidCreate(notify);
  watcher.onDidDelete(notify);
  return watcher;
}

/** On Linux, VS Code reports nothing from the subfolders of a folder that was moved in, or made together with them. */
function poll({ fsPath }: vscode.Uri, onChange: () => void): vscode.Disposable {
  fs.watchFile(fsPath, { interval: POLL_MILLISECONDS, persistent: false }, onChange);
  return new vscode.Disposable(() => fs.unwatchFile(fsPath, onChange));
}

/**
 * Calls back, at times more than once, when a file may have been written, made or deleted. A folder that is moved or
 * deleted is reported without its files, so the folders above are watched too.
 */
export function watchFile(given: vscode.Uri, onChange: () => void): vscode.Disposable {
  const uri = fileBehind(given);
  const watchers = uri.scheme === 'untitled' ? [] : pathTo(uri).map((entry) => watchEntry(entry, onChange));
  if (uri.scheme === 'file') watchers.push(poll(uri, onChange));
  return vscode.Disposable.from(...watchers);
}
