import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { modelSchema } from '../../../src/core/results/model';
import {
  addRun,
  deleteRun,
  editRun,
  listDeleted,
  listRuns,
  loadRun,
  moveRuns,
  pruneRuns,
} from '../../../src/editor/runs/store';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

const { result } = trainOn(customers(), { target: 'churn' });
const { options, method, validation } = result.model;
const summary = (time, pinned = false) => {
  const figures = { target: 'churn', rowsUsed: 400, terms: 6, aic: 1, method, validation };
  return { id: `run-${time}`, name: 'A run', named: false, pinned, time, ...figures, options, hash: 'a' };
};

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'runs-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const ids = async (where = folder) => (await listRuns(where)).runs.map((run) => run.id);
const rewrite = (id, change) => {
  const path = join(folder, `${id}.jsonl`);
  writeFileSync(path, change(readFileSync(path, 'utf8')));
};

test('a run comes back as it was stored, also one of many lines and after a rename', async () => {
  const terms = Array.from({ length: 4500 }, (_, index) => ({ ...result.model.terms[1], index }));
  const covariance = Array.from({ length: 45 }, (_, row) => Array(row + 1).fill(row / 7));
  const large = { ...result, model: { ...result.model, terms, covariance } };
  await addRun(folder, summary(1), large);
  await editRun(folder, 'run-1', (run) => ({ ...run, name: 'two\nlines\u2028' }));
  expect(await loadRun(folder, 'run-1')).toEqual({ run: { ...summary(1), name: 'two\nlines\u2028' }, result: large });
  expect(await ids()).toEqual(['run-1']);
});

test('two writers at once keep all that are pinned, and the last 50 others', async () => {
  const writer = async (first) => {
    for (let time = first; time <= 60; time += 2) {
      await addRun(folder, summary(time, time === 3), result);
      await pruneRuns(folder, (await listRuns(folder)).runs);
    }
  };
  await Promise.all([writer(1), writer(2)]);
  expect(await ids()).toEqual([...Array.from({ length: 50 }, (_, at) => `run-${60 - at}`), 'run-3']);
});

test.each(['', 'null\n', '{"version":1}\n', '\0\0\0'])(
  'a file of %j costs only itself, and is counted once',
  async (text) => {
    for (const time of [1, 2]) await addRun(folder, summary(time), result);
    rewrite('run-1', () => text);
    expect(await listRuns(folder)).toEqual({ runs: [summary(2)], damaged: 1 });
    expect((await listRuns(folder)).damaged).toBe(0);
  },
);

test('a changed digit is found when the run is loaded', async () => {
  await addRun(folder, summary(1), result);
  rewrite('run-1', (text) => text.replace('"rows":400', '"rows":401'));
  await expect(loadRun(folder, 'run-1')).rejects.toThrow('damaged');
  expect(await ids()).toEqual([]);
});

test("a newer version's run is left alone", async () => {
  await addRun(folder, summary(1), result);
  rewrite('run-1', (text) => text.replace('"version":1', '"version":2'));
  expect(await listRuns(folder)).toEqual({ runs: [], damaged: 0 });
  await expect(loadRun(folder, 'run-1')).rejects.toThrow('newer version');
  expect(readdirSync(folder)).toEqual(['run-1.jsonl']);
});

test('an id is not a path, and a run that is gone says so', async () => {
  await expect(loadRun(folder, '../run-1')).rejects.toThrow('no such run');
  await expect(editRun(folder, 'run-1', (run) => run)).rejects.toThrow('no longer stored');
});

test('moved runs join those that are there', async () => {
  await addRun(join(folder, 'a'), summary(1), result);
  await addRun(join(folder, 'b'), summary(2), result);
  await addRun(join(folder, 'a'), summary(3), result);
  await deleteRun(join(folder, 'a'), 'run-3');
  await moveRuns(join(folder, 'a'), join(folder, 'b'));
  expect(await listDeleted(join(folder, 'b'))).toEqual([summary(3)]);
  expect(await ids(join(folder, 'b'))).toEqual(['run-2', 'run-1']);
});

test('a deleted run is removed for good a week after its deletion, however old it was', async () => {
  const age = (path, days) => utimesSync(join(folder, path), new Date(), new Date(Date.now() - days * 86_400_000));
  await addRun(folder, summary(1), result);
  age('run-1.jsonl', 100);
  await deleteRun(folder, 'run-1');
  expect(await listDeleted(folder)).toEqual([summary(1)]);
  age('deleted/run-1.jsonl', 6.9);
  expect(await listDeleted(folder)).toEqual([summary(1)]);
  age('deleted/run-1.jsonl', 7.1);
  expect([await listDeleted(folder), readdirSync(join(folder, 'deleted'))]).toEqual([[], []]);
});

test('a run stored in format version 1 still opens', async () => {
  await cp('test/fixtures/runs', folder, { recursive: true });
  const [id] = await ids();
  const { run, result: stored } = await loadRun(folder, id);
  expect(run).toMatchObject({ name: 'First run', target: 'churn', rowsUsed: 400 });
  expect(modelSchema.parse(stored.model).terms).toHaveLength(6);
  expect(Object.keys(stored.report).sort()).toEqual(Object.keys(result.report).sort());
});
