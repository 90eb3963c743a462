import { mkdtempSync, rmSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { withThreshold } from '../../../src/core/results/threshold';
import { warn } from '../../../src/editor/messages';
import { RunHistory } from '../../../src/editor/runs/history';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

vi.mock('vscode', () => ({
  EventEmitter: class {
    fire() {}
  },
}));
vi.mock('../../../src/editor/messages', () => ({ warn: vi.fn(), explainFailure: String }));
vi.setConfig({ testTimeout: 120_000 });

const fit = (options = {}) => trainOn(customers(), { target: 'churn', ...options }).result;
const result = fit();

let folder, runs;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'runs-'));
  runs = new RunHistory(folder);
});
afterEach(async () => {
  await runs.stored;
  rmSync(folder, { recursive: true });
  expect(warn).not.toHaveBeenCalled();
});

/** Stores runs, and returns the id of the last. */
async function add(times = 1, what = result) {
  for (let time = 0; time < times; time++) runs.add(what, what.model.options);
  await runs.stored;
  return runs.current;
}
const ids = (rows = runs.rows) => rows.map((row) => row.id);

test('later runs push out an ordinary one, but none that is named, newly unpinned or newly undeleted', async () => {
  const [ordinary, named, pinned, deleted] = [await add(), await add(), await add(), await add()];
  await runs.edit(named, { name: 'The keeper' });
  await runs.edit(pinned, { pinned: true });
  await runs.delete(deleted);
  await add(50);
  expect(ids()).not.toContain(ordinary);
  const before = ids();
  expect(before.slice(50)).toEqual([pinned, named]);
  await runs.edit(pinned, { pinned: false });
  expect(ids()).toEqual(before);
  await runs.undelete(deleted);
  await add();
  expect(ids().slice(48)).toEqual([deleted, pinned, named]);
});

test('a deleted run comes back whole, also after a reload', async () => {
  const id = await add();
  await runs.edit(id, { name: 'Mine', pinned: true });
  const { rows } = runs;
  await Promise.all([runs.delete(id), runs.delete(id)]);
  expect([runs.rows, runs.deletedRows, runs.current]).toEqual([[], rows, null]);
  await runs.undelete(id);
  expect(runs.current).toBe(id);
  await runs.delete(id);
  runs = new RunHistory(folder);
  await runs.undelete(id);
  expect([runs.rows, runs.deletedRows]).toEqual([rows, []]);
  expect((await runs.load(id)).result).toEqual(result);
});

test('a comparison follows a threshold that is moved after the fit', async () => {
  await runs.compare([await add(), await add()]);
  expect(runs.comparison.notices).toEqual([]);
  for (const threshold of [0.4, 0.3, 0.2]) runs.keepThreshold(withThreshold(result, threshold).model);
  await runs.stored;
  expect(runs.comparison.notices).toEqual([expect.stringContaining('different thresholds')]);
  expect(runs.comparison.runs.map((run) => run.threshold)).toEqual([0.5, 0.2]);
});

test('a run is listed with how its fit ended', async () => {
  await add();
  await add(1, fit({ solver: 'gd', maxIterations: 2 }));
  await add(1, fit({ solver: 'gd', learningRate: 1e6 }));
  expect(runs.rows.map((row) => row.outcome)).toEqual(['diverged', 'stopped', 'converged']);
});

test('a run of the first release gains its outcome, and is kept as its name may be a chosen one', async () => {
  await runs.stored;
  await cp('test/fixtures/runs', folder, { recursive: true });
  runs = new RunHistory(folder);
  await add(51);
  expect(runs.rows.slice(50)).toMatchObject([{ name: 'First run', outcome: 'converged' }]);
});
