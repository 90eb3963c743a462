// The manual and the samples, which are installed with the extension.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { installed, showFile, statOf } from '../files';
import { answer } from '../messages';

const SAMPLES = [
  { label: 'churn.csv', description: 'Which customers leave? Start here' },
  { label: 'exams.csv', description: 'Two scores and a straight boundary, to follow gradient descent' },
  { label: 'chips.csv', description: 'A ring, for products of columns and a penalty' },
  { label: 'collinear.csv', description: 'Columns that move together' },
  { label: 'three-classes.csv', description: 'A target with three classes' },
  { label: 'visits.csv', description: 'Repeated visits of the same patients' },
  { label: 'xor.csv', description: 'A pattern that needs Improve, or a cross' },
];

/** Each page goes by its heading. */
async function pickPage(): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const names = (await fs.readDirectory(installed('docs')))
    .map(([name]) => name)
    .filter((name) => name.endsWith('.md'));
  const pages = await Promise.all(
    names.map(async (name) => {
      const uri = installed('docs', name);
      return { uri, label: /^# (.+)/.exec(new TextDecoder().decode(await fs.readFile(uri)))?.[1] ?? name };
    }),
  );
  pages.sort((a, b) => a.label.localeCompare(b.label));
  return (await answer(vscode.window.showQuickPick(pages, { title: 'Open the Manual' }))).uri;
}

/** Opens the manual at a finding's section, or else at a page that the user picks. */
export async function openManual(code: unknown): Promise<void> {
  const isCode = typeof code === 'string' && /^[a-z-]+$/.test(code);
  const page = isCode ? installed('docs', 'findings.md').with({ fragment: code }) : await pickPage();
  await vscode.commands.executeCommand('markdown.showPreview', page);
}

/** Opens a copy in `folder`. One that the user has edited is kept, and a new one is made beside it. */
export async function openSample(folder: vscode.Uri): Promise<void> {
  const { fs } = vscode.workspace;
  const { label: name } = await answer(vscode.window.showQuickPick(SAMPLES, { title: 'Open a Sample' }));
  const content = await fs.readFile(installed('media', 'samples', name));
  for (let copy = 1; ; copy++) {
    const uri = vscode.Uri.joinPath(folder, copy === 1 ? name : `${posix.parse(name).name} ${copy}.csv`);
    if (!(await statOf(uri))) await fs.writeFile(uri, content);
    if (Buffer.compare(await fs.readFile(uri), content) === 0) return showFile(uri);
  }
}
