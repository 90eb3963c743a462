import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { customers } from '../customers';
import { edit, finished, hoverAt, lines, run, test, trained, until, withSetting, write } from './harness';

test('an edit makes the model stale and refuses analyses, until it is retrained', async () => {
  const experiment = await trained();
  await edit(experiment.uri, lines(1, 11), '');
  await until(() => experiment.view.stale === 'edited' && experiment.view.marks, 'the model to go stale');
  await experiment.analyse({ kind: 'columnTests' });
  assert.match((experiment.analyses.states.columnTests as { message }).message, /out of date/);
  assert.match(await hoverAt(experiment.uri, 0, 2), /out of date/);
  await experiment.train();
  await finished(experiment);
  assert.deepEqual([experiment.view.stale, experiment.model!.data.rows], [null, 390]);
  assert.deepEqual([experiment.runs.rows[0].name, experiment.analyses.states], ['Edited data', {}]);
});

test('an analysis is refused after a change on disk that nothing has reported yet', async () => {
  const experiment = await trained();
  writeFileSync(experiment.uri.fsPath, customers({ seed: 2, rows: 300 }));
  await experiment.analyse({ kind: 'columnTests' });
  assert.deepEqual([experiment.view.stale, experiment.analyses.states.columnTests!.status], ['edited', 'failed']);
});

test('an undo, or a save of the text that was trained on, leaves the model current', async () => {
  const experiment = await trained();
  const document = await edit(experiment.uri, lines(1, 11), '');
  await until(() => experiment.view.stale, 'the model to go stale');
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
  await run('undo');
  await until(() => !experiment.view.stale, 'the undo');
  await edit(experiment.uri, lines(1, 11), '');
  await experiment.train();
  await document.save();
  await until(async () => (await experiment.file.look()).startsWith('saved') && !experiment.view.stale, 'the save');
  assert.equal(experiment.model!.data.rows, 390);
});

test('with the setting on, a save retrains and an unsaved edit does not', () =>
  withSetting('logitLab.retrainOnSave', true, async () => {
    const experiment = await trained();
    const document = await edit(experiment.uri, lines(1, 11), '');
    await until(() => experiment.view.stale && experiment.view.marks, 'the edit to be checked');
    assert.deepEqual([experiment.training, experiment.model!.data.rows], [false, 400]);
    await document.save();
    await until(() => experiment.model!.data.rows === 390 && !experiment.view.stale, 'the refit');
  }));

test('a run of older data is restored as stale', async () => {
  const experiment = await trained();
  await write(experiment.uri, customers({ seed: 2, rows: 300 }));
  await experiment.train();
  await experiment.restore((await finished(experiment)).runs.rows[1].id);
  assert.deepEqual([experiment.view.stale, experiment.model!.data.rows], ['edited', 400]);
});
