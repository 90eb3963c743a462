import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { customers } from '../customers';
import { accepting, beside, edit, extension, file, finished, lab, lines, panelOf, problems } from './harness';
import { read, run, termsOf, test, trained, until, withSetting, write } from './harness';
import { memoryFiles } from './memory-files';

const latin1 = (text: string) => Buffer.from(text, 'latin1');

test('every command of the manifest is registered', async () => {
  const registered = await vscode.commands.getCommands();
  for (const { command } of extension.packageJSON.contributes.commands)
    assert.ok(registered.includes(command), command);
});

test('training guesses the target and opens a panel beside the file', async () => {
  const experiment = await trained();
  const state = panelOf(experiment).state();
  assert.deepEqual(state.model!.target.classes, ['no', 'yes']);
  assert.deepEqual(termsOf(experiment), ['(Intercept)', 'months', 'spend', 'tax', 'plan=plus', 'plan=pro']);
  assert.equal(state.stale, null);
  assert.equal(panelOf(experiment).tab.viewColumn, vscode.ViewColumn.Two);
  assert.deepEqual(await vscode.workspace.fs.readDirectory(beside(experiment.uri, '.')), [['customers.csv', 1]]);
});

test('the palette trains on the file in front, unsaved edits included', async () => {
  const uri = await file();
  await vscode.window.showTextDocument(await edit(uri, lines(1, 101), ''));
  await accepting('logitLab.train');
  assert.equal((await finished(lab().experimentOf(uri)!)).model!.data.rows, 300);
  assert.equal(await read(uri), customers());
});

test('Train given twice, as by a double click, trains once', async () => {
  const uri = await file();
  const first = run('logitLab.train', uri);
  await until(() => lab().panelOf(uri), 'the panel');
  const second = run('logitLab.train', uri);
  await Promise.race([first, second]);
  await until(
    () => lab().experimentOf(uri)!.model ?? run('workbench.action.acceptSelectedQuickOpenItem').then(() => false),
    'the model',
  );
  assert.equal((await finished(lab().experimentOf(uri)!)).runs.rows.length, 1);
});

test('an untitled document trains', async () => {
  const document = await vscode.workspace.openTextDocument({ content: customers() });
  await vscode.window.showTextDocument(document);
  assert.equal((await trained(document.uri)).model!.data.rows, 400);
});

test('a file over 50 MB trains and is marked, with no document', async () => {
  const [header, ...rows] = customers({ rows: 20_000 }).trim().split('\n');
  const note = 'x'.repeat(2700);
  const uri = await file('large.csv', [`${header},note`, ...rows.map((row) => `${row},${note}`)].join('\n'));
  assert.ok((await vscode.workspace.fs.stat(uri)).size > 50 * 2 ** 20);
  assert.equal((await trained(uri)).model!.data.rows, 20_000);
  await until(() => problems(uri, 'collinear').length, 'diagnostics');
  assert.ok(!vscode.workspace.textDocuments.some((document) => document.uri.path === uri.path));
});

test('a file is read in the encoding that its editor was reopened with', async () => {
  const uri = await file('western.csv', latin1(customers({ plans: ['basic', 'été'] })));
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(uri, { encoding: 'windows1252' }));
  assert.ok(termsOf(await trained(uri)).includes('plan=été'));
});

test('an encoding that only the editor knows is decoded by the editor', () =>
  withSetting('files.encoding', 'cp437', async () => {
    const uri = await file('dos.csv', latin1(customers({ plans: ['basic', '\x82t\x82'] })));
    assert.ok(termsOf(await trained(uri)).includes('plan=été'));
  }));

test('a virtual file trains, is saved beside, and goes stale', async () => {
  const files = memoryFiles();
  try {
    const uri = vscode.Uri.parse('memory:/customers.csv');
    await write(uri, customers());
    const experiment = await trained(uri);
    await accepting('logitLab.save', uri);
    assert.deepEqual(JSON.parse(await read(beside(uri, 'customers.logit.json'))).terms, experiment.model!.terms);
    await write(uri, customers({ seed: 2 }));
    await until(() => experiment.view.stale === 'edited', 'the model to go stale');
    await run('workbench.action.closeAllEditors');
  } finally {
    files.dispose();
  }
});

test('a change of language, as Rainbow CSV makes, keeps the model and its marks', async () => {
  const experiment = await trained();
  await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(experiment.uri), 'log');
  await experiment.analyse({ kind: 'columnTests' });
  assert.equal(experiment.analyses.states.columnTests!.status, 'done');
  assert.equal(problems(experiment.uri, 'collinear').length, 2);
});

test('a file that cannot be read leaves no panel behind', async () => {
  await run('logitLab.train', await file('empty.csv', ''));
  assert.equal(lab().panels.size, 0);
});

test('the coefficients are shown before the run has ended', async () => {
  const experiment = await trained();
  const seen: string[] = [];
  // Only a slow fit sends its coefficients ahead.
  const slow = { solver: 'gd', learningRate: 1e-9, maxIterations: 20_000, tolerance: 1e-300 } as const;
  const refit = experiment.change({ kind: 'set', options: { exclude: ['tax'], ...slow } });
  experiment.onDidChange(() => seen.push(`${experiment.view.status.kind} ${termsOf(experiment).includes('tax')}`));
  await refit;
  assert.deepEqual([...new Set(seen)], ['working true', 'working false', 'done false']);
});

test('a threshold changes the accuracy as a refit would, and makes no run', async () => {
  const experiment = await trained();
  const { terms, validation } = experiment.model!;
  experiment.setThreshold(0.2);
  await experiment.runs.stored;
  const moved = experiment.result!;
  assert.equal(moved.model.terms, terms);
  assert.notEqual(moved.model.validation!.accuracy, validation!.accuracy);
  assert.deepEqual([experiment.view.stale, experiment.runs.rows.length], [null, 1]);
  await experiment.train();
  assert.deepEqual(experiment.result!.report.evaluation!.confusion, moved.report.evaluation!.confusion);
  assert.deepEqual(experiment.model!.validation, moved.model.validation);
});

test('runs are named, compared, restored, and there again in a new panel', async () => {
  const experiment = await trained();
  await experiment.change({ kind: 'leaveOut', columns: ['tax'] });
  const [second, first] = (await finished(experiment)).runs.rows;
  assert.deepEqual([first.name, second.name], ['First run', 'Without tax']);
  await experiment.runs.compare([first.id, second.id]);
  assert.equal(experiment.runs.comparison!.tests[0].smaller, second.id);
  await experiment.restore(first.id);
  assert.deepEqual([experiment.view.stale, experiment.options.exclude, termsOf(experiment).length], [null, [], 6]);
  await experiment.runs.delete(second.id);
  assert.equal(experiment.runs.comparison!.runs.length, 1);
  panelOf(experiment).tab.dispose();
  const again = await trained(experiment.uri);
  assert.deepEqual(
    again.runs.rows.map((row) => row.name),
    ['Same settings', 'First run'],
  );
});

test('Open a Sample opens a copy, and keeps a copy that was edited', async () => {
  await accepting('logitLab.openSample');
  const { uri } = await until(() => vscode.window.activeTextEditor?.document, 'the sample');
  assert.ok(!uri.path.startsWith(extension.extensionUri.path));
  await write(uri, 'edited');
  await accepting('logitLab.openSample');
  await until(() => vscode.window.activeTextEditor?.document.uri.path.endsWith(' 2.csv'), 'a second copy');
  assert.equal(await read(uri), 'edited');
});
