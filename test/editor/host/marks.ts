import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { percent } from '../../../src/core/format';
import { customers } from '../customers';
import { accepting, edit, file, finished, hoverAt, lab, panelOf, problems, run, termsOf } from './harness';
import { test, trained, until, withSetting } from './harness';

const TAX = new vscode.Range(0, 13, 0, 16);

async function marked(uri: vscode.Uri, code: string) {
  const document = await vscode.workspace.openTextDocument(uri);
  return problems(uri, code)
    .map(({ range }) => document.getText(range))
    .sort();
}

async function leaveOutTax(uri: vscode.Uri) {
  const actions = (await run('vscode.executeCodeActionProvider', uri, TAX)) as vscode.CodeAction[];
  const { command, arguments: args } = actions.find(({ title }) => /leave.*tax/i.test(title))!.command!;
  await accepting(command, ...args!);
}

test('a collinear column is marked on its header cell, with its partner', async () => {
  const { uri } = await trained();
  await until(() => problems(uri).length, 'diagnostics');
  assert.deepEqual(await marked(uri, 'collinear'), ['spend', 'tax']);
  const { relatedInformation } = problems(uri, 'collinear').find(({ range }) => range.isEqual(TAX))!;
  assert.ok(relatedInformation![0].location.range.isEqual(new vscode.Range(0, 7, 0, 12)));
});

test('a quick fix leaves the column out and refits, and closing the panel clears the marks', async () => {
  const experiment = await trained(await file('a.csv', `${customers()}1,2\n`));
  await until(() => problems(experiment.uri).length, 'diagnostics');
  await leaveOutTax(experiment.uri);
  assert.ok(!termsOf(await finished(experiment)).includes('tax'));
  await until(() => problems(experiment.uri).length, 'diagnostics');
  assert.deepEqual(
    [await marked(experiment.uri, 'collinear'), await marked(experiment.uri, 'ragged-row')],
    [[], ['1,2']],
  );
  panelOf(experiment).tab.dispose();
  assert.deepEqual(problems(experiment.uri), []);
});

test('Check Columns marks without training, and its quick fix goes on to train', async () => {
  const uri = await file();
  await run('logitLab.checkColumns', uri);
  await until(() => problems(uri).length, 'diagnostics');
  assert.deepEqual([await marked(uri, 'collinear'), lab().panels.size], [['spend', 'tax'], 0]);
  await leaveOutTax(uri);
  assert.ok(!termsOf(await finished(lab().experimentOf(uri)!)).includes('tax'));
});

test('marks follow edits, and clear when they no longer hold', async () => {
  const uri = await file();
  await run('logitLab.checkColumns', uri);
  await edit(uri, new vscode.Range(0, 0, 0, 0), '😀 ');
  await until(() => problems(uri, 'collinear').some(({ range }) => range.start.character === 16), 'the marks to move');
  assert.deepEqual(await marked(uri, 'collinear'), ['spend', 'tax']);
  await edit(uri, new vscode.Range(1, 0, 2, 0), '5,50,9000,pro,no\n1,2\n');
  await until(() => problems(uri, 'ragged-row').length, 'the new marks');
  assert.deepEqual(problems(uri, 'collinear'), []);
});

test('a setting hides the less severe marks', async () => {
  const { uri } = await trained();
  await until(() => problems(uri).length, 'diagnostics');
  await withSetting('logitLab.problems.minimumSeverity', 'error', () => until(() => !problems(uri).length, 'no marks'));
  await until(() => problems(uri).length, 'the marks to come back');
});

test('a header cell explains its column, and a row gives its prediction', async () => {
  const { uri } = await trained();
  assert.match(await hoverAt(uri, 0, 2), /\*\*months\*\*[^]*odds/);
  assert.match(await hoverAt(uri, 0, 14), /VIF[^]*spend|spend[^]*VIF/);
  assert.match(
    await hoverAt(uri, 5, 1),
    /Predicted churn = (yes|no)[^]*Final model.*Probability of yes[^]*Held out.*Probability of yes/,
  );
  await withSetting('logitLab.hover.rows', false, async () => assert.equal(await hoverAt(uri, 5, 1), ''));
});

test("a row's hover gives the held-out probability that Predictions lists", async () => {
  const experiment = await trained();
  await experiment.analyse({ kind: 'rows', order: 'file', offset: 4, count: 1 });
  const [{ line, probability }] = (experiment.analyses.states.rows as { value }).value.rows;
  const [, shown] = /Held out.*?([\d.]+)%/.exec((await hoverAt(experiment.uri, line, 1)).replaceAll('\\', ''))!;
  assert.equal(`${shown}%`, percent(probability));
});

test('a fix that is not one changes nothing', async () => {
  const experiment = await trained();
  const { options } = experiment;
  for (const fix of [null, { change: { kind: 'set', options: { folds: 'x' } } }, { action: 'workbench.action.quit' }]) {
    await run('logitLab.applyFix', experiment.uri, fix);
  }
  assert.deepEqual([experiment.options, experiment.view.status.kind], [options, 'done']);
});
