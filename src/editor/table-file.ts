import * as vscode from 'vscode';
import type { FileOptions } from '../core/options/options';
import { Refusal } from '../core/results/finding';
import { fileOptionsOf, inMemory, type Source } from '../engine/source';
import { whatwgName } from './encodings';
import { documentOf, nameOf, sameUri, statOf, tabOf, watchFile } from './files';

/** Equal stamps mean equal content. */
export type Stamp = 'deleted' | `edited ${number}` | `saved ${string}`;

/** A table's content at one moment, with the options that read it. */
export interface Snapshot<Options> {
  stamp: Stamp;
  source: Source;
  options: Options;
}

let snapshots = 0;

const fresh = (name: string, content: string | Uint8Array) => inMemory(name, content, String(++snapshots));

/** A CSV as the user sees it, unsaved edits and the editor's encoding included. It says when that changes. */
export class TableFile implements vscode.Disposable {
  /** Undefined until the file is first looked at. */
  stamp: Stamp | undefined;
  private readonly changed = new vscode.EventEmitter<Stamp>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable;
  private readonly life = new AbortController();
  private watcher: vscode.Disposable;
  private looking: Promise<unknown> = Promise.resolve();
  /** Kept after the document closes. */
  private editorEncoding: string;
  private kept: { key: string; source: Source } | undefined;

  constructor(public uri: vscode.Uri) {
    const onDocument = (document: vscode.TextDocument) => sameUri(document.uri, this.uri) && void this.look();
    this.editorEncoding = vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8');
    this.watcher = watchFile(uri, () => void this.look());
    this.listeners = vscode.Disposable.from(
      this.changed,
      vscode.workspace.onDidChangeTextDocument((event) => onDocument(event.document)),
      vscode.workspace.onDidOpenTextDocument(onDocument),
      vscode.workspace.onDidSaveTextDocument(onDocument),
      vscode.workspace.onDidCloseTextDocument(onDocument),
      vscode.window.tabGroups.onDidChangeTabs(() => void this.look()),
    );
  }

  get name(): string {
    return nameOf(this.uri);
  }

  async snapshot<Options extends FileOptions>(options: Options): Promise<Snapshot<Options>> {
    const stamp = await this.look();
    if (stamp === 'deleted') throw new Refusal(`${this.name} was deleted or moved.`);
    const encoding = stamp.startsWith('edited') ? undefined : (options.encoding ?? whatwgName(this.editorEncoding));
    const key = `${stamp} ${this.name} ${Boolean(encoding)}`;
    const source = this.kept?.key === key ? this.kept.source : await (encoding ? this.saved() : this.text());
    // Every job starts from a snapshot, so this keeps late work from starting workers that nothing would end.
    this.life.signal.throwIfAborted();
    // A path is kept by the session itself, which knows when the file has changed.
    this.kept = 'bytes' in source ? { key, source } : undefined;
    return { stamp, source, options: { ...options, encoding: encoding === 'utf-8' ? undefined : encoding } };
  }

  /** As a scoring job takes it. */
  async forScoring(options: FileOptions): Promise<{ source: Source; file: FileOptions }> {
    const { source, options: file } = await this.snapshot(fileOptionsOf(options));
    return { source, file };
  }

  moveTo(uri: vscode.Uri): void {
    this.uri = uri;
    this.watcher.dispose();
    this.watcher = watchFile(uri, () => void this.look());
  }

  dispose(): void {
    this.watcher.dispose();
    this.listeners.dispose();
    this.life.abort();
    this.kept = undefined;
  }

  private async saved(): Promise<Source> {
    const { name, uri } = this;
    return uri.scheme === 'file' ? { name, path: uri.fsPath } : fresh(name, await vscode.workspace.fs.readFile(uri));
  }

  /** The editor's own text: for unsaved edits, and for encodings that only the editor decodes. */
  private async text(): Promise<Source> {
    const document = await vscode.workspace.openTextDocument(this.uri).then(undefined, () => {
      const remedy = tabOf(this.uri)?.isDirty ? 'Save its changes first' : 'Save it in the UTF-8 encoding first';
      throw new Refusal(`VS Code does not share the text of ${this.name}, as with any file over 50 MB. ${remedy}.`);
    });
    return fresh(this.name, document.getText());
  }

  /** Looks run one at a time, so that a slow one cannot overwrite a later one's stamp. */
  private look(): Promise<Stamp> {
    const look = this.looking.then(async () => {
      const [before, stamp] = [this.stamp, await this.currentStamp()];
      this.stamp = stamp;
      if (before !== undefined && before !== stamp) this.changed.fire(stamp);
      return stamp;
    });
    this.looking = look.catch(() => {});
    return look;
  }

  private async currentStamp(): Promise<Stamp> {
    const document = documentOf(this.uri);
    if (document) this.editorEncoding = document.encoding;
    if (document?.isDirty || document?.isUntitled) return `edited ${document.version}`;
    if (!document && tabOf(this.uri)?.isDirty) return 'edited 0';
    const { uri } = this;
    const stat = await statOf(uri);
    if (uri !== this.uri) return this.currentStamp();
    return stat
      ? `saved ${stat.mtime} ${stat.size} ${whatwgName(this.editorEncoding) ?? this.editorEncoding}`
      : 'deleted';
  }
}
