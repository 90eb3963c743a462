// What is shown follows the file, the options and the last outcome, whatever happens to any of them.
import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as vscode from 'vscode';
import type { Experiment } from '../../../src/editor/experiment/experiment';
import { customers } from '../customers';
import { inMidFit } from './faults';
import { beside, edit, file, finished, lab, lines, problems, rename, run, termsOf, test, trained } from './harness';
import { testOnPosix, until, write } from './harness';

const bannersOf = ({ view }: Experiment) => view.banners.map(({ severity, text }) => `${severity}: ${text}`).join('\n');
const withoutTax = () => customers().replaceAll(/^([^,]*,[^,]*),[^,]*/gm, '$1');

for (const [way, retrain] of Object.entries({
  Retrain: (experiment: Experiment) => experiment.train(),
  'the Explorer': (experiment: Experiment) => trained(experiment.uri),
})) {
  test(`state: from ${way}, only the options of a column that is gone are dropped, with a note`, async () => {
    const experiment = await trained();
    await experiment.change({ kind: 'set', options: { exclude: ['tax', 'plan'], numeric: ['tax'], folds: 3 } });
    await write(experiment.uri, withoutTax());
    await retrain(experiment);
    const { options, view } = await finished(experiment);
    assert.deepEqual([options.exclude, options.numeric, options.folds, view.stale], [['plan'], [], 3, null]);
    assert.match(bannersOf(experiment), /^info: .*tax/);
  });
}

test('state: a class that was left out, and then corrected, is dropped from the options', async () => {
  const experiment = await trained(await file('a.csv', `${customers()}3,90,18,basic,yse\n`));
  await experiment.change({ kind: 'leaveOutClass', label: 'yse' });
  await write(experiment.uri, `${customers()}3,90,18,basic,yes\n`);
  await experiment.train();
  assert.deepEqual([(await finished(experiment)).options.excludeClasses, experiment.model!.data.rowsUsed], [[], 401]);
  assert.match(bannersOf(experiment), /^info: .*yse/);
});

test('state: a wrong guess at the header costs no option', async () => {
  const experiment = await trained();
  await experiment.change({ kind: 'set', options: { exclude: ['plan'], numeric: ['tax'], header: false } });
  assert.equal(experiment.view.status.kind, 'failed');
  await experiment.change({ kind: 'set', options: { header: null } });
  const { options } = await finished(experiment);
  assert.deepEqual([options.exclude, options.numeric], [['plan'], ['tax']]);
});

/** Only the watchers tell of this file, since it has no tab. `folder` is two above it. */
async function watchedOnly() {
  const experiment = await trained(await file('inner/customers.csv'));
  const { uri } = experiment;
  await vscode.window.tabGroups.close(vscode.window.tabGroups.all[0].tabs);
  await until(() => problems(uri).length, 'the marks');
  const folder = beside(uri, '..').fsPath;
  return { experiment, uri, folder, elsewhere: `${folder} moved` };
}

testOnPosix('state: a folder that is moved or deleted outside the editor is noticed with the tab closed', async () => {
  const { experiment, uri, folder, elsewhere } = await watchedOnly();
  renameSync(folder, elsewhere);
  await until(() => experiment.view.stale === 'deleted' && !problems(uri).length, 'the move');
  renameSync(elsewhere, folder);
  await until(() => experiment.view.current && problems(uri).length, 'the folder to be back');
  rmSync(beside(uri, '.').fsPath, { recursive: true });
  await until(() => experiment.view.stale === 'deleted' && !problems(uri).length, 'the deletion');
});

testOnPosix('state: a folder that is moved and put back at once is noticed', async () => {
  const { experiment, uri, folder, elsewhere } = await watchedOnly();
  // The last events of the closed tab would lead to a look at the file, and so hide a watcher's silence.
  await pause(1500);
  renameSync(folder, elsewhere);
  assert.equal(await experiment.file.look(), 'deleted');
  renameSync(elsewhere, folder);
  await until(() => experiment.view.current && problems(uri).length, 'the folder to be back');
});

testOnPosix('state: a folder that is swapped for another is noticed, and its new file is followed', async () => {
  const { experiment, uri, folder, elsewhere } = await watchedOnly();
  const outsideWorkspace = join(folder, '..', '..', 'other');
  mkdirSync(join(outsideWorkspace, 'inner'), { recursive: true });
  writeFileSync(join(outsideWorkspace, 'inner', 'customers.csv'), withoutTax());
  renameSync(folder, elsewhere);
  renameSync(outsideWorkspace, folder);
  await until(() => experiment.view.stale === 'edited' && experiment.view.marks, 'the other file');
  writeFileSync(uri.fsPath, customers());
  await until(() => experiment.view.current, 'the first data to be back');
});

test('state: the red banner goes with an undo, and when the file is put back', async () => {
  const experiment = await trained();
  const document = await edit(experiment.uri, lines(1, 401), '');
  await experiment.train();
  assert.match(bannersOf(experiment), /^error: .*no rows/);
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
  await run('undo');
  await until(() => bannersOf(experiment) === '' && experiment.view.marks, 'the undo');
  await vscode.workspace.fs.delete(experiment.uri);
  await experiment.train();
  assert.match(bannersOf(experiment), /deleted or moved/);
  await write(experiment.uri, customers());
  await until(() => bannersOf(experiment) === '' && experiment.view.current, 'the file to be back');
});

test('state: Cancel leaves the marks that still hold', async () => {
  const experiment = await inMidFit(await trained());
  await run('logitLab.cancel');
  await until(() => problems(experiment.uri, 'collinear').length === 2, 'the marks');
  assert.equal(bannersOf(experiment), 'info: Training was cancelled.');
});

test('state: the marks of a file that was only checked follow it through a rename', async () => {
  const uri = await file();
  await run('logitLab.checkColumns', uri);
  await until(() => problems(uri).length, 'the marks');
  const renamed = beside(uri, 'b.csv');
  await rename(uri, renamed);
  await until(() => problems(renamed, 'collinear').length === 2 && !problems(uri).length, 'the marks to move');
  assert.equal(lab().experiments.size, 1);
});

test('state: an encoding from an earlier day gives way to a file that now reads as UTF-8', async () => {
  const experiment = await trained(await file('a.csv', customers({ plans: ['basic', 'été'] })));
  experiment.file.chosenEncoding = 'windows-1252';
  await experiment.train();
  assert.ok(termsOf(await finished(experiment)).includes('plan=été'));
});

test('state: the copy of an unsaved text is let go as soon as the text changes', async () => {
  const { uri, file: table } = await trained();
  await edit(uri, lines(1, 2), '');
  const copy = await table.snapshot({}).then(({ source }) => new WeakRef(source));
  await edit(uri, lines(1, 2), '');
  await table.look();
  setFlagsFromString('--expose-gc');
  // A WeakRef keeps its target until the turn of the event loop ends.
  await setImmediate();
  runInNewContext('gc')();
  assert.equal(copy.deref(), undefined);
});
