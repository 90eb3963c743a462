// Awkward input, in Restricted Mode, where a stranger's file is opened.
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

const [IMAGE, LINK, ICON, LEVEL] = ['<img src=x onerror=x>', '[a](command:x)', '$(zap) **b**', "'); DROP TABLE t;--"];
const HEADER = `${IMAGE},${LINK},${ICON},plan,churn`;

let vs, panel;

beforeAll(async () => {
  const files = {
    'names.csv': customers({ plans: ['=1+1', LEVEL, '*/'] }).replace(/.*/, () => HEADER),
    'western.csv': Buffer.from(customers({ plans: ['basic', 'été'] }), 'latin1'),
    'plain.csv': customers(),
    'empty.csv': '',
  };
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  vs = await launch({ files, settings, restricted: true, beside: resolve('test/e2e/chat-caller') });
});
afterAll(() => vs?.close());

const shown = async (locator) => (await locator.innerText()).replaceAll('\u200b', '');

test('names stay text in the pick list and the panel', async () => {
  await vs.page.locator('.part.statusbar', { hasText: 'Restricted Mode' }).waitFor();
  await vs.explorerMenu('names.csv', 'Train Logistic Regression');
  await vs.prompt('Train on names.csv');
  await expect.poll(() => shown(vs.quickInput)).toContain(ICON);
  await vs.pick('churn');
  panel = await vs.webview('table[aria-label="Coefficients"]');
  for (const name of [IMAGE, LINK, ICON, LEVEL, '=1+1', '*/'])
    expect(await shown(panel.locator('main'))).toContain(name);
  expect(await panel.locator('img, a[href^="command"]').count()).toBe(0);
});

test('names stay text in hovers', async () => {
  await vs.showFile('names.csv');
  for (const [line, column, name] of [
    [1, 3, IMAGE],
    [1, HEADER.indexOf(LINK) + 2, LINK],
    [1, HEADER.indexOf(ICON) + 2, ICON],
    [5, 2, LINK],
  ] as const) {
    const text = (await vs.hover(line, column, line === 1 ? name : 'Predicted')).locator('.markdown-hover');
    await expect.poll(() => shown(text)).toContain(name);
    expect(await text.locator('img, a, .codicon').count()).toBe(0);
  }
});

test('names stay text in prompts and notifications', async () => {
  await vs.command('Logit Lab: Predict');
  await vs.prompt(IMAGE);
  await vs.input('3');
  await vs.prompt('(2/4)');
  expect(await shown(vs.quickInput.locator('.quick-input-message'))).toContain(LINK);
  expect(await vs.quickInput.locator('.quick-input-message a').count()).toBe(0);
  await vs.page.keyboard.press('Escape');
  await vs.explorerMenu('plain.csv', 'Predict Rows of a CSV');
  await vs.saveAs('Save Predictions');
  const message = (await vs.notification('command:x')).locator('.notification-list-item-message');
  expect(await shown(message)).toContain(LINK);
  expect(await message.locator('a').count()).toBe(0);
});

test('fault: a malformed message from the panel changes nothing', async () => {
  // The page's own channel to the editor, which `acquireVsCodeApi` wraps and hands out only once.
  const post = (message) =>
    panel.parentFrame().evaluate((sent) => window['__vscode_post_message__']('onmessage', { message: sent }), message);
  await post({ kind: 'command', command: 'workbench.action.quit' });
  await vs.notification('does not understand');
  await post({ kind: 'change', change: { kind: 'set', options: { folds: -3 } } });
  await vs.notification('Invalid option "folds"');
  await post({ kind: 'change', change: { kind: 'target', column: 'plan' } });
  await panel.locator('h1', { hasText: 'plan' }).waitFor();
});

test('a file that does not decode offers the encodings, from the title bar', async () => {
  await vs.command('Notifications: Clear All Notifications');
  await vs.showFile('names.csv');
  await vs.openFile('western.csv');
  await vs.titleButton(/^Train Logistic/);
  await (await vs.notification('encoding')).getByRole('button', { name: /encoding/i }).click();
  await vs.prompt('Which encoding');
  await vs.pick('windows-1252');
  await vs.prompt('Train on western.csv');
  await vs.pick('churn');
  await vs.webview('table:has-text("été")');
});

test("an empty file says so, from its tab's menu", async () => {
  await vs.openFile('empty.csv');
  await vs.menu(vs.tab('empty.csv'), 'Train Logistic Regression');
  await vs.notification(/is empty/);
});

test("Check Columns is on the editor's menu", async () => {
  await vs.openFile('plain.csv');
  await vs.menu(vs.editor.locator('.view-line').first(), 'Check Columns');
  await expect.poll(async () => (await vs.problems()).join()).toMatch(/plain\.csv[^]*tax is collinear/);
});

test("the chat's tools read nothing", async () => {
  await vs.command("Call the Chat's Tool");
  await vs.notification('are off in Restricted Mode');
});
