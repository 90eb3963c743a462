// Files as the editor sees them. One over 50 MB has a tab but no document, so nothing here requires a document.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { startsAsModel } from '../engine/model-file';
import { sheetTitle, splitSheetTitle, WORKBOOK_ENDING } from '../engine/workbook/workbook';

/** The extension's code is bundled into this folder, beside its worker, its kernels and the panel's page. */
export const DIST_FOLDER = __dirname;

/** A file that is installed with the extension. */
export const installed = (...path: string[]) => vscode.Uri.joinPath(vscode.Uri.file(DIST_FOLDER), '..', ...path);

export const nameOf = (uri: vscode.Uri) => posix.basename(uri.path);
export const folderOf = (uri: vscode.Uri) => vscode.Uri.joinPath(fileBehind(uri), '..');
export const sameUri = (a: vscode.Uri, b: vscode.Uri) => a.toString() === b.toString();

export const SHEET_SCHEME = 'logit-lab-sheet';

/** A sheet's address is its workbook's, with the sheet's name after the path, and the workbook's scheme before the query. */
export const sheetUri = (workbook: vscode.Uri, sheet: string) =>
  workbook.with({
    scheme: SHEET_SCHEME,
    path: sheetTitle(workbook.path, sheet),
    query: `${workbook.scheme}:${workbook.query}`,
  });

/** Undefined unless it is a sheet's address. */
export function sheetAt(uri: vscode.Uri): { workbook: vscode.Uri; sheet: string } | undefined {
  const parts = uri.scheme === SHEET_SCHEME ? splitSheetTitle(uri.path) : undefined;
  const [scheme, ...query] = uri.query.split(':');
  return parts && { workbook: uri.with({ scheme, path: parts.workbook, query: query.join(':') }), sheet: parts.sheet };
}

/** A sheet's workbook, or else the file itself. */
export const fileBehind = (uri: vscode.Uri): vscode.Uri => sheetAt(uri)?.workbook ?? uri;

export const MODEL_ENDING = /\.logit\.json$/i;

/** By its name or, if it is open, by its text. */
export function isModelFile(uri: vscode.Uri): boolean {
  if (MODEL_ENDING.test(uri.path)) return true;
  const document = documentOf(uri);
  return (
    document !== undefined && document.lineAt(0).text.trimStart().startsWith('{') && startsAsModel(document.getText())
  );
}

/** Rainbow CSV gives tables of any name its own language ids: `csv (semicolon)`, `dynamic csv` and others. */
export const isTable = (uri: vscode.Uri) =>
  /\.(csv|tsv)$/i.test(uri.path) ||
  WORKBOOK_ENDING.test(fileBehind(uri).path) ||
  /^(csv|tsv|dynamic csv)/.test(documentOf(uri)?.languageId ?? '');

/** Plain text is taken for a table where a command that needs one is run on it. */
export const mayBeTable = (uri: vscode.Uri) =>
  isTable(uri) ||
  (/\.(txt|dat|data)$/i.test(uri.path) && !isModelFile(uri)) ||
  (uri.scheme === 'untitled' && (documentOf(uri)?.lineCount ?? 0) > 1 && !isModelFile(uri));

export const documentOf = (uri: vscode.Uri) =>
  vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));

export function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

export const activeFile = () => fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);

export const tabOf = (uri: vscode.Uri) =>
  vscode.window.tabGroups.all.flatMap((group) => group.tabs).find((tab) => fileOf(tab)?.toString() === uri.toString());

/** Where a file can open without covering a panel in front. */
function freeColumn(): vscode.ViewColumn {
  const { Active, Beside, One } = vscode.ViewColumn;
  const { activeTab, viewColumn } = vscode.window.tabGroups.activeTabGroup;
  if (!(activeTab?.input instanceof vscode.TabInputWebview)) return Active;
  return viewColumn === One ? Beside : One;
}

/** Shows a file where it is already open, or else where it covers no panel. */
export async function showFile(uri: vscode.Uri, selection?: vscode.Range): Promise<void> {
  const viewColumn = tabOf(uri)?.group.viewColumn ?? freeColumn();
  await vscode.commands.executeCommand('vscode.open', uri, { preview: false, selection, viewColumn });
}

/** A remote window asks before it opens a larger file, and any editor is slow on one. */
const LARGEST_OPENED = 10 * 2 ** 20;

export async function showUnlessLarge(uri: vscode.Uri): Promise<void> {
  if (((await statOf(uri))?.size ?? Infinity) < LARGEST_OPENED) await showFile(uri);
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

/** Where a file is after `oldUri`, which may be the file or a folder above it, became `newUri`. */
export function afterRename(uri: vscode.Uri, rename: vscode.FileRenameEvent['files'][number]): vscode.Uri | undefined {
  const part = sheetAt(uri);
  if (part) {
    const workbook = afterRename(part.workbook, rename);
    return workbook && sheetUri(workbook, part.sheet);
  }
  const { oldUri, newUri } = rename;
  const affected = sameUri(uri, oldUri) || uri.toString().startsWith(`${oldUri.toString()}/`);
  return affected ? newUri.with({ path: newUri.path + uri.path.slice(oldUri.path.length) }) : undefined;
}
