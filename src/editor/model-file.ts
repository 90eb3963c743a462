import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { parseModel } from '../engine/model-file';
import type { Banner, PanelState, Status } from '../protocol';
import { documentOf, nameOf, statOf } from './files';
import { explainFailure } from './messages';
import { watchFile } from './watch';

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
  /** Settles when the file has been read as it last was. */
  loading = Promise.resolve();
  private loaded: { model?: Model; failure?: string } = {};
  private watcher: vscode.Disposable | undefined;
  private readonly inTurn = pLimit(1);
  private readonly changed = new vscode.EventEmitter<'state'>();
  readonly onDidChange = this.changed.event;

  constructor(public uri: vscode.Uri) {
    void this.moveTo(uri);
  }

  get model(): Model | null {
    return this.loaded.model ?? null;
  }

  get view(): Pick<PanelState, 'status' | 'stale' | 'banners'> {
    const { model, failure } = this.loaded;
    if (failure === undefined) {
      const status: Status = model ? { kind: 'done' } : { kind: 'working', stage: 'Reading', fraction: null };
      return { status, stale: null, banners: [] };
    }
    const banner: Banner = { severity: 'error', text: failure, fixes: [], retrain: false };
    return { status: { kind: 'failed', message: failure, fixes: [] }, stale: null, banners: [banner] };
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
    return (this.loading = this.inTurn(async () => {
      this.loaded = await readModel(this.uri).then(
        (model) => ({ model }),
        (error: unknown) => ({ failure: explainFailure(error) }),
      );
      this.changed.fire('state');
    }));
  }
}
