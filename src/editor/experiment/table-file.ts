import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { fileOptionsOf } from '../../core/options/in-effect';
import type { FileOptions } from '../../core/options/options';
import { Refusal } from '../../core/results/finding';
import { inMemory, type Source } from '../../engine/source';
import { askEncoding, whatwgName } from '../encodings';
import { documentOf, nameOf, sameUri, sheetAt, statOf, tabOf } from '../files';
import { sheetBytes } from '../sheets';
import { watchFile } from '../watch';
import type { Stamp } from './state';

/** A table's content at one moment, with the options that read it. */
export interface Snapshot<Options> {
  stamp: Stamp;
  source: Source;
  options: Options;
}

let copies = 0;

const copyOf = (name: string, content: string | Uint8Array) => inMemory(name, content, String(++copies));

/** Text in another encoding is hardly ever valid UTF-8, and the editor shows U+FFFD wherever it is not. */
const readsAsUtf8 = (document: vscode.TextDocument) =>
  whatwgName(document.encoding) === 'utf-8' && !document.getText().includes('\ufffd');

/** A CSV as the user sees it, unsaved edits and the encoding included. It says when that changes. */
export class TableFile implements vscode.Disposable {
  /** The user's last word on the encoding, at the prompt or in the editor, as a WHATWG name. */
  chosenEncoding: string | undefined;
  /** VS Code's id of the encoding that it uses for the file. Kept after the document closes. */
  private editorEncoding: string;
  private document: vscode.TextDocument | undefined;
  /** Each document counts its versions from 1, so a stamp says which document it is of. */
  private documentsSeen = 0;
  private stamp: Stamp | undefined;
  /** The last copy of the text, for the jobs that follow on the same text. */
  private copy: { key: string; source: Source } | undefined;
  private readonly changed = new vscode.EventEmitter<Stamp>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable;
  private readonly life = new AbortController();
  private watcher: vscode.Disposable;
  /** Looks run one at a time, so that a slow one cannot overwrite a later one's stamp. */
  private readonly inTurn = pLimit(1);

  constructor(public uri: vscode.Uri) {
    const onDocument = (document: vscode.TextDocument) => sameUri(document.uri, this.uri) && this.lookLater();
    this.editorEncoding = this.usualEncoding;
    this.watcher = watchFile(uri, () => this.lookLater());
    this.listeners = vscode.Disposable.from(
      this.changed,
      vscode.workspace.onDidChangeTextDocument((event) => onDocument(event.document)),
      vscode.workspace.onDidOpenTextDocument(onDocument),
      vscode.workspace.onDidCloseTextDocument(onDocument),
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (sameUri(document.uri, this.uri)) this.chosenEncoding = whatwgName(document.encoding);
        onDocument(document);
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => this.lookLater()),
    );
  }

  get name(): string {
    return nameOf(this.uri);
  }

  /** Takes the stamp, and says so if it has changed. */
  look(): Promise<Stamp> {
    return this.inTurn(async () => {
      const stamp = await this.currentStamp();
      if (stamp !== this.stamp) {
        this.stamp = stamp;
        this.copy = undefined;
        this.changed.fire(stamp);
      }
      return stamp;
    });
  }

  async snapshot<Options extends FileOptions>(options: Options): Promise<Snapshot<Options>> {
    const stamp = await this.look();
    if (stamp === 'deleted') throw new Refusal(`${this.name} was deleted or moved.`);
    const encoding = stamp.startsWith('edited') ? undefined : this.encoding;
    const key = `${stamp} ${this.name}`;
    const source = this.copy?.key === key ? this.copy.source : await (encoding ? this.saved() : this.text());
    // Every job starts from a snapshot, so this keeps late work from starting workers that nothing would end.
    this.life.signal.throwIfAborted();
    if ('bytes' in source && stamp === this.stamp) this.copy = { key, source };
    return { stamp, source, options: { ...options, encoding: encoding === 'utf-8' ? undefined : encoding } };
  }

  /** As a scoring job takes it. */
  async forScoring(options: FileOptions): Promise<{ source: Source; file: FileOptions }> {
    const { source, options: file } = await this.snapshot(fileOptionsOf(options));
    return { source, file };
  }

  /** Asks for the encoding. An open editor is switched to it too, so that marks fall on the right characters. */
  async chooseEncoding(): Promise<void> {
    const encoding = await askEncoding();
    if (documentOf(this.uri)?.isDirty === false) await vscode.workspace.openTextDocument(this.uri, { encoding });
    await this.look();
    this.chosenEncoding = whatwgName(encoding);
  }

  /** Takes an encoding that was chosen on an earlier day. What the editor says of the file now comes before it. */
  recallEncoding(encoding: string | undefined): void {
    this.chosenEncoding ??= encoding;
    this.document = undefined;
  }

  moveTo(uri: vscode.Uri): void {
    this.uri = uri;
    this.copy = undefined;
    this.watcher.dispose();
    this.watcher = watchFile(uri, () => this.lookLater());
  }

  dispose(): void {
    this.watcher.dispose();
    this.listeners.dispose();
    this.life.abort();
    this.copy = this.document = undefined;
  }

  private get usualEncoding(): string {
    return vscode.workspace.getConfiguration('files', this.uri).get('encoding', 'utf8');
  }

  /** Undefined if only the editor can decode it. */
  private get encoding(): string | undefined {
    return this.chosenEncoding ?? whatwgName(this.editorEncoding);
  }

  private async saved(): Promise<Source> {
    const { name, uri } = this;
    if (sheetAt(uri)) return copyOf(name, await sheetBytes(uri));
    return uri.scheme === 'file' ? { name, path: uri.fsPath } : copyOf(name, await vscode.workspace.fs.readFile(uri));
  }

  /** The editor's own text: for unsaved edits, and for encodings that only the editor decodes. */
  private async text(): Promise<Source> {
    const document = await vscode.workspace.openTextDocument(this.uri).then(undefined, () => {
      const remedy = tabOf(this.uri)?.isDirty ? 'Save its changes first' : 'Save it in the UTF-8 encoding first';
      throw new Refusal(`VS Code does not share the text of ${this.name}, as with any file over 50 MB. ${remedy}.`);
    });
    return copyOf(this.name, document.getText());
  }

  /** A file that cannot be looked at is reported by the next work that needs it. */
  private lookLater(): void {
    this.look().catch(() => {});
  }

  /** Reopen or Save with Encoding is a choice. A document that merely opens in the usual encoding is none. */
  private followEncoding(document: vscode.TextDocument): void {
    const before = document === this.document ? this.editorEncoding : this.usualEncoding;
    const name = whatwgName(document.encoding);
    if (document.encoding !== before || (name !== (this.chosenEncoding ?? name) && readsAsUtf8(document))) {
      this.chosenEncoding = name;
    }
    this.editorEncoding = document.encoding;
  }

  private async currentStamp(): Promise<Stamp> {
    const { uri } = this;
    const document = documentOf(uri);
    if (document) this.followEncoding(document);
    if (document !== this.document) this.documentsSeen++;
    this.document = document;
    if (document?.isDirty || document?.isUntitled) return `edited ${this.documentsSeen} ${document.version}`;
    if (!document && tabOf(uri)?.isDirty) return 'edited out of sight';
    const stat = await statOf(uri);
    if (uri !== this.uri) return this.currentStamp();
    return stat ? `saved ${stat.mtime} ${stat.size} ${this.encoding ?? this.editorEncoding}` : 'deleted';
  }
}
