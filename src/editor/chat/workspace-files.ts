// The files that a chat may have read: the tables and models in the workspace, and no others.
import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../core/results/finding';
import { folderOf, isModelFile, mayBeTable, sameUri } from '../files';

/** One letter before the colon is a drive of Windows. */
const SCHEME = /^[a-z][a-z\d+.-]+:\//i;

/** What a path may mean, with each `.` and `..` resolved. Among several folders, it may start with one's name. */
function readingsOf(path: string): vscode.Uri[] {
  const { Uri } = vscode;
  if (SCHEME.test(path)) return [Uri.joinPath(Uri.parse(path).with({ query: '', fragment: '' }), '.')];
  if (isAbsolute(path)) return [Uri.joinPath(Uri.file(path), '.')];
  const folders = vscode.workspace.workspaceFolders ?? [];
  const named = folders.filter(({ name }) => path.startsWith(`${name}/`));
  return [
    ...folders.map(({ uri }) => Uri.joinPath(uri, path)),
    ...named.map(({ uri, name }) => Uri.joinPath(uri, path.slice(name.length))),
  ];
}

/** On a disk, a link may lead to any folder of the workspace. */
async function leadsIntoWorkspace(uri: vscode.Uri): Promise<boolean> {
  const real = await realpath(uri.fsPath);
  for (const folder of vscode.workspace.workspaceFolders!.filter((it) => it.uri.scheme === 'file')) {
    const way = relative(await realpath(folder.uri.fsPath).catch(() => folder.uri.fsPath), real);
    if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return true;
  }
  return false;
}

/** Another file system does not say where a link leads, so there may be none on the way. */
async function hasNoLink(uri: vscode.Uri, top: vscode.Uri): Promise<boolean> {
  if (uri.path.length <= top.path.length) return true;
  const { type } = await vscode.workspace.fs.stat(uri);
  return !(type & vscode.FileType.SymbolicLink) && !uri.path.includes('\\') && hasNoLink(folderOf(uri), top);
}

/** The address is judged before any disk is asked, since a look at `\\host\share` would go over the network. */
async function isWorkspaceFile(uri: vscode.Uri): Promise<boolean> {
  const top = vscode.workspace.getWorkspaceFolder(uri)?.uri;
  if (!top || sameUri(top, uri)) return false;
  const inside = await (uri.scheme === 'file' ? leadsIntoWorkspace(uri) : hasNoLink(uri, top));
  return inside && Boolean((await vscode.workspace.fs.stat(uri)).type & vscode.FileType.File);
}

/** A file that is absent gets the same words as one that is outside, so that they tell nothing of what is there. */
export async function workspaceFile(path: string): Promise<vscode.Uri> {
  const found: vscode.Uri[] = [];
  for (const uri of readingsOf(path)) if (await isWorkspaceFile(uri).catch(() => false)) found.push(uri);
  const [uri] = found;
  if (!uri) throw new Refusal(`"${path}" is not a file in the workspace. Give a path from the workspace's folder.`);
  if (found.some((other) => !sameUri(other, uri)))
    throw new Refusal(`"${path}" may mean several files of the workspace. Give the whole path.`);
  if (!mayBeTable(uri) && !isModelFile(uri)) throw new Refusal(`"${path}" is neither a table nor a model file.`);
  return uri;
}
