// A first analysis from end to end, with real clicks and hovers on the packaged extension.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

let vs, panel;

beforeAll(async () => {
  const files = { 'customers.csv': customers(), 'new.csv': 'months,spend,tax,plan\n3,90,18,basic\n50,25,5,pro\n' };
  vs = await launch({ files });
});
afterAll(() => vs?.close());

const coefficient = (name) => panel.getByRole('table', { name: 'Coefficients' }).getByRole('row', { name });
const collinear = async () => (await vs.problems()).filter((row) => /collinear/i.test(row));

test('a right-click and Enter give a trained model beside the file', async () => {
  await vs.explorerMenu('customers.csv', 'Train Logistic Regression');
  await vs.prompt('Train on customers.csv');
  expect((await vs.pickItems())[0]).toMatch(/^churn/);
  await vs.page.keyboard.press('Enter');
  panel = await vs.webview('h1:has-text("churn = yes")');
  await coefficient(/months/).waitFor();
  await expect.poll(() => panel.locator('main').innerText()).toMatch(/AUC\s+0\.\d+/);
  expect(await vs.page.locator('.editor-group-container').count()).toBe(2);
});

test('a coefficient and its header cell are explained in the same words', async () => {
  await coefficient(/months/).hover();
  const sentence = await panel.getByRole('tooltip').locator('p').first().innerText();
  expect(sentence).toMatch(/odds/);
  await vs.showFile('customers.csv');
  expect(await (await vs.hover(1, 3, 'odds')).innerText()).toContain(sentence);
  expect(await (await vs.hover(4, 2, 'Predicted')).innerText()).toMatch(/Probability of yes: [\d.]+%/);
});

test('the loss curves are drawn, and a prediction leads to its line', async () => {
  await panel.getByRole('tab', { name: 'Training' }).click();
  await panel.locator('canvas').first().waitFor();
  await panel.getByRole('tab', { name: 'Predictions' }).click();
  await panel.getByRole('table', { name: 'Predictions' }).locator('tbody tr').nth(6).click();
  await vs.page.locator('[id="status.editor.selection"]', { hasText: 'Ln 8,' }).waitFor();
  await panel.getByRole('tab', { name: 'Coefficients' }).click();
});

test("collinear columns are in Problems, and a code opens the manual's section", async () => {
  await expect.poll(collinear).toEqual(expect.arrayContaining([expect.stringMatching(/tax.*line 1 and character 14/)]));
  await vs.page.locator('.markers-panel a.monaco-link', { hasText: 'collinear' }).first().click();
  const heading = (await vs.webview('#collinear')).locator('#collinear');
  const onView = () => heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < innerHeight / 2);
  await expect.poll(onView).toBe(true);
  await vs.tab(/findings\.md/).click({ button: 'middle' });
});

test('a quick fix leaves the column out, refits and clears the marks', async () => {
  await vs.showFile('customers.csv');
  await vs.quickFix(1, 15, /Leave.*tax/);
  panel = await vs.webview('h1');
  await coefficient(/^tax/).waitFor({ state: 'detached' });
  await coefficient(/^spend/).waitFor();
  await expect.poll(collinear).toEqual([]);
});

test('Predict asks for each feature, and says what pushed the answer each way', async () => {
  await vs.command('Logit Lab: Predict');
  await vs.prompt('Predict: months (1/3)');
  expect(await vs.quickInput.locator('.quick-input-box input').inputValue()).toMatch(/^\d/);
  await vs.input('soon');
  await vs.quickInput.getByText('Enter a number').waitFor();
  await vs.input('2');
  await vs.prompt('Predict: spend');
  await vs.input('95');
  await vs.prompt('Predict: plan');
  await vs.pick('pro');
  await vs.prompt('Prediction');
  expect((await vs.pickItems()).join()).toMatch(/churn = yes[^]*yes: [\d.]+%[^]*months = 2[^]*\+[^]*plan = pro[^]*-/);
  await vs.page.keyboard.press('Escape');
});

test('Predict Selected Rows lists each row of the selection', async () => {
  await vs.showFile('customers.csv');
  await vs.goTo(3);
  for (const _ of [3, 4]) await vs.page.keyboard.press('Shift+ArrowDown');
  await vs.command('Logit Lab: Predict Selected Rows');
  await vs.prompt('Predictions for lines 3 to 4');
  expect(await vs.pickItems()).toHaveLength(2);
  await vs.page.keyboard.press('Escape');
});

test('Predict Rows of a CSV scores a file into a new one, and never into the data', async () => {
  const score = async (name?) => {
    await vs.showFile('customers.csv');
    await vs.command('Logit Lab: Predict Rows of a CSV');
    await vs.prompt('Predict the rows of which file?');
    await vs.pick('new.csv');
    await vs.saveAs('Save Predictions', name);
  };
  await score();
  await vs.notification('Scored 2 of 2 rows');
  expect(readFileSync(join(vs.folder, 'new-scored.csv'), 'utf8')).toMatch(/3,90,18,basic,.*yes[^]*50,25,5,pro,.*no/);
  await score('customers.csv');
  await vs.quickInput.getByText('already exists').waitFor();
  await vs.page.keyboard.press('Enter');
  await vs.notification('was not replaced');
  expect(readFileSync(join(vs.folder, 'customers.csv'), 'utf8')).toBe(customers());
});

test('an edit makes the panel stale, and one click retrains on the unsaved text', async () => {
  await vs.showFile('customers.csv');
  await vs.goTo(2);
  await vs.page.keyboard.type('7,70,14,plus,no\n');
  await panel.getByText('Out of date').first().waitFor();
  await panel.getByRole('button', { name: 'Retrain' }).click();
  await expect.poll(() => panel.locator('body').innerText()).toMatch(/401 rows/);
  await panel.getByText('Out of date').waitFor({ state: 'detached' });
});

test('VS Code logged no error against the extension', () => {
  expect(vs.errors.filter((error) => error.includes('dist/extension.js'))).toEqual([]);
});

test('nothing broke the content policy', () => {
  expect(vs.errors.filter((error) => /Content Security Policy|panel\.js/.test(error))).toEqual([]);
});
