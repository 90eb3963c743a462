import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import type * as vscode from 'vscode';

/**
 * A workspace's storage is `ID/EXTENSION`. While one window has it, VS Code gives a second `ID-1/EXTENSION`, where
 * runs would be out of sight ever after. The store is safe to share, so every window uses the first.
 */
function sharedStorage(path: string): string {
  const workspace = dirname(path);
  return join(dirname(workspace), basename(workspace).replace(/(?<=.)-\d+$/, ''), basename(path));
}

/** A window with no folder open has no workspace storage. */
export function runsFolder({ storageUri, globalStorageUri }: vscode.ExtensionContext, file: vscode.Uri): string {
  const storage = storageUri ? sharedStorage(storageUri.fsPath) : globalStorageUri.fsPath;
  return join(storage, 'runs', createHash('sha256').update(file.toString()).digest('hex').slice(0, 24));
}
