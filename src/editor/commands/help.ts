// The manual and the samples, which are installed with the extension.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { showFile, statOf } from '../files';
import type { Lab } from '../lab';
import { answer } from '../messages';

const SAMPLES = [
  { label: 'churn.csv', description: 'Which customers leave? Start here' },
  { label: 'collinear.csv', description: 'Columns that move together' },
  { label: 'three-classes.csv', description: 'A target with three classes' },
  { label: 'xor.csv', description: 'A pattern that needs a cross or the kernel' },
];

/** Opens the manual at a finding's section. */
export async function openManual({ context }: Lab, code: unknown): Promise<void> {
  const fragment = typeof code === 'string' && /^[a-z-]+$/.test(code) ? code : '';
  const page = vscode.Uri.joinPath(context.extensionUri, 'docs', 'findings.md').with({ fragment });
  await vscode.commands.executeCommand('markdown.showPreview', page);
}

export const samplesFolder = ({ context }: Lab) =>
  vscode.Uri.joinPath(vscode.Uri.file(context.globalStorageUri.fsPath), 'samples');

/** Opens a copy in the extension's storage. One that the user has edited is kept, and a new one is made beside it. */
export async function openSample(lab: Lab): Promise<void> {
  const { fs } = vscode.workspace;
  const samples = vscode.Uri.joinPath(lab.context.extensionUri, 'media', 'samples');
  const { label: name } = await answer(vscode.window.showQuickPick(SAMPLES, { title: 'Open a Sample' }));
  const content = await fs.readFile(vscode.Uri.joinPath(samples, name));
  const folder = samplesFolder(lab);
  for (let copy = 1; ; copy++) {
    const uri = vscode.Uri.joinPath(folder, copy === 1 ? name : `${posix.parse(name).name} ${copy}.csv`);
    if (!(await statOf(uri))) await fs.writeFile(uri, content);
    if (Buffer.compare(await fs.readFile(uri), content) === 0) return showFile(uri);
  }
}
