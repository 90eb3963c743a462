import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { thresholdFor } from '../../../src/core/options/in-effect';
import { parseOptions } from '../../../src/core/options/parse';
import { editSummary, readRun, readSummary, writeRun } from '../../../src/editor/runs/run-file';
import { scratch } from '../../support/cli';
import { csvOf } from '../../support/csv';
import { fixture, trainOn } from '../../support/trained';

const file = scratch();
const [header, ...body] = fixture('runs/version-1.jsonl').split('\n');

function storedWith(edit) {
  const parsed = JSON.parse(header);
  edit(parsed.run);
  return file('run.jsonl', [JSON.stringify(parsed), ...body].join('\n'));
}

test("a newer release's option and field make no run damaged, and outlast a rename", async () => {
  const path = storedWith((run) => Object.assign(run, { colour: 'red', options: { ...run.options, strata: 'id' } }));
  expect((await readSummary(path)).options).toEqual(parseOptions(JSON.parse(header).run.options));
  await editSummary(path, (run) => ({ ...run, name: 'Mine' }));
  const { run } = JSON.parse(readFileSync(path, 'utf8').split('\n')[0]);
  expect(run).toMatchObject({ name: 'Mine', colour: 'red', options: { strata: 'id' } });
});

test("an earlier release's threshold is tied to the event of its run", async () => {
  const { run, result } = await readRun(storedWith((run) => (run.options.threshold = 0.3)));
  const { classes } = result.model.target;
  expect(thresholdFor(run.options, { classes })).toBe(0.3);
  expect(thresholdFor(run.options, { classes: classes.toReversed() })).toBe(0.5);
});

test.each([
  [['spam', 'not spam'], false],
  [['spam', 'ham', 'news'], true],
])('a run on %j that does not record pooling is pooled: %s', async (labels, pooled) => {
  const data = csvOf({ x: (i) => (i * 7) % 11, y: (i) => labels[i % labels.length] }, 60);
  const { model, report } = trainOn(data, { positive: 'spam', folds: 0 });
  const earlier = { ...model, target: { ...model.target, pooled: undefined } };
  await writeRun(file('earlier.jsonl'), JSON.parse(header).run, { model: earlier, report });
  expect((await readRun(file('earlier.jsonl'))).result.model.target.pooled).toBe(pooled);
});
