// How the rows were collected, in a real VS Code: the questions in Setup, and the panel's words for each kind of model.
// The first two tests share a panel.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { random } from '../../src/core/math/random';
import { launch } from './launch.mjs';

function table(count, makeRow) {
  const next = random(7);
  const rows = Array.from({ length: count }, (_, row) => makeRow(next, row));
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
}
const outcome = (next, logOdds) => (next() < 1 / (1 + Math.exp(-logOdds)) ? 'yes' : 'no');

/** About one row in twenty is an event. */
const rare = table(2000, (next) => {
  const amount = Math.round(100 * next());
  return { amount, fraud: outcome(next, amount / 25 - 5.5) };
});

/** The effect of `price` turns round in the last quarter. No day is past the 12th, so the dates could be either way. */
const drifting = table(1200, (next, row) => {
  const price = Math.round(100 * next());
  const day = `${1 + (row % 12)}/${1 + Math.floor((row % 100) / 9)}/${2010 + Math.floor(row / 100)}`;
  return { day, price, sold: outcome(next, ((row < 900 ? 1 : -1) * (price - 50)) / 15) };
});

/** The first row's height was typed without its point. */
const typo = table(300, (next, row) => {
  const height = 1.5 + 0.4 * next();
  return row === 0
    ? { height: 175, tall: 'no' }
    : { height: height.toFixed(2), tall: outcome(next, 15 * (height - 1.7)) };
});

const grades = table(400, (next) => {
  const [dose, chance] = [Math.round(40 * next()), next()];
  const score = dose / 10 + Math.log(chance / (1 - chance));
  return { dose, age: 20 + Math.round(50 * next()), grade: score < 1 ? 'low' : score < 3 ? 'medium' : 'high' };
});

const loans = table(400, (next, row) => {
  const [debt, income] = row === 0 ? [50, 200] : [Math.round(900 * next()), 100 + Math.round(900 * next())];
  return {
    age: 12 + Math.round(60 * next()),
    debt,
    'Yearly income': income,
    region: ['north', 'south', 'test'][row % 3],
    grade: (debt / income + 6 * next()).toFixed(2),
  };
});

let vs;
let panel;
beforeAll(async () => {
  vs = await launch({
    files: { 'loans.csv': loans, 'rare.csv': rare, 'drifting.csv': drifting, 'typo.csv': typo, 'grades.csv': grades },
    copy: ['media/samples/visits.csv', 'test/fixtures/collection/batches.csv'],
    viewport: { width: 2200, height: 1100 },
  });
});
afterAll(() => vs?.close());

const tab = (name) => panel.getByRole('tab', { name, exact: true }).click();
const choice = (name) => panel.getByRole('combobox', { name });
const chosen = (name) => choice(name).locator('option:checked').innerText();
const press = (name) => panel.getByRole('button', { name }).first().click();
const term = (name) => panel.getByRole('table', { name: 'Coefficients' }).getByRole('row', { name });
const scores = () => panel.getByRole('region', { name: 'Held-out scores' }).innerText();
/** Waits for a finished, current fit whose page holds the text. */
const shows = (text) =>
  panel.locator('.page:has(main:not([aria-busy="true"]) .results:not(.stale))', { hasText: text }).waitFor();

async function saveAndOpen(name) {
  await press('Save');
  await vs.saveAs('Save', name);
  await vs.explorerRow(name).waitFor();
  await vs.command('View: Close All Editor Groups');
  await vs.explorerMenu(name, 'Open Model');
  panel = await vs.webview(`header:has-text("${name}")`);
}

async function train(name, target) {
  await vs.command('View: Close All Editor Groups');
  await vs.openFile(name);
  panel = await vs.train(name, target);
}

/** With a lasso, so that there is a path and a second run to compare. No view may be refused or left waiting. */
async function visitEveryView() {
  const chart = (name) => panel.locator('main figure', { hasText: name }).first().waitFor();
  await tab('Coefficients');
  for (const name of ['Column tests', 'Marginal effects']) {
    await press(name);
    await panel.getByRole('table', { name }).waitFor();
  }
  await tab('Method');
  await choice('Penalty').selectOption('l1');
  await shows('· lasso');
  for (const [name, holds] of [
    ['Training', /loss/i],
    ['Path', /loss/i],
    ['Evaluation', 'ROC curve'],
  ]) {
    await tab(name);
    await chart(holds);
  }
  await press('Baselines');
  await panel.getByRole('table', { name: 'Baselines' }).waitFor();
  await tab('Runs');
  for (const at of [0, 1])
    await panel
      .getByRole('checkbox', { name: /^Compare/ })
      .nth(at)
      .check();
  await panel.getByRole('table', { name: 'Compared coefficients' }).waitFor();
}

test('the sample of visits is validated by patient, and the answers in Setup change that', async () => {
  await train('visits.csv', 'headache');
  expect(await scores()).toMatch(/150 groups of patient_id.*latest rows \(visit_date/s);
  await panel.locator('.columns > li', { hasText: /patient_id.*group/s }).waitFor();
  await shows('Standard errors are clustered by patient_id');
  expect(await panel.getByRole('button', { name: 'Use profile intervals' }).count()).toBe(0);
  await press(/Column tests/);
  await shows("Wald's test");
  await tab('Features');
  await choice('Kind').selectOption('cross');
  await choice('With column').waitFor();
  const offered = await choice('Of column').locator('option').allInnerTexts();
  expect(offered).toContain('hours_slept');
  expect(offered).not.toContain('patient_id');
  await tab('Data');
  expect(await chosen(/one person or place/)).toBe('Auto (by patient_id)');
  expect(await chosen(/time order/)).toBe('Auto (by visit_date)');
  expect(await choice(/among trials|in order|weights are|Dates are/).count()).toBe(0);
  await tab('Evaluation');
  await tab('Coefficients');
  await choice(/one person or place/).selectOption('No');
  await shows('On held-out rows, by');
  await shows('A likelihood-ratio test');
  expect(await term(/^patient_id/).count()).toBe(0);

  await choice(/one person or place/).selectOption('null');
  await shows('150 groups of patient_id');
  await vs.showFile('visits.csv');
  await vs.quickFix(1, 2, 'Treat the rows as independent');
  await shows('On held-out rows, by');

  const share = panel.getByRole('textbox', { name: /share in the population/ });
  await share.fill('0.02');
  await share.press('Enter');
  await shows('population with 2% events');
  expect(await choice('Class weights').count()).toBe(0);
});

test('weights that are not whole are sampling weights, until Setup says otherwise', async () => {
  await tab('Data');
  await choice('Row weights').selectOption('hours_slept');
  await shows('weighted by hours_slept');
  expect(await chosen('The weights are')).toBe('Auto (sampling weights)');
  await choice('The weights are').selectOption('frequency');
  await shows('A likelihood-ratio test');
});

test('a rare event leads with average precision, and its finding goes while the threshold is moved', async () => {
  await train('rare.csv', 'fraud');
  expect(await scores()).toContain('Average precision');
  expect(await scores()).not.toContain('Accuracy');
  const finding = panel.getByText('accuracy says little');
  await press(/Set the threshold to/);
  await finding.waitFor({ state: 'detached' });
  await tab('Evaluation');
  await panel.getByText(/probability is above 0\.0\d/).waitFor();
  await press('Reset to 0.5');
  await finding.waitFor();
});

test('once the order of the dates is said, drifting rows lead with their forward scores', async () => {
  await train('drifting.csv', 'sold');
  await tab('Data');
  await choice('Dates are written').selectOption('Day first');
  await shows('The pattern changes with day');
  const text = await scores();
  expect(text).toContain('On the latest rows (day from 2019');
  const auc = /AUC\s+([\d.]+)/.exec(text)![1];
  expect(Number(auc)).toBeLessThan(0.3);
  await tab('Evaluation');
  await shows('in random folds. The scores at the top are those of the latest rows');
  await tab('Runs');
  const runs = panel.getByRole('table', { name: 'Runs' });
  await runs.getByRole('columnheader', { name: 'AUC random folds' }).waitFor();
  await runs.getByRole('cell', { name: `latest ${auc}` }).waitFor();
});

test('a row that a quick fix left out is listed, and can be restored', async () => {
  await train('typo.csv', 'tall');
  await vs.showFile('typo.csv');
  await vs.quickFix(2, 2, 'Leave out the row where height is 175');
  await shows('299 of 300 rows');
  await tab('Data');
  await press('Restore the rows where height is 175');
  await shows('typo.csv · 300 rows');
});

test('a refused count is completed by its fix, and is then spoken of as events among trials', async () => {
  await train('batches.csv', 'faulty');
  await press('Model faulty as events among made trials');
  await shows('Events out of made');
  expect(await choice('Event class').count()).toBe(0);
  await panel.locator('.columns > li', { hasText: /made.*trials/s }).waitFor();
  await tab('Predictions');
  await panel.getByRole('table', { name: 'Predictions' }).getByRole('cell', { name: '14 of 33' }).first().waitFor();
  expect(await panel.getByRole('img', { name: 'wrong' }).count()).toBe(0);
  await tab('Data');
  await tab('What if');
  await panel.getByRole('status', { name: 'Prediction' }).filter({ hasText: 'one trial is an event' }).waitFor();
  await vs.showFile('batches.csv');
  await vs.hover(2, 2, /Predicted faulty: [\d.]+% of the trials/);

  await choice(/among trials/).selectOption('Yes, with sound');
  await choice('What does sound count?').selectOption('The trials without an event');
  await shows('Events against sound');
  await visitEveryView();

  await saveAndOpen('batches.logit.json');
  await shows('1,207 trials');
});

test('ordering the classes lets go of what needs an event, and the order can be changed and saved', async () => {
  await train('grades.csv', 'grade');
  await vs.showFile('grades.csv');
  await vs.quickFix(1, 11, 'Model grade as ordered classes');
  await shows('3 ordered classes');
  await tab('Data');
  await choice(/in order/).selectOption('no');
  await shows('· 3 classes');
  await choice('Event class').selectOption('high');
  await shows('grade = high');
  await tab('Method');
  await choice('Penalty').selectOption('Firth');
  await shows("· Firth's method");
  await tab('Data');
  await choice(/in order/).selectOption('yes');
  await shows('3 ordered classes');
  await term(/^low\|medium/).waitFor();
  expect(
    await term(/^low\|medium/)
      .getByRole('cell')
      .nth(1)
      .innerText(),
  ).toMatch(/^–\s+estimate [\d.]+$/);
  expect(await panel.getByRole('textbox', { name: /share in the population/ }).count()).toBe(0);
  await press('Move high earlier');
  await term(/^low\|high/).waitFor();
  await press('Move high later');
  await term(/^medium\|high/).waitFor();
  await tab('Method');
  expect(await choice('Penalty').locator('option').allInnerTexts()).not.toContain('Firth');
  await vs.showFile('grades.csv');
  await vs.hover(2, 2, /Towards (higher|lower) classes/);

  await visitEveryView();

  await saveAndOpen('grades.logit.json');
  await term(/^low\|medium/).waitFor();
  await shows('means a higher grade');
  await vs.explorerMenu('grades.logit.json', 'Predict');
  await vs.prompt('dose');
  await vs.input('39');
  await vs.prompt('age');
  await vs.input('40');
  await vs.prompt('Prediction by');
  expect((await vs.pickItems()).join('\n')).toMatch(/Predicted grade = high.*Towards higher classes/s);
  await vs.page.keyboard.press('Escape');
});

test('formulas are typed with completion and a preview, and a what-if asks for their sources', async () => {
  const { keyboard } = vs.page;
  await train('loans.csv', 'grade');
  await press(/^Predict whether grade is at least/);
  await shows('grade was left out: the target is computed from it');
  await tab('Columns');

  await press('Compute a column…');
  await keyboard.type('debt / ye');
  await panel.getByRole('option', { name: 'Yearly income numbers' }).waitFor();
  await keyboard.press('Tab');
  await keyboard.type(' + agee ');
  await panel.locator('.formula-box mark', { hasText: /^agee$/ }).waitFor();
  expect(await panel.locator('.formula-form').getByRole('alert').innerText()).toContain('Did you mean "age"?');
  await choice('Formula').fill('debt / `Yearly income`');
  await panel.getByRole('table', { name: 'First values' }).getByRole('row', { name: '50 200 0.25' }).waitFor();
  await panel.getByRole('textbox', { name: 'Name' }).fill('ratio');
  await keyboard.press('Enter');
  await term(/^ratio/)
    .first()
    .waitFor();

  await press('Filter rows…');
  await keyboard.type('age >= 18 AND region != "te');
  await keyboard.press('Enter');
  await panel.getByText(/^Keeps \d+ of 400 rows$/).waitFor();
  await keyboard.press('Enter');
  await shows('by the row filter age >= 18 AND region != "test"');

  await tab('Predictions');
  await tab('What if');
  await panel.getByRole('textbox', { name: 'Yearly income' }).fill('0');
  await panel.getByText(/^ratio is missing \(from debt/).waitFor();
  expect(await panel.getByRole('textbox', { name: 'ratio' }).count()).toBe(0);

  await press('Remove the formula of high grade');
  await panel.getByText('There is no column "high grade" to be the target').waitFor();
});
