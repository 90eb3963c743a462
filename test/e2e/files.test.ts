// Tables that are no CSV files, and what can be done with a scored file.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterEach, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { launch } from './launch.mjs';

let vs;
afterEach(() => vs?.close());

const TRAIN = 'Train Logistic Regression';
const path = (name) => join(vs.folder, name);
const settled = (text) => vs.webview(`body:has-text(${JSON.stringify(text)}) main:not([aria-busy="true"])`);
const press = async (text, name) => (await vs.notification(text)).getByRole('button', { name }).click();

async function pickSheet(name) {
  await vs.prompt('Which sheet of study.xlsx?');
  await vs.pick(name);
}

function renameWard(from, to) {
  const parts = unzipSync(readFileSync(path('study.xlsx')));
  parts['xl/sharedStrings.xml'] = strToU8(strFromU8(parts['xl/sharedStrings.xml']).replace(from, to));
  writeFileSync(path('study.xlsx'), zipSync(parts));
}

test('a sheet is trained on, marked, scored and judged, and follows its workbook through a change and a reload', async () => {
  vs = await launch({ copy: ['test/fixtures/workbooks/study.xlsx', 'test/fixtures/workbooks/encrypted.xlsx'] });
  await vs.explorerMenu('encrypted.xlsx', TRAIN);
  await press('encrypted.xlsx is encrypted', 'OK');

  await vs.explorerMenu('study.xlsx', TRAIN);
  await pickSheet('Visits');
  await vs.prompt('Train on study.xlsx [Visits]');
  await vs.pick('relapsed');
  const panel = await settled('south');
  await vs.showFile('study.xlsx [Visits]');
  await vs.hover(3, 63, 'seen was left out');
  await vs.hover(5, 2, /probability|chance|%/);

  renameWard('south', 'west');
  await vs.editor.locator('.view-line', { hasText: 'west' }).first().waitFor();
  await panel.getByRole('button', { name: 'Retrain' }).waitFor();
  await panel.getByRole('button', { name: 'Retrain' }).click();
  await settled('west');

  await vs.reload();
  await settled('west');
  await vs.showFile('study.xlsx [Visits]');
  await vs.hover(3, 63, 'seen was left out');

  await vs.command('Logit Lab: Judge Model on a Test File');
  await vs.prompt('Judge the model on which file?');
  await vs.pick('study.xlsx');
  await pickSheet('Later visits');
  await press('Scored 30 of 30 rows', 'OK');

  await vs.explorerMenu('study.xlsx', 'Predict Rows of a CSV');
  await pickSheet('Later visits');
  await vs.saveAs('Save Predictions');
  await vs.notification('Scored 30 of 30 rows into study-Later visits-scored.csv');
  expect(readFileSync(path('study-Later visits-scored.csv'), 'utf8')).toContain('seen,probability,predicted,note');
});

test('a text file and an untitled tab are trained on where they are, and a scored file is filled and narrowed', async () => {
  const [header, first, second] = customers().split('\n');
  vs = await launch({
    files: { 'a.txt': customers(), 'new.dat': `${header}\n${first}\n${second.replace(/^[^,]*/, '')}\n` },
  });
  await vs.openFile('a.txt');
  await vs.menu(vs.editor, TRAIN);
  await vs.prompt('Train on a.txt');
  await vs.pick('churn');
  await settled('a.txt');
  expect(await vs.page.locator('.editor-actions').getByRole('button', { name: TRAIN }).count()).toBe(0);

  await vs.explorerMenu('new.dat', 'Predict Rows of a CSV');
  await vs.saveAs('Save Predictions');
  await vs.notification('Scored 1 of 2 rows');
  await press('Scored 1 of 2 rows', 'Score the Rest with Typical Values');
  await press('Scored 2 of 2 rows', 'Choose Columns');
  await vs.prompt('Columns to keep');
  await vs.pick('churn');
  await vs.quickInput.getByRole('button', { name: 'OK', exact: true }).click();
  const scored = () => readFileSync(path('new-scored.dat'), 'utf8');
  await vs.notification('Scored 2 of 2 rows');
  expect(scored()).not.toContain('churn');
  expect(scored()).toContain('is missing, and was taken as');

  await vs.command('File: New Untitled Text File');
  await vs.page.locator('.tab.active', { hasText: 'Untitled-1' }).waitFor();
  await vs.editor.click();
  await vs.page.keyboard.insertText(customers());
  await vs.command(`Logit Lab: ${TRAIN}`);
  await vs.prompt('Train on Untitled-1');
  await vs.pick('churn');
  await settled('Untitled-1');
});
