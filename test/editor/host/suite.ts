// The entry that VS Code calls, on the desktop and in code-server alike. test/launcher/host.mjs bundles it.
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { extension, lab, run as command, tests, until } from './harness';
import './training';
import './marks';
import './staleness';
import './models';
import './faults';
import './state';
import './improve';
import './workbooks';
import './chat';

declare const PROOF: string;
declare const ONLY: string;

const TIME_LIMIT = 180_000;

const say = (text: string) => console.log(`[test] ${text}`);

async function closeEverything() {
  await command('workbench.action.closeQuickOpen');
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await command('workbench.action.revertAndCloseActiveEditor');
  }
  await command('workbench.action.closeAllEditors');
  await command('notifications.clearAll');
  await until(() => lab().panels.size + lab().experiments.size === 0, 'every experiment to end');
}

export async function run() {
  await extension.activate();
  // A native dialog cannot be answered from here.
  await vscode.workspace.getConfiguration('files').update('simpleDialog.enable', true, true);
  const named = tests.filter(({ name }) => name.includes(ONLY));
  const chosen = named.filter(({ skipped }) => !skipped);
  let failures = 0;
  for (const { name, body } of chosen) {
    try {
      const late = new Promise((_, reject) => setTimeout(reject, TIME_LIMIT, new Error('Timed out.')).unref());
      await Promise.race([body(), late]).finally(closeEverything);
      say(`ok    ${name}`);
    } catch (error) {
      failures++;
      say(`FAIL  ${name}\n${(error as Error).stack}`);
    }
  }
  for (const { name, skipped } of named) if (skipped) say(`Not run on Windows: ${name}`);
  say(`${chosen.length - failures} of ${chosen.length} passed`);
  if (failures || !chosen.length) throw new Error('Not every test passed.');
  writeFileSync(PROOF, '');
}
