// The panel's views in a real VS Code. The tests on the first sample share one panel, and run in order.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';
const sample = (name) => `media/samples/${name}.csv`;

let vs;
let panel;

const button = (name) => panel.getByRole('button', { name, exact: true });
const table = (name) => panel.getByRole('table', { name, exact: true });
const rows = (name) => table(name).locator('tbody tr');
const select = (name) => panel.getByRole('combobox', { name, exact: true });
const chart = (name) => panel.getByRole('figure', { name, exact: true });
const open = (name) => panel.getByRole('tab', { name, exact: true }).click();
const text = (locator) => expect.poll(() => locator.innerText());
const header = () => text(panel.locator('header:not(:has([role=status]))'));
const score = async (name) =>
  parseFloat(await panel.locator('.scores dl > div', { hasText: name }).locator('strong').innerText());
const confusion = async () =>
  (await rows('Confusion matrix').locator('td').allInnerTexts()).map((cell) => Number(cell.replaceAll(',', '')));
const sum = (values) => values.reduce((total, value) => total + value);

async function train(name, target) {
  await vs.command('View: Close All Editors');
  await vs.openFile(name);
  panel = await vs.train(name, target);
  await button('Setup').click();
}

async function saveModelOf(stem, target) {
  await train(`${stem}.csv`, target);
  await button('Save').click();
  await vs.saveAs('Save Model');
  await vs.notification(`Saved ${stem}.logit.json`);
  await vs.command('View: Close All Editors');
}

async function clickChart(name, fraction) {
  const canvas = chart(name).locator('canvas');
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: fraction * width, y: height / 2 } });
}

beforeAll(async () => {
  const marked = readFileSync(sample('churn'), 'utf8').replace('contract', MARKUP).replaceAll('Invoice', '<b>x</b>');
  // Spending is in very small units, and the column that follows it is blanked to a constant.
  const cents = customers().replace(/^(\d+),(\d+)\.(\d+),[\d.]+/gm, '$1,$2$30000,0');
  const coded = `age,cured\n${Array.from({ length: 60 }, (_, i) => `${i % 10 ? 20 + i : -99},${i % 3 ? 0 : 1}\n`).join('')}`;
  vs = await launch({
    copy: ['churn', 'collinear', 'three-classes', 'xor', 'exams'].map(sample),
    files: { 'marked.csv': marked, 'cents.csv': cents, 'coded.csv': coded },
  });
});

afterAll(() => vs?.close());

describe('two classes', () => {
  beforeAll(() => train('churn.csv', 'churned'));

  test('the coefficients start with the most important column, and sort by a heading', async () => {
    await text(rows('Coefficients').first()).toMatch(/contract\s+vs Monthly/);
    await text(rows('Coefficients').nth(2)).toMatch(/Two years\s+0\.0887/);
    await button('Column').click();
    await button('Column').click();
    await text(rows('Coefficients').first()).toContain('tenure_months');
  });

  test('a unit is changed in place, and a bad one is refused', async () => {
    const tenure = rows('Coefficients').first();
    await text(tenure).toMatch(/per 10\s+0\.699/);
    await tenure.getByRole('button', { name: 'per 10' }).click();
    const unit = panel.getByRole('textbox', { name: 'Unit of tenure_months' });
    await unit.fill('-1');
    await text(tenure).toContain('Enter a number above 0.');
    await unit.fill('12');
    await unit.press('Enter');
    // 0.699 ^ 1.2
    await text(tenure).toMatch(/per 12\s+0\.651/);
  });

  test("Enter opens a column's chart, which can be read as a table, and a click shuts it", async () => {
    await rows('Coefficients').first().press('Enter');
    const effect = panel.getByRole('group', { name: 'Effect of tenure_months' });
    await text(effect).toContain('falls from 40.9% at tenure_months = 1 to 5.2% at 72');
    await button('Show as a table: Probability that churned = Yes').click();
    await text(effect.getByRole('row').nth(1)).toMatch(
      /Other columns held fixed\s+1\.000\s+40\.9%\s+3\d\.\d% to 4\d\.\d%/,
    );
    await rows('Coefficients').first().getByRole('cell').first().click();
    await effect.waitFor({ state: 'detached' });
  });

  test('the keyboard moves among the coefficients, and each is explained', async () => {
    await rows('Coefficients').first().focus();
    await vs.page.keyboard.press('ArrowDown');
    await text(panel.getByRole('tooltip')).toMatch(/support_calls.*odds/s);
    await vs.page.keyboard.press('Escape');
    await panel.getByRole('tooltip').waitFor({ state: 'detached' });
  });

  test('an analysis runs when its section is opened, and again after a refit', async () => {
    await panel.getByRole('button', { name: /^Column tests/ }).click();
    await text(table('Column tests')).toContain('region');
    await panel.getByRole('checkbox', { name: 'region', exact: true }).click();
    await text(table('Column tests')).not.toContain('region');
    await panel.getByRole('button', { name: /^Column tests/ }).click();
  });

  test('nested runs are compared by a likelihood-ratio test', async () => {
    await open('Runs');
    for (const at of [0, 1]) await rows('Runs').nth(at).getByRole('checkbox').check();
    // Four regions are three terms.
    await text(rows('Likelihood-ratio tests').locator('td').nth(3)).toBe('3');
    await chart('ROC curve').waitFor();
  });

  test('arrow keys change the tab, and a chart can be read as a table', async () => {
    await open('Coefficients');
    await vs.page.keyboard.press('ArrowRight');
    await button('Show as a table: Loss').press('Enter');
    // From zero every probability is a half, so the loss is log 2.
    await text(rows('Loss').first()).toMatch(/Training\s+0\s+0\.6931/);
  });

  test('solvers are overlaid', async () => {
    await button('Compare solvers').click();
    await text(table('Solvers')).toMatch(/Newton.*L-BFGS.*Gradient descent/s);
    await button('Compare solvers').click();
  });

  test('the threshold moves by keyboard and on the chart, and the accuracy follows', async () => {
    await open('Evaluation');
    const before = await confusion();
    await panel.getByRole('slider', { name: 'Threshold' }).press('End');
    await expect.poll(confusion).toEqual([before[0] + before[1], 0, before[2] + before[3], 0]);
    await clickChart('Scores by class', 0.3);
    await expect.poll(async () => (await confusion())[3]).toBeGreaterThan(before[3]);
    const after = await confusion();
    expect(sum(after)).toBe(sum(before));
    await expect.poll(() => score('Accuracy')).toBeCloseTo((100 * (after[0] + after[3])) / sum(after), 0);
    await text(panel.getByRole('region', { name: 'Held-out scores' })).toMatch(/Accuracy at 0\.\d+/);
    await button('Reset to 0.5').click();
    await expect.poll(confusion).toEqual(before);
  });

  test('charts are drawn again in a new theme', async () => {
    const picture = () =>
      chart('ROC curve')
        .locator('canvas')
        .evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await vs.command('Preferences: Toggle between Light/Dark Themes');
    await expect.poll(picture).not.toBe(before);
  });

  test('the what-if form answers as it is typed in, and warns outside the training range', async () => {
    await open('Predictions');
    await open('What if');
    const answer = panel.getByRole('status', { name: 'Prediction' });
    const probability = async () => parseFloat(await answer.innerText());
    const before = await probability();
    await panel.getByRole('textbox', { name: 'support_calls' }).fill('9');
    await expect.poll(probability).toBeGreaterThan(before);
    await text(answer).toMatch(/support_calls.*range/);
  });

  test('the lasso offers only its solvers, and its path stays after a pick', async () => {
    await open('Method');
    await select('Solver').selectOption('lbfgs');
    await text(select('Solver').locator('option:checked')).toBe('L-BFGS');
    await select('Penalty').selectOption('l1');
    await header().toContain('lasso');
    expect(await select('Solver').locator('option').allInnerTexts()).toEqual([
      'Auto',
      'Newton',
      'Gradient descent',
      'SAGA',
    ]);
    await open('Path');
    await clickChart('Held-out loss', 0.25);
    await button('Fit at this strength').click();
    await expect.poll(() => select('Strength').inputValue()).toBe('fixed');
    await open('Coefficients');
    await text(table('Coefficients')).toContain('shrunk to zero');
    await open('Path');
    await button('Cross-validated minimum').click();
    await expect.poll(() => select('Strength').inputValue()).toBe('cv');
  });

  test('an invalid number is explained', async () => {
    const folds = panel.getByRole('textbox', { name: 'Folds' });
    await folds.fill('1');
    await folds.press('Enter');
    await text(panel.getByRole('alert')).toContain('2 to 100');
    await folds.fill('3');
    await folds.press('Enter');
    await text(panel.getByRole('region', { name: 'Held-out scores' })).toContain('3-fold');
  });

  test('after a refusal the old result is marked, and the controls still work', async () => {
    await select('Target').selectOption('monthly_bill');
    await text(panel.getByRole('alert')).toContain('continuous');
    await header().toContain('Out of date');
    await select('Target').selectOption('churned');
    await header().not.toContain('Out of date');
  });

  test('a score stays on one line in a very narrow panel', async () => {
    const size = vs.page.viewportSize();
    await vs.page.setViewportSize({ width: 900, height: 900 });
    await expect.poll(() => panel.evaluate(() => innerWidth)).toBeLessThan(300);
    const fits = await panel
      .locator('.scores strong')
      .evaluateAll((all) =>
        all.map((one) => [
          one.getClientRects().length,
          one.getBoundingClientRect().right <= one.closest('dl > div').getBoundingClientRect().right,
        ]),
      );
    expect(fits).toEqual(Array.from({ length: 3 }, () => [1, true]));
    await vs.page.setViewportSize(size);
  });

  test('no view is wider than half an editor', async () => {
    const size = vs.page.viewportSize();
    await vs.page.setViewportSize({ width: 1340, height: 900 });
    await panel.locator('.page:not(.wide)').waitFor();
    for (const name of await panel.getByRole('tablist', { name: 'Views' }).getByRole('tab').allInnerTexts()) {
      await open(name);
      await expect
        .poll(() => panel.locator('html').evaluate((page) => page.scrollWidth - page.clientWidth))
        .toBeLessThanOrEqual(0);
    }
    await vs.page.setViewportSize(size);
  });
});

test('a collinear group is cut to its representative in one click', async () => {
  await train('collinear.csv', 'sold_quickly');
  await open('Collinearity');
  await text(panel.getByRole('region', { name: 'Exact dependencies' })).toContain('total_fees = agent_fee + legal_fee');
  const measured = await rows('Variance inflation factors').count();
  await panel.getByRole('tabpanel').getByRole('button', { name: 'Keep only' }).first().click();
  await expect.poll(() => rows('Variance inflation factors').count()).toBeLessThan(measured);
});

test('a cross added in the setup solves XOR', async () => {
  await train('xor.csv', 'label');
  expect(await score('AUC')).toBeLessThan(0.6);
  await open('Features');
  await select('Kind').selectOption('cross');
  await button('Add feature').click();
  await expect.poll(() => score('AUC')).toBeGreaterThan(0.95);
  await open('Predictions');
  await open('Boundary');
  await chart('Decision boundary').locator('canvas').waitFor();
  const up = await select('Up').inputValue();
  await select('Across').selectOption(up);
  await open('Rows');
  await open('Boundary');
  expect(await select('Across').inputValue()).toBe(up);
});

test('a rule of two conditions is added in the setup', async () => {
  await open('Features');
  await select('Kind').selectOption('rules');
  await panel.getByRole('textbox', { name: 'Value', exact: true }).fill('0');
  await button('Add a condition').click();
  await select('And where').selectOption('x2');
  await select('Test').last().selectOption('opposite');
  await panel.getByRole('textbox', { name: 'Value', exact: true }).last().fill('0.5');
  await button('Add feature').click();
  await button('Remove x1 > 0 and x2 ≤ 0.5').waitFor();
});

test("gradient descent is followed from a start, and the boundary's equation with it", async () => {
  async function enter(name, value) {
    const field = panel.getByRole('textbox', { name, exact: true });
    await field.fill(value);
    await field.press('Enter');
  }
  const equations = () => text(panel.getByRole('list', { name: 'Equations of the boundary' }));
  const slider = () => panel.getByRole('slider', { name: 'Iteration' });
  const moment = () => expect.poll(() => slider().getAttribute('aria-valuetext'));
  await train('exams.csv', 'admitted');
  await open('Predictions');
  await open('Boundary');
  await equations().toContain('−22.45 + 0.1918 × exam1 + 0.1741 × exam2 = 0');
  await button('Replay the fit').click();
  await open('Method');
  await select('Solver').selectOption('gd');
  await enter('Iteration limit', '3');
  await enter('Learning rate', '0.001');
  await enter('Start', '-24, 0.2, 0.2');
  await select('Scaling').selectOption('none');
  // The figures are NumPy's, by the functions of test/fixtures/descent/make.py.
  await moment().toBe('Iteration 3 of 3, loss 0.261284');
  await slider().press('Home');
  await equations().toContain('−24.00 + 0.2000 × exam1 + 0.2000 × exam2 = 0');
  await slider().press('ArrowRight');
  await moment().toBe('Iteration 1 of 3, loss 0.263649');
  await text(table('Coefficients at iteration 1')).toMatch(/exam1\s+0\.197723\s+0\.804635/);
  await button('Play').click();
  await moment().toContain('Iteration 3 of 3');
  await button('What scaling is worth').click();
  await button('Use standardised terms').click();
  await moment().toMatch(/^Iteration 3 of \d+, loss 0\.261947$/);
});

test('three classes have a whole confusion matrix, and one can be set against the rest', async () => {
  await train('three-classes.csv', 'commute');
  await open('Evaluation');
  await expect.poll(confusion).toHaveLength(9);
  await select('Event class').selectOption('Bike');
  await header().toContain('Probability that commute = Bike');
  await expect.poll(confusion).toHaveLength(4);
  await select('Event class').selectOption('');
  await expect.poll(confusion).toHaveLength(9);
});

test('Judge opens Evaluation, and the test accuracy of an opened model follows its matrix', async () => {
  await saveModelOf('xor', 'label');
  await vs.explorerMenu('xor.logit.json', 'Open Model');
  panel = await vs.webview('table[aria-label="Coefficients"]');
  await vs.command('Logit Lab: Judge Model on a Test File');
  await vs.prompt('Judge');
  await vs.pick('xor.csv');
  const accuracy = panel.locator('.figures > div', { hasText: 'Test accuracy' });
  await accuracy.waitFor();
  const before = await confusion();
  await panel.getByRole('slider', { name: 'Threshold' }).press('Home');
  await expect.poll(confusion).toEqual([0, before[0] + before[1], 0, before[2] + before[3]]);
  const tops = await panel.locator('.view > .figures dd').evaluateAll((all) => all.map((one) => one.offsetTop));
  expect(tops).toEqual([tops[0], tops[0], tops[0]]);
  expect(await accuracy.locator('dt').innerText()).toBe('Test accuracy at 0');
  expect(parseFloat(await accuracy.locator('dd').innerText())).toBeCloseTo(
    (100 * (before[2] + before[3])) / sum(before),
    1,
  );
  await vs.command('Notifications: Clear All Notifications');
});

test('an odds ratio near 1 keeps the digits that tell it from 1 and from its interval', async () => {
  await train('cents.csv', 'churn');
  await text(rows('Coefficients').filter({ hasText: 'spend' })).toMatch(/per 1[0,]+\s/);
  await select('Numbers are per').selectOption('one');
  await text(rows('Coefficients').filter({ hasText: 'spend' })).toMatch(/per 1\s/);
  const [, ratio, low, high] = /(1\.\d+)\s+(1\.\d+) to (1\.\d+)/
    .exec(await rows('Coefficients').filter({ hasText: 'spend' }).innerText())
    .map(Number);
  expect([1 < low, low < ratio, ratio < high]).toEqual([true, true, true]);
});

test('a slow solver is watched from its first run, and Cancel stops it', async () => {
  await saveModelOf('churn', 'churned');
  // At this rate the fit does not end by itself.
  const path = join(vs.folder, 'churn.logit.json');
  const model = JSON.parse(readFileSync(path, 'utf8'));
  Object.assign(model.options, { solver: 'gd', learningRate: 1e-6, maxIterations: 1e9 });
  writeFileSync(path, JSON.stringify(model));
  await vs.explorerMenu('churn.logit.json', 'Retrain from Model');
  await vs.prompt('Retrain on which file?');
  await vs.pick('churn.csv');
  panel = await vs.webview('main[aria-busy="true"] canvas');
  await text(chart('Loss')).toContain('is still running');
  await text(chart('Loss')).not.toBe(await chart('Loss').innerText());
  await button('Cancel').click();
  await text(panel.getByRole('alert')).toContain('Training was cancelled.');
  expect(await chart('Loss').count()).toBe(0);
});

test('a sample is offered for training, and what is made from it goes to the workspace', async () => {
  await vs.command('Notifications: Clear All Notifications');
  await vs.command('View: Close All Editors');
  await vs.command('Logit Lab: Open a Sample');
  await vs.prompt('Open a Sample');
  await vs.pick('xor.csv');
  await vs.tab('xor.csv').waitFor();
  await vs.command('File: New Untitled Text File');
  await vs.tab('Untitled-1').waitFor();
  await vs.command('Logit Lab: Train Logistic Regression');
  await vs.prompt('Train on which file?');
  expect((await vs.pickItems())[0]).toMatch(/xor\.csv\s*outside the workspace/);
  await vs.page.keyboard.press('Enter');
  await vs.prompt('Train on xor.csv');
  await vs.pick('label');
  panel = await vs.webview('main[aria-busy="false"] .scores');
  await button('Export').click();
  await vs.prompt('Export Model');
  await vs.pick('Spark SQL expression');
  await vs.saveAs('Export Model');
  await vs.explorerRow('xor-spark-sql.sql').waitFor();
});

describe('leaving the panel', () => {
  const saved = (name) => readFileSync(join(vs.folder, name));
  const pasted = (type) =>
    vs.page.evaluate(async (type) => (await (await navigator.clipboard.read())[0].getType(type)).text(), type);
  beforeAll(() => train('marked.csv', 'churned'));

  test('a table is copied as a table, and its markup stays text', async () => {
    await button('Copy the table: Coefficients').click();
    await button('Copied: Coefficients').waitFor();
    const lines = (await pasted('text/plain')).split('\n');
    expect(lines[0]).toBe('Term\tComparison\tOdds ratio\t95% interval\tp\tEstimate\tStandard error');
    expect(lines).toContain(`${MARKUP}=Two years\tvs Monthly\t0.0887\t0.0548 to 0.143\t<0.001\t-2.42\t0.246`);
    expect(lines).toContain('monthly_bill\tper 10\t1.68\t1.29 to 2.19\t<0.001\t0.517\t0.135');
    expect(await pasted('text/html')).toContain('<td>&lt;img src=x onerror=alert(1)&gt;=Two years</td>');
  });

  test.each([
    ['Coefficients', 'Forest plot', 'forest.png'],
    ['Evaluation', 'ROC curve', 'roc.png'],
  ])('a chart of %s is saved for print, whatever the theme', async (view, title, name) => {
    await open(view);
    await button(`Save as a picture: ${title}`).click();
    await vs.saveAs('Save Picture', name);
    await vs.notification(`Saved ${name}`);
    const { width, paper, inked } = await vs.page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0.2 * image.height, image.width, 0.6 * image.height);
      return {
        width: image.width,
        paper: Array.from(data.slice(0, 4)),
        inked: data.filter((value) => value < 100).length,
      };
    }, saved(name).toString('base64'));
    expect([width, paper]).toEqual([2576, [255, 255, 255, 255]]);
    expect(inked).toBeGreaterThan(20_000);
    expect(saved(name).subarray(37, 41).toString()).toBe('pHYs');
  });

  test('a report is written from the panel, and from the palette by the extension that is given', async () => {
    await button('Export').click();
    await vs.prompt('Export Model');
    await vs.pick('Report as a web page');
    await vs.saveAs('Export Report');
    await vs.notification('Saved marked-report.html');
    expect(saved('marked-report.html').toString()).toMatch(/Unadjusted[^]*Calibration slope/);
    await vs.command('Logit Lab: Export Report');
    await vs.prompt('Export Report');
    await vs.pick('Report as a web page');
    await vs.saveAs('Export Report', 'paper.docx');
    await vs.notification('Saved paper.docx');
    expect(saved('paper.docx').subarray(0, 2).toString()).toBe('PK');
  });

  test('the report of a run whose file has changed goes without the rows', async () => {
    writeFileSync(join(vs.folder, 'marked.csv'), saved('marked.csv').toString().replace(',24,', ',25,'));
    await header().toContain('Out of date');
    await vs.command('Logit Lab: Export Report');
    await vs.prompt('is out of date');
    await vs.pick('Use it as it is');
    await vs.prompt('Export Report');
    await vs.pick('Report as a web page');
    await vs.saveAs('Export Report', 'earlier');
    await vs.notification('Saved earlier.html');
    expect(saved('earlier.html').toString()).toContain('The data were not at hand');
  });
});

test("Setup shows a column's missing-value codes, and takes others", async () => {
  await train('coded.csv', 'cured');
  const reading = () => text(panel.locator('li.feature .reading'));
  await reading().toContain('6 missing');
  await button('How age is read').click();
  const codes = panel.getByRole('textbox', { name: 'Missing codes' });
  expect(await codes.inputValue()).toBe('-99');
  await codes.fill('-99; 21');
  await codes.press('Enter');
  await reading().toContain('7 missing');
  await button('Guess the missing codes of age').click();
  await reading().toContain('6 missing');
});

test('markup in names and levels stays text', async () => {
  await train('marked.csv', 'churned');
  await rows('Coefficients').first().hover();
  await text(panel.getByRole('tooltip')).toContain(MARKUP);
  await text(table('Coefficients')).toContain('<b>x</b>');
  for (const name of ['Training', 'Predictions', 'Collinearity']) {
    await open(name);
    await text(panel.locator('main')).toContain(MARKUP);
  }
  expect(await panel.locator('img').count()).toBe(0);
});

test('the panel threw nothing and broke no policy', () => {
  expect(vs.errors.filter((error) => /Content Security Policy|TypeError|RangeError/.test(error))).toEqual([]);
});
