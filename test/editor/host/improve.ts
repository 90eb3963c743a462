// Improve, from its command to the run that it leaves.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { random } from '../../../src/core/math/random';
import type { Experiment } from '../../../src/editor/experiment/experiment';
import { tableFrom } from '../../support/simulated';
import { accepting, extension, file, finished, hoverAt, lab, panelOf, problems, run, test, trained } from './harness';

const xor = () => file('xor.csv', readFileSync(join(extension.extensionPath, 'media/samples/xor.csv')));
/** Its simplest model needs only two of its columns. */
function xorAmongNoise() {
  const next = random(1);
  return tableFrom(600, () => {
    const [a, b, ...noise] = Array.from({ length: 30 }, () => Math.floor(2 * next()));
    return { a, b, ...Object.fromEntries(noise.map((cell, at) => [`x${at}`, cell])), label: a ^ b ^ +(next() < 0.1) };
  });
}

const namesOf = ({ runs }: Experiment) => runs.rows.map(({ name }) => name);
const lossOf = ({ model }: Experiment) => model!.validation!.logLoss;

/** Acts as soon as the search has its first point. */
function whileSearching(experiment: Experiment, act: () => unknown): Promise<void> {
  const listener = experiment.onDidChange(() => {
    const { status } = experiment.view;
    if (status.kind !== 'working' || !status.search?.points.length) return;
    listener.dispose();
    act();
  });
  return experiment.improve();
}

test('improve: on a new file it asks for the target, and keeps the plain run beside the better one', async () => {
  const uri = await file('wide.csv', xorAmongNoise());
  await accepting('logitLab.improve', uri);
  const experiment = await finished(lab().experimentOf(uri)!);
  assert.deepEqual([namesOf(experiment), experiment.view.current], [['Improved', 'First run'], true]);
  assert.ok(lossOf(experiment) < 0.8 * experiment.runs.rows[1].validation!.logLoss);
  assert.match(await hoverAt(uri, 1, 1), /held.out/i);

  const best = experiment.runs.current;
  await experiment.take('simplest');
  await finished(experiment);
  assert.equal(experiment.model!.terms.length, experiment.result!.report.improvement!.simplest!.terms);
  await experiment.take('best');
  assert.deepEqual([(await finished(experiment)).runs.current, experiment.runs.rows.length], [best, 3]);
});

test('improve: the finding starts it, and removing the step that helped most costs held-out loss', async () => {
  const experiment = await trained(await xor());
  assert.ok(problems(experiment.uri, 'improvable').length > 0);
  const [fix] = experiment.result!.report.findings.find(({ code }) => code === 'improvable')!.fixes;
  await run('logitLab.applyFix', experiment.uri, fix);
  const improved = lossOf(await finished(experiment));
  assert.deepEqual(problems(experiment.uri, 'improvable'), []);
  await experiment.change(panelOf(experiment).state().steps[0].remove!);
  assert.ok(lossOf(await finished(experiment)) > 1.5 * improved);
  await experiment.change({ kind: 'undoSearch' });
  assert.deepEqual([(await finished(experiment)).options.derived, panelOf(experiment).state().steps], [[], []]);
});

test('improve: Cancel and another change leave nothing of it, and Stop ends it early', async () => {
  const experiment = await trained(await xor());
  const { options, model } = experiment;
  await whileSearching(experiment, () => experiment.cancel());
  assert.deepEqual([(await finished(experiment)).options, experiment.model], [options, model]);
  await whileSearching(experiment, () => experiment.change({ kind: 'set', options: { folds: 4 } }));
  assert.deepEqual([(await finished(experiment)).options.search, experiment.model!.validation!.folds], [undefined, 4]);

  const stopped = experiment.improve();
  lab().stopImproving();
  await stopped;
  assert.equal((await finished(experiment)).result!.report.improvement!.stopped, true);
});

test('improve: with the kernel it says why not, and the model stays in use', async () => {
  const experiment = await trained(await xor());
  await experiment.change({ kind: 'set', options: { kernel: {} } });
  await experiment.improve();
  const { view } = await finished(experiment);
  assert.deepEqual([view.current, view.banners[0].fixes[0].title], [true, 'Switch the kernel off']);
});
