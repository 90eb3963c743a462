// Runs, model files and reloads, in one window and in two.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

let vs, panel;

beforeAll(async () => void (vs = await launch({ files: { 'customers.csv': customers() } })));
afterAll(() => vs?.close());

const openRuns = (frame) => frame.getByRole('tab', { name: 'Runs' }).click();
const runs = (frame) => frame.getByRole('table', { name: 'Runs' }).locator('tbody tr').allInnerTexts();

async function leaveOut(frame, column) {
  const setup = frame.getByRole('button', { name: 'Setup' });
  if ((await setup.getAttribute('aria-expanded')) !== 'true') await setup.click();
  await frame.getByRole('checkbox', { name: column, exact: true }).click();
  await setup.click();
}

async function typicalPrediction() {
  await vs.prompt('Predict: months');
  await vs.quickInput.getByRole('button', { name: /Predict now/ }).click();
  await vs.prompt('Prediction');
  const items = await vs.pickItems();
  await vs.page.keyboard.press('Escape');
  return items;
}

test('two runs are compared', async () => {
  panel = await vs.train('customers.csv');
  await leaveOut(panel, 'tax');
  await openRuns(panel);
  await expect
    .poll(() => runs(panel))
    .toEqual([expect.stringMatching(/Without tax/), expect.stringMatching(/First run/)]);
  for (const name of ['First run', 'Without tax'])
    await panel.getByRole('checkbox', { name: `Compare ${name}` }).click();
  expect(await panel.getByRole('table', { name: 'Likelihood-ratio tests' }).innerText()).toMatch(
    /Without tax[^]*First run/,
  );
});

test('a run is renamed and pinned', async () => {
  await panel.getByRole('button', { name: 'Rename Without tax' }).click();
  await vs.prompt('Rename Run');
  await vs.input('The keeper');
  await panel.getByRole('button', { name: 'Pin The keeper' }).click();
  await panel.getByRole('button', { name: 'Unpin The keeper' }).waitFor();
});

test('after a save and a reload the panel is back, and the file predicts what the live model did', async () => {
  await vs.command('Logit Lab: Predict');
  const live = await typicalPrediction();
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await vs.saveAs('Save Model');
  await vs.notification('Saved customers.logit.json');
  await vs.reload();
  panel = await vs.webview('h1:has-text("churn = yes")');
  await expect.poll(() => runs(panel)).toEqual([expect.stringMatching(/The keeper\s+on view/), expect.any(String)]);
  await panel.getByText('Out of date').waitFor({ state: 'detached' });
  await vs.explorerMenu('customers.logit.json', 'Predict');
  expect(await typicalPrediction()).toEqual(live);
  expect(live[0]).toMatch(/Probability of yes: [\d.]+%/);
});

test('a damaged model file, and one from a newer version, say so', async () => {
  const text = readFileSync(join(vs.folder, 'customers.logit.json'), 'utf8');
  for (const [name, content, message] of [
    ['cut.logit.json', text.slice(0, 500), 'damaged'],
    ['newer.logit.json', text.replace(/"version": 1/, '"version": 2'), 'newer'],
  ]) {
    writeFileSync(join(vs.folder, name), content);
    await vs.explorerMenu(name, 'Open Model');
    expect(await (await vs.notification(name)).innerText()).toContain(message);
  }
});

test("fault: two windows on one workspace keep each other's runs", async () => {
  const other = await vs.openWindow();
  const second = await other.train('customers.csv');
  await openRuns(second);
  await Promise.all([leaveOut(second, 'plan'), leaveOut(panel, 'months')]);
  await expect.poll(async () => (await runs(panel)).join()).toMatch(/Without months/);
  await expect.poll(async () => (await runs(second)).join()).toMatch(/Without plan/);
  await leaveOut(second, 'spend');
  await expect.poll(() => runs(second)).toHaveLength(6);
  expect((await runs(second)).join()).toMatch(/Without months[^]*The keeper/);
});
