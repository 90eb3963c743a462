// The stored runs of one CSV: a folder with one file for each. There is no index, so two windows cannot overwrite
// each other's runs, and a damaged file costs only its own.
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ZodError } from 'zod';
import { Refusal } from '../../core/results/finding';
import type { Result } from '../../core/results/report';
import { RUNS_KEPT } from '../../panel-limits';
import { editSummary, NewerRun, readRun, readSummary, writeRun, type RunSummary } from './run-file';

const EXTENSION = '.jsonl';

const isMissing = (error: unknown) => (error as NodeJS.ErrnoException).code === 'ENOENT';
const isDamage = (error: unknown) => error instanceof SyntaxError || error instanceof ZodError;

function pathOf(folder: string, id: string): string {
  if (!/^[\w-]+$/.test(id)) throw new Refusal('There is no such run.');
  return join(folder, id + EXTENSION);
}

async function filesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
  return names.filter((name) => name.endsWith(EXTENSION));
}

const setAside = (path: string) => rename(path, `${path}.damaged`).catch(() => {});

/** Newest first. Damaged files are set aside, so each is counted once. Those of a newer version are left alone. */
export async function listRuns(folder: string): Promise<{ runs: RunSummary[]; damaged: number }> {
  const runs: RunSummary[] = [];
  let damaged = 0;
  for (const name of await filesIn(folder)) {
    try {
      runs.push(await readSummary(join(folder, name)));
    } catch (error) {
      if (isMissing(error) || error instanceof NewerRun) continue;
      if (isDamage(error)) await setAside(join(folder, name));
      damaged++;
    }
  }
  return { runs: runs.sort((a, b) => b.time - a.time), damaged };
}

export async function addRun(folder: string, run: RunSummary, result: Result): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeRun(pathOf(folder, run.id), run, result);
}

export const deleteRun = (folder: string, id: string) => rm(pathOf(folder, id), { force: true });

/** Deletes the runs that are neither among the latest nor pinned, and returns the others. */
export async function pruneRuns(folder: string, newestFirst: RunSummary[]): Promise<RunSummary[]> {
  const kept = (run: RunSummary, position: number) => position < RUNS_KEPT || run.pinned;
  await Promise.all(newestFirst.filter((run, at) => !kept(run, at)).map((run) => deleteRun(folder, run.id)));
  return newestFirst.filter(kept);
}

async function withRun<T>(folder: string, id: string, use: (path: string) => Promise<T>): Promise<T> {
  const path = pathOf(folder, id);
  try {
    return await use(path);
  } catch (error) {
    if (isMissing(error)) throw new Refusal('That run is no longer stored. Another window may have deleted it.');
    if (error instanceof NewerRun) throw new Refusal(error.message);
    if (!isDamage(error)) throw error;
    await setAside(path);
    throw new Refusal('That stored run is damaged, and was taken off the list. The other runs are not affected.');
  }
}

export const loadRun = (folder: string, id: string) => withRun(folder, id, readRun);

export const editRun = (folder: string, id: string, edit: (run: RunSummary) => RunSummary) =>
  withRun(folder, id, (path) => editSummary(path, edit));

/** File by file, as the new name may have runs of its own. */
export async function moveRuns(from: string, to: string): Promise<void> {
  for (const name of await filesIn(from)) {
    await mkdir(to, { recursive: true });
    await rename(join(from, name), join(to, name));
  }
}
