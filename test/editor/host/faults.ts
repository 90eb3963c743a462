// Each fault ends with a clear message, no stale result shown as current, nothing lost, and the next run working.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import type { Experiment } from '../../../src/editor/experiment/experiment';
import { customers } from '../customers';
import { accepting, beside, edit, file, finished, lab, lines, panelOf, problems, read, run } from './harness';
import { rename, termsOf, test, trained, until, write } from './harness';
import { saved } from './models';

export const ENDLESS = { solver: 'gd', learningRate: 1e-9, maxIterations: 2e9, tolerance: 1e-300 } as const;
const USUAL = { solver: null, learningRate: null, maxIterations: null, tolerance: null };

/** The workers that are alive in this extension host. */
export const workers = new Set<Worker>();
process.on('worker', (worker) => workers.add(worker.once('exit', () => workers.delete(worker))));

const messageOf = ({ view: { status } }: Experiment) => (status.kind === 'failed' ? status.message : status.kind);

export async function inMidFit(experiment: Experiment) {
  void experiment.change({ kind: 'set', options: ENDLESS });
  await until(() => (experiment.view.status as { stage }).stage === 'Fitting', 'the fit to start');
  return experiment;
}

async function worksAgain(experiment: Experiment) {
  await experiment.change({ kind: 'set', options: USUAL });
  assert.equal((await finished(experiment)).view.stale, null);
}

/** Starts a refit, and holds it in the session's queue until `meanwhile` has happened. */
async function whileRefitting(experiment: Experiment, meanwhile: () => Promise<unknown>) {
  const { source, options } = await experiment.file.snapshot({ ...experiment.options, ...ENDLESS });
  const hold = new AbortController();
  const held = experiment.session.run('train', { source, options, locate: false }, { signal: hold.signal });
  void experiment.change({ kind: 'leaveOut', columns: ['tax'] });
  await experiment.file.snapshot({});
  await meanwhile();
  hold.abort();
  await assert.rejects(held);
  return finished(experiment);
}

test('fault: Cancel in mid-fit', async () => {
  const experiment = await inMidFit(await trained());
  await run('logitLab.cancel');
  assert.deepEqual(
    [messageOf(experiment), experiment.view.stale, experiment.runs.rows.length],
    ['cancelled', 'options', 1],
  );
  await worksAgain(experiment);
});

test('fault: other runs are started in mid-fit', async () => {
  const experiment = await inMidFit(await trained());
  const shown = new Set<string>();
  experiment.onDidChange(() => shown.add(experiment.model!.options.exclude.join()));
  void experiment.change({ kind: 'set', options: USUAL });
  for (const column of ['tax', 'plan']) void experiment.change({ kind: 'leaveOut', columns: [column] });
  await finished(experiment);
  assert.deepEqual([[...shown], experiment.runs.rows.length], [['', 'tax,plan'], 2]);
});

test('fault: the file is edited in mid-fit', async () => {
  const experiment = await trained();
  await whileRefitting(experiment, () => edit(experiment.uri, lines(1, 11), '1,2\n'));
  assert.deepEqual([experiment.view.stale, experiment.model!.data.rows], ['edited', 400]);
  await until(() => problems(experiment.uri, 'ragged-row').length, 'the marks of the new text');
  await worksAgain(experiment);
  assert.equal(experiment.model!.data.rowsUsed, 390);
});

test('fault: the file, then its folder, is renamed in mid-fit', async () => {
  const experiment = await trained();
  const [before, folder] = [experiment.uri, beside(experiment.uri, '../moved')];
  const move = async (from: vscode.Uri, to: vscode.Uri, expected: string) => {
    await rename(from, to);
    await until(() => experiment.uri.path.endsWith(expected), 'the rename');
  };
  await whileRefitting(experiment, () => move(before, beside(before, 'b.csv'), '/b.csv'));
  await whileRefitting(experiment, () => move(beside(before, '.'), folder, '/moved/b.csv'));
  await until(() => !experiment.view.stale && !experiment.training, 'the refit');
  assert.deepEqual([experiment.model!.data.name, problems(before)], ['b.csv', []]);
  assert.equal(experiment.runs.rows.at(-1)!.name, 'First run');
  await until(() => panelOf(experiment).tab.title.endsWith('b.csv'), 'the new title');
});

test('fault: the file is deleted in mid-fit', async () => {
  const experiment = await inMidFit(await trained());
  await vscode.workspace.fs.delete(experiment.uri);
  await until(() => experiment.view.stale === 'deleted', 'the deletion');
  assert.match(experiment.view.banners[0].text, /customers\.csv was deleted/);
  assert.equal(experiment.training, false);
  await until(() => !problems(experiment.uri).length, 'the marks to clear');
  await write(experiment.uri, customers());
  await worksAgain(experiment);
});

test('fault: the panel is closed in mid-fit', async () => {
  const experiment = await inMidFit(await trained());
  assert.ok(workers.size > 0);
  panelOf(experiment).tab.dispose();
  await until(() => workers.size === 0, 'the workers to end');
  assert.equal((await trained(experiment.uri)).runs.rows.length, 2);
});

test('fault: the workers die in mid-fit', async () => {
  const experiment = await inMidFit(await trained());
  await Promise.all([...workers].map((worker) => worker.terminate()));
  await experiment.fitting;
  assert.match(messageOf(experiment), /worker|thread/i);
  assert.equal(experiment.view.stale, 'options');
  await worksAgain(experiment);
});

test('fault: a refit is refused', async () => {
  const experiment = await trained();
  await experiment.change({ kind: 'target', column: 'spend' });
  assert.match(messageOf(experiment), /spend/);
  assert.deepEqual([experiment.view.stale, experiment.model!.target.column], ['options', 'churn']);
  await experiment.change({ kind: 'target', column: 'plan' });
  assert.equal((await finished(experiment)).model!.target.classes.length, 3);
});

test('fault: two files train at once', async () => {
  const slow = await inMidFit(await trained());
  const quick = await trained(await file('other.csv', customers({ rows: 200, plans: ['a', 'b'] })));
  assert.deepEqual([slow.training, termsOf(quick).at(-1)], [true, 'plan=b']);
  await worksAgain(slow);
  assert.deepEqual([slow.model!.data.rows, quick.model!.data.rows, quick.runs.rows.length], [400, 200, 1]);
});

test('fault: a save fails half way', async () => {
  const { experiment, uri } = await saved();
  const before = await read(uri);
  experiment.setThreshold(0.6);
  const { writeFile } = fs.promises;
  const full = Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC', errno: -28 });
  fs.promises.writeFile = async (path, text) => {
    if (typeof text !== 'string' || !text.includes('logit-lab-model')) return writeFile(path, text);
    await writeFile(path, text.slice(0, 100));
    throw full;
  };
  await experiment.runs.stored;
  await accepting('logitLab.save', experiment.uri).finally(() => (fs.promises.writeFile = writeFile));
  assert.equal(await read(uri), before);
  assert.deepEqual(fs.readdirSync(dirname(uri.fsPath)).sort(), ['customers.csv', 'customers.logit.json']);
  await accepting('logitLab.save', experiment.uri);
  assert.equal(JSON.parse(await read(uri)).options.threshold, 0.6);
});

test('fault: stored runs are damaged', async () => {
  const experiment = await trained();
  for (const column of ['tax', 'plan']) await experiment.change({ kind: 'leaveOut', columns: [column] });
  const [third, second, first] = (await finished(experiment)).runs.rows;
  const path = ({ id }) => join(lab().runsFolder(experiment.uri), `${id}.jsonl`);
  fs.writeFileSync(path(first), '\0\0\0');
  fs.truncateSync(path(second), fs.statSync(path(second)).size - 50);
  await assert.rejects(experiment.restore(second.id), /damaged/);
  assert.deepEqual([experiment.runs.rows, experiment.view.stale], [[third], null]);
  await worksAgain(experiment);
  assert.equal(experiment.runs.rows.length, 2);
});
