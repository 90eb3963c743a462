// Runs, model files and reloads, in one window and in two.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

let vs, panel;

beforeAll(
  async () =>
    void (vs = await launch({
      files: { 'customers.csv': customers(), 'more.csv': customers({ seed: 2 }) },
      copy: ['media/samples/xor.csv'],
    })),
);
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
    ['newer.logit.json', text.replace(/"version": \d/, '"version": 3'), 'newer'],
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

describe('what makes a run, and what ends one', () => {
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const select = (name) => panel.getByRole('combobox', { name, exact: true });
  const open = (name) => panel.getByRole('tab', { name, exact: true }).click();
  const text = (locator) => expect.poll(() => locator.innerText());
  const names = () => panel.locator('.runs tr:not(.deleted) .run-name').allInnerTexts();
  const press = async (key, times) => {
    for (let time = 0; time < times; time++) await vs.page.keyboard.press(key, { delay: 100 });
  };

  beforeAll(async () => {
    await vs.command('Notifications: Clear All Notifications');
    await vs.command('View: Close All Editors');
    await vs.openFile('more.csv');
    panel = await vs.train('more.csv');
    await button('Setup').click();
  });

  test('arrow keys in a list of choices make one run, on Enter', async () => {
    await open('Method');
    await openRuns(panel);
    await select('Penalty').focus();
    await press('ArrowDown', 3);
    await panel.getByText('Press Enter to apply.').waitFor();
    await vs.page.keyboard.press('Enter');
    await expect.poll(names).toEqual([expect.stringMatching(/L1|lasso/i), 'First run']);
  });

  test('browsing the path makes no run, and its button makes one', async () => {
    await open('Path');
    await panel.getByRole('slider').press('Home');
    await press('ArrowRight', 8);
    await panel.getByRole('figure', { name: 'Held-out loss' }).locator('canvas').click();
    expect(await select('Strength').inputValue()).toBe('cv');
    await button('Fit at this strength').click();
    await openRuns(panel);
    await expect.poll(names).toEqual([expect.stringMatching(/λ/), expect.any(String), 'First run']);
  });

  test('the path of a fixed strength is there after a change of columns, and after a reload', async () => {
    const terms = () => panel.getByRole('figure', { name: 'Coefficient path' }).locator('.legend li').allInnerTexts();
    await open('Path');
    await expect.poll(terms).toContain('tax');
    await open('Columns');
    await panel.getByRole('checkbox', { name: 'tax', exact: true }).click();
    const expected = ['months', 'plan=plus', 'plan=pro', 'spend'];
    await expect.poll(async () => (await terms()).sort()).toEqual(expected);
    await vs.reload();
    panel = await vs.webview('h1:has-text("churn = yes")');
    await expect.poll(async () => (await terms()).sort()).toEqual(expected);
  });

  test('a double click deletes one run, and Undo brings it back, at once or later', async () => {
    await openRuns(panel);
    await expect.poll(names).toHaveLength(4);
    const all = await names();
    // Slow enough for the list to be drawn again between the two clicks.
    await button(`Delete ${all[1]}`).dblclick({ delay: 200 });
    await expect.poll(names).toEqual(all.toSpliced(1, 1));
    await button(`Undo deleting ${all[1]}`).click();
    await expect.poll(names).toEqual(all);
    await button(`Delete ${all[2]}`).press('Enter');
    await panel.locator(':focus', { hasText: 'Undo' }).waitFor();
    await open('Training');
    await openRuns(panel);
    await panel.getByRole('button', { name: 'Deleted runs' }).click();
    await button(`Undo deleting ${all[2]}`).click();
    await expect.poll(names).toEqual(all);
  });

  test('a diverged run says so wherever it is listed, and a moved threshold is noticed', async () => {
    await open('Method');
    await select('Solver').selectOption('gd');
    await expect.poll(names).toHaveLength(5);
    await panel.getByRole('textbox', { name: 'Learning rate' }).fill('1000000');
    await vs.page.keyboard.press('Enter');
    await text(panel.locator('header')).toContain('diverged');
    const rows = panel.locator('.runs tbody tr');
    await text(rows.first()).toContain('diverged');
    await open('Coefficients');
    expect(await panel.getByRole('table', { name: 'Coefficients' }).innerText()).not.toContain('shrunk');
    await open('Evaluation');
    await panel.getByRole('slider', { name: 'Threshold' }).press('Home');
    await openRuns(panel);
    for (const row of [rows.first(), rows.last()]) await row.getByRole('checkbox').check();
    await text(panel.getByRole('region', { name: 'Comparison' })).toMatch(
      /different thresholds[^]*at 0\.500[^]*diverged/,
    );
    await text(panel.getByRole('figure', { name: 'Held-out loss' })).toMatch(
      /Newton[^]*Gradient descent, rate 1000000 · diverged/,
    );
    await text(panel.getByRole('table', { name: 'Compared coefficients' })).toContain('B (diverged)');
  });
});

test('Improve solves XOR from its finding, outlasts a reload, tells its steps in the saved model, and is undone', async () => {
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const steps = () => panel.getByRole('table', { name: 'What helped' });
  const auc = async () => parseFloat(await panel.locator('.scores strong').first().innerText());
  await vs.command('View: Close All Editors');
  panel = await vs.train('xor.csv', 'label');
  await button('Improve the model').click();
  await steps()
    .getByRole('button', { name: /^(?!Remove).*together with/ })
    .first()
    .click();
  await steps().locator('canvas').waitFor();
  expect(await auc()).toBeGreaterThan(0.95);
  await openRuns(panel);
  await expect.poll(() => runs(panel)).toEqual([expect.stringMatching(/Improved/), expect.stringMatching(/First run/)]);

  await vs.reload();
  panel = await vs.webview('main:not([aria-busy="true"]) .improvement');
  expect(await panel.getByRole('region', { name: 'Improve' }).innerText()).toMatch(/Plain\s+0\.69/);
  await button('Save').click();
  await vs.saveAs('Save Model');
  await vs.notification('Saved xor.logit.json');
  await button('Setup').click();
  await panel.getByRole('tab', { name: 'Features' }).click();
  expect(await panel.getByRole('checkbox', { name: 'Gaussian kernel' }).isDisabled()).toBe(true);
  await button('Setup').click();
  await button('Undo all').click();
  await expect.poll(auc).toBeLessThan(0.6);

  await vs.command('View: Close All Editors');
  await vs.explorerMenu('xor.logit.json', 'Open Model');
  panel = await vs.webview('.improvement');
  expect(await steps().innerText()).toContain('together with');
  expect(
    await steps()
      .getByRole('button', { name: /^Remove/ })
      .count(),
  ).toBe(0);
});
