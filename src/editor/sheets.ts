// A workbook's sheets as read-only CSV files, which the rest of the editor treats like any other.
import * as vscode from 'vscode';
import { inMemory, type Source } from '../engine/source';
import { isWorkbook, listSheets, readSheet, WORKBOOK_ENDING } from '../engine/workbook/workbook';
import { DIST_FOLDER, nameOf, sheetAt, sheetUri } from './files';
import { answer, withProgress } from './messages';
import { inert } from './plain-text';
import { watchFile } from './watch';

/** The command, the text editor and the first fit each ask for a sheet, and it is unpacked once for them all. */
const KEPT_MILLISECONDS = 60_000;
const NAMES_SHOWN = 12;

let latest: { key: string; bytes: Promise<Uint8Array> } | undefined;

async function sourceOf(uri: vscode.Uri): Promise<Source> {
  const name = nameOf(uri);
  return uri.scheme === 'file'
    ? { name, path: uri.fsPath }
    : inMemory(name, await vscode.workspace.fs.readFile(uri), '');
}

/** The text of a sheet, as its workbook is now. */
export async function sheetBytes(uri: vscode.Uri, signal?: AbortSignal): Promise<Uint8Array> {
  const { workbook, sheet } = sheetAt(uri)!;
  const { mtime, size } = await vscode.workspace.fs.stat(workbook);
  const key = `${mtime} ${size} ${uri.toString()}`;
  if (latest?.key === key) return latest.bytes;
  const bytes = sourceOf(workbook).then((source) => readSheet(DIST_FOLDER, source, sheet, signal));
  const forget = () => {
    if (latest?.bytes === bytes) latest = undefined;
  };
  latest = { key, bytes };
  bytes.then(() => setTimeout(forget, KEPT_MILLISECONDS), forget);
  return bytes;
}

/** Undefined unless the file is a workbook, by its name and by its bytes. */
export async function workbookAt(uri: vscode.Uri): Promise<Source | undefined> {
  const source = WORKBOOK_ENDING.test(uri.path) ? await sourceOf(uri) : undefined;
  return source && isWorkbook(source) ? source : undefined;
}

/** A workbook gives one of its sheets, with `first` offered before the others. Any other file is its own table. */
export async function chooseSheet(uri: vscode.Uri, first?: string): Promise<vscode.Uri> {
  const source = await workbookAt(uri);
  if (!source) return uri;
  const reading = `Reading ${source.name}`;
  const sheets = await withProgress(reading, ({ signal }) => listSheets(DIST_FOLDER, source, signal));
  const items = sheets
    .toSorted((a, b) => Number(b.name === first) - Number(a.name === first))
    .map(({ name, firstRows }) => {
      const header = firstRows.map((cells) => cells.filter(Boolean)).find((cells) => cells.length > 1) ?? [];
      return { name, label: inert(name), description: inert(header.slice(0, NAMES_SHOWN).join(', ')) };
    });
  const title = inert(`Which sheet of ${source.name}?`);
  const { name } = items.length === 1 ? items[0] : await answer(vscode.window.showQuickPick(items, { title }));
  const chosen = sheetUri(uri, name);
  // A sheet that cannot be read is refused now, before anything opens for it.
  await withProgress(reading, ({ signal }) => sheetBytes(chosen, signal));
  return chosen;
}

function refuseChange(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

export function sheetFileSystem(): vscode.FileSystemProvider {
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  function workbookOf(uri: vscode.Uri): vscode.Uri {
    const workbook = sheetAt(uri)?.workbook;
    if (!workbook) throw vscode.FileSystemError.FileNotFound(uri);
    return workbook;
  }
  return {
    onDidChangeFile: changed.event,
    watch: (uri) => watchFile(uri, () => changed.fire([{ type: vscode.FileChangeType.Changed, uri }])),
    stat: (uri) => vscode.workspace.fs.stat(workbookOf(uri)),
    readFile: (uri) => sheetBytes(uri),
    readDirectory: () => [],
    createDirectory: refuseChange,
    writeFile: refuseChange,
    delete: refuseChange,
    rename: refuseChange,
  };
}
