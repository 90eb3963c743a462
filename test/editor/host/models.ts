import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { customers } from '../customers';
import { accepting, beside, file, finished, lab, panelOf, read, run, test, trained, until, write } from './harness';

export async function saved() {
  const experiment = await trained();
  await experiment.change({ kind: 'leaveOut', columns: ['tax'] });
  experiment.setThreshold(0.3);
  await accepting('logitLab.save', experiment.uri);
  return { experiment, uri: beside(experiment.uri, 'customers.logit.json') };
}

test('a saved model opens in a panel, and predicts what the live one does', async () => {
  const { experiment, uri } = await saved();
  await run('logitLab.openModel', uri);
  const [live, opened] = [panelOf(experiment), panelOf({ uri })];
  await until(() => opened.subject.model, 'the model');
  for (const panel of [live, opened]) panel.whatIf(['12', '55.5', 'plus']);
  assert.deepEqual(opened.state().whatIf, live.state().whatIf);
  assert.ok(opened.state().whatIf!.prediction.probability! > 0);
  assert.deepEqual([opened.state().source, opened.state().options.threshold], ['model', 0.3]);
});

test("a model file's panel says when the file is damaged, and recovers with it", async () => {
  const { uri } = await saved();
  const text = await read(uri);
  await run('logitLab.openModel', uri);
  const { subject } = panelOf({ uri });
  await until(() => subject.model, 'the model');
  // A new watcher misses what happens before it has started, so the file is written until it is noticed.
  await until(async () => subject.view.status.kind === 'failed' || write(uri, text.slice(0, 200)), 'a failure');
  assert.match((subject.view.status as { message }).message, /customers\.logit\.json/);
  assert.equal(subject.model, null);
  await write(uri, text);
  await until(() => subject.model, 'the model to come back');
});

test('the editor checks a model file against the schema', async () => {
  const { uri } = await saved();
  await write(uri, (await read(uri)).replace(/"converged": ?true/, '"converged": "yes"'));
  await vscode.window.showTextDocument(uri);
  await until(() => vscode.languages.getDiagnostics(uri).length, 'the schema to be applied');
  assert.deepEqual(
    vscode.languages.getDiagnostics(uri).map(({ message }) => message),
    ['Incorrect type. Expected "boolean".'],
  );
});

test('a model file retrains with its own options', async () => {
  const { experiment } = await saved();
  const text = await read(beside(experiment.uri, 'customers.logit.json'));
  const data = await file('only of its name.csv', customers({ seed: 3, rows: 250 }));
  await write(beside(data, 'a.logit.json'), text.replace('customers.csv', 'only of its name.csv'));
  await accepting('logitLab.retrainFromModel', beside(data, 'a.logit.json'));
  const { model } = await finished(lab().experimentOf(data)!);
  assert.deepEqual([model!.data.rows, model!.options.exclude, model!.options.threshold], [250, ['tax'], 0.3]);
});

test('Retrain from Model finds its columns in another letter case, and the controls follow', async () => {
  const experiment = await trained(await file('loud.csv'));
  await experiment.change({ kind: 'leaveOut', columns: ['tax'] });
  await accepting('logitLab.save', experiment.uri);
  await write(
    experiment.uri,
    customers().replace(/.*/, (header) => header.toUpperCase()),
  );
  await accepting('logitLab.retrainFromModel', beside(experiment.uri, 'loud.logit.json'));
  const { options, view } = await finished(experiment);
  assert.deepEqual([options.target, options.exclude, view.stale], ['CHURN', ['TAX'], null]);
});

test('Predict Rows of a CSV keeps every row, and the separator', async () => {
  panelOf(await trained()).tab.reveal();
  const uri = await file('new.csv', 'months;spend;tax;plan\n3;90,5;18,2;basic\n50;25,5;5,5;unheard of\n');
  await accepting('logitLab.predictFile', uri);
  const [header, first, second] = (await read(beside(uri, 'new-scored.csv'))).split(/\r?\n/);
  assert.match(header, /^months;spend;tax;plan;/);
  assert.match(first, /^3;90,5;18,2;basic;.*0,\d+/);
  assert.match(second, /^50;25,5;5,5;unheard of;/);
});

test('rows whose target is blank are scored on their own', async () => {
  const { uri } = await trained(await file('a.csv', `${customers()}3,90,18,basic,\n50,25,5,pro,\n`));
  await accepting('logitLab.scoreBlankRows', uri);
  assert.equal((await read(beside(uri, 'a-blank-scored.csv'))).trim().split('\n').length, 3);
});

test('test scores outlast a new threshold, and not a new model', async () => {
  const experiment = await trained();
  await write(
    vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, '0 first.csv'),
    customers({ seed: 4, rows: 150 }),
  );
  await accepting('logitLab.testFile', experiment.uri);
  experiment.setThreshold(0);
  const value = panelOf(experiment).state().test!;
  assert.deepEqual([value.name, value.rowsScored], ['0 first.csv', 150]);
  await experiment.change({ kind: 'leaveOut', columns: ['tax'] });
  assert.equal(panelOf(experiment).state().test, null);
});

test('Export writes code beside the data and opens it', async () => {
  const { uri } = await trained();
  await accepting('logitLab.export', uri);
  assert.match(await read(beside(uri, 'customers-model.ts')), /export function/);
  await until(() => vscode.window.activeTextEditor?.document.languageId === 'typescript', 'the exported file');
});
