// What is shown stays true through reloads, dismissed prompts and changes of encoding.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

let vs;
afterEach(() => vs?.close());

const path = (name) => join(vs.folder, name);
const box = () => vs.quickInput.locator('.quick-input-box input');
const term = (panel, name) => panel.getByRole('table', { name: 'Coefficients' }).getByRole('row', { name });
const settled = (text) => vs.webview(`main:not([aria-busy="true"]):has-text(${JSON.stringify(text)})`);

async function escape() {
  await vs.page.keyboard.press('Escape');
  await vs.quickInput.waitFor({ state: 'hidden' });
}

/** As the browser's own button does it, with no time for the workbench to write down its pages' state. */
async function reloadAtOnce() {
  await vs.page.reload();
  await vs.ready();
}

test('a quick fix waits for its target, and an option whose column is gone goes with a note', async () => {
  vs = await launch({ files: { 'customers.csv': customers() } });
  const collinear = async () => (await vs.problems()).filter((row) => /collinear/i.test(row)).length;
  await vs.explorerMenu('customers.csv', 'Check Columns');
  await expect.poll(collinear).toBe(2);
  await vs.showFile('customers.csv');
  await vs.quickFix(1, 15, /Leave.*tax/);
  await vs.prompt('Train on customers.csv');
  await escape();
  await vs.tab('Logit Lab: customers.csv').waitFor({ state: 'detached' });
  await vs.explorerMenu('customers.csv', 'Check Columns');
  await expect.poll(collinear).toBe(2);
  const panel = await vs.train('customers.csv');
  await term(panel, /^tax/).waitFor();

  await panel
    .getByRole('button', { name: /Leave out tax/ })
    .first()
    .click();
  await term(panel, /^tax/).waitFor({ state: 'detached' });
  writeFileSync(path('customers.csv'), customers().replaceAll(/^([^,]*,[^,]*),[^,]*/gm, '$1'));
  await panel.getByRole('button', { name: 'Retrain' }).click();
  await panel.locator('.banner.info', { hasText: 'tax' }).waitFor();
  expect(await panel.getByText('Out of date').count()).toBe(0);
});

test('Reopen and Save with Encoding come before an encoding that was picked earlier', async () => {
  vs = await launch({ files: { 'a.csv': Buffer.from(customers({ plans: ['basic', 'été'] }), 'latin1') } });
  const changeEncoding = async (action, encoding) => {
    await vs.showFile('a.csv');
    await vs.page.locator('[id="status.editor.encoding"]').click();
    await vs.pick(action);
    await vs.pick(encoding);
  };
  const retrain = (panel) => panel.getByRole('button', { name: 'Retrain' }).click();
  await vs.explorerMenu('a.csv', 'Train Logistic Regression');
  await (await vs.notification('encoding')).getByRole('button', { name: /encoding/i }).click();
  await vs.pick('windows-1252');
  await vs.prompt('Train on a.csv');
  await vs.pick('churn');
  const panel = await settled('été');

  await changeEncoding('Reopen with Encoding', 'Cyrillic (Windows 1251)');
  await retrain(panel);
  await settled('йtй');
  await changeEncoding('Reopen with Encoding', 'Western (Windows 1252)');
  await retrain(panel);
  await settled('été');
  await changeEncoding('Save with Encoding', 'UTF-8');
  await expect.poll(() => readFileSync(path('a.csv'), 'utf8')).toContain('été');
  await retrain(panel);
  await panel.getByText('Out of date').waitFor({ state: 'detached' });
  await settled('été');
});

test('a reload keeps the last change, a unit, the test scores and a Cancel', async () => {
  vs = await launch({ files: { 'customers.csv': customers(), 'held.csv': customers({ seed: 4, rows: 150 }) } });
  await vs.train('customers.csv');
  await vs.reload();
  let panel = await settled('months');
  await panel
    .getByRole('button', { name: /Leave out tax/ })
    .first()
    .click();
  await term(panel, /^tax/).waitFor({ state: 'detached' });
  await panel.getByTitle('Change the unit of months').click();
  await panel.getByRole('textbox', { name: 'Unit of months' }).fill('24');
  await vs.page.keyboard.press('Enter');
  await panel.getByRole('button', { name: 'per 24' }).waitFor();
  await reloadAtOnce();
  panel = await settled('months');
  expect(await panel.getByTitle('Change the unit of months').innerText()).toBe('per 24');
  expect(await term(panel, /^tax/).count()).toBe(0);

  await vs.command('Logit Lab: Judge Model on a Test File');
  await vs.prompt('Judge the model on which file?');
  await vs.pick('held.csv');
  const accuracy = async () =>
    /Test accuracy\s+([\d.]+%)/.exec(await (await settled('Test accuracy')).locator('main').innerText())[1];
  const before = await accuracy();
  await vs.reload();
  expect(await accuracy()).toBe(before);

  // A model file is the shortest way to the options of a fit that never ends.
  await vs.command('Logit Lab: Save Model');
  await vs.saveAs('Save Model');
  await vs.notification('Saved customers.logit.json');
  const model = JSON.parse(readFileSync(path('customers.logit.json'), 'utf8'));
  Object.assign(model.options, { solver: 'gd', learningRate: 1e-9, maxIterations: 2e9, tolerance: 1e-300 });
  writeFileSync(path('customers.logit.json'), JSON.stringify(model));
  await vs.explorerMenu('customers.logit.json', 'Retrain from Model');
  await vs.prompt('Retrain on which file?');
  await vs.pick('customers.csv');
  panel = await vs.webview('main[aria-busy="true"]');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await settled('Training was cancelled');
  await reloadAtOnce();
  await settled('Training was cancelled');
});

test('Save adds the ending and the folder, the model in front predicts, and typed values are kept', async () => {
  vs = await launch({ files: { 'customers.csv': customers() } });
  const panel = await vs.train('customers.csv');
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await vs.saveAs('Save Model', 'new/model-v1.json');
  await vs.quickInput.getByText('Would you like to create it?').waitFor();
  await vs.page.keyboard.press('Enter');
  await vs.notification('Saved model-v1.logit.json');
  writeFileSync(path('renamed.json'), readFileSync(path('new/model-v1.logit.json')));
  await vs.openFile('renamed.json');

  await vs.command('Logit Lab: Predict');
  await vs.prompt('Predict: months');
  await vs.input('7');
  await vs.prompt('Predict: spend');
  await box().fill('1,360');
  await vs.quickInput.getByText('was read as 1360').waitFor();
  await escape();

  await vs.command('Logit Lab: Predict');
  await vs.prompt('Predict: months');
  expect(await box().inputValue()).toBe('7');
  await vs.quickInput.getByRole('button', { name: /Predict now/ }).click();
  await vs.prompt('Prediction by renamed.json');
  expect((await vs.pickItems()).join()).toMatch(/spend = 1,?360/);
  await vs.pick(/months = 7/, 'months');
  await vs.prompt('Predict: months');
  await vs.page.keyboard.press('Escape');
  await vs.prompt('Prediction by renamed.json');
});
