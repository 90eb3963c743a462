import * as vscode from 'vscode';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { parseModel } from '../engine/model-file';
import type { Status } from '../protocol';
import { documentOf, nameOf, statOf, watchFile } from './files';
import { explainFailure } from './messages';

/** Unsaved edits count, as they do in a table. */
export async function readModel(uri: vscode.Uri): Promise<Model> {
  const document = documentOf(uri);
  if (!document?.isDirty && !(await statOf(uri))) throw new Refusal(`${nameOf(uri)} was deleted or moved.`);
  const text = document?.isDirty
    ? document.getText()
    : new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  try {
    return parseModel(text);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${nameOf(uri)}: ${error.message}`) : error;
  }
}

/** A saved model on view. It follows its file. */
export class ModelFile implements vscode.Disposable {
  model: Model | null = null;
  status: Status = { kind: 'working', stage: 'Reading', fraction: null };
  private watcher: vscode.Disposable | undefined;
  loading = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<'state'>();
  readonly onDidChange = this.changed.event;

  constructor(public uri: vscode.Uri) {
    void this.moveTo(uri);
  }

  moveTo(uri: vscode.Uri): Promise<void> {
    this.uri = uri;
    this.watcher?.dispose();
    this.watcher = watchFile(uri, () => void this.load());
    return this.load();
  }

  dispose(): void {
    this.watcher?.dispose();
    this.changed.dispose();
  }

  private load(): Promise<void> {
    return (this.loading = this.loading.then(async () => {
      try {
        this.model = await readModel(this.uri);
        this.status = { kind: 'done' };
      } catch (error) {
        this.model = null;
        this.status = { kind: 'failed', message: explainFailure(error), fixes: [] };
      }
      this.changed.fire('state');
    }));
  }
}
