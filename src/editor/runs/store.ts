// The stored runs of one CSV: a folder with one file for each. There is no index, so two windows cannot overwrite
// each other's runs, and a damaged file costs only its own. Deleting a run moves its file to a folder within.
import { createHash } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type * as vscode from 'vscode';
import { $ZodError } from 'zod/v4/core';
import { Refusal } from '../../core/results/finding';
import type { Result } from '../../core/results/report';
import { DAYS_TO_UNDELETE, RUNS_KEPT } from '../../panel-limits';
import { editSummary, NewerRun, readRun, readSummary, writeRun, type RunSummary } from './run-file';

const EXTENSION = '.jsonl';
const DAY = 24 * 60 * 60 * 1000;

const isMissing = (error: unknown) => (error as NodeJS.ErrnoException).code === 'ENOENT';
/** Another window may remove a file at any moment. */
const unlessMissing = <T>(work: Promise<T>) =>
  work.catch((error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)));
const isDamage = (error: unknown) => error instanceof SyntaxError || error instanceof $ZodError;

/**
 * A workspace's storage is `ID/EXTENSION`. While one window has it, VS Code gives a second `ID-1/EXTENSION`, where
 * runs would be out of sight ever after. The store is safe to share, so every window uses the first.
 */
function sharedStorage(path: string): string {
  const workspace = dirname(path);
  return join(dirname(workspace), basename(workspace).replace(/(?<=.)-\d+$/, ''), basename(path));
}

/** A window with no folder open has no workspace storage. */
export function runsFolder({ storageUri, globalStorageUri }: vscode.ExtensionContext, file: vscode.Uri): string {
  const storage = storageUri ? sharedStorage(storageUri.fsPath) : globalStorageUri.fsPath;
  return join(storage, 'runs', createHash('sha256').update(file.toString()).digest('hex').slice(0, 24));
}

const deletedFolder = (folder: string) => join(folder, 'deleted');

function pathOf(folder: string, id: string): string {
  if (!/^[\w-]+$/.test(id)) throw new Refusal('There is no such run.');
  return join(folder, id + EXTENSION);
}

async function filesIn(folder: string): Promise<string[]> {
  const names = (await unlessMissing(readdir(folder))) ?? [];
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

/** A run stored before names were told apart has no `named`. Its name may be the user's, so it stays too. */
const staysForGood = ({ pinned, named }: RunSummary) => pinned || named !== false;

/** Removes the oldest of the runs that are neither pinned nor named. One that was unpinned or undeleted is new again. */
export async function pruneRuns(folder: string, runs: RunSummary[]): Promise<void> {
  const since = (run: RunSummary) => Math.max(run.time, run.keptSince ?? 0);
  const ordinary = runs.filter((run) => !staysForGood(run)).sort((a, b) => since(b) - since(a));
  await Promise.all(ordinary.slice(RUNS_KEPT).map((run) => rm(pathOf(folder, run.id), { force: true })));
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

/** The file's time of change becomes the time of its deletion. A run that is gone already is no error. */
export async function deleteRun(folder: string, id: string): Promise<void> {
  const path = pathOf(folder, id);
  await mkdir(deletedFolder(folder), { recursive: true });
  await unlessMissing(utimes(path, new Date(), new Date()));
  await unlessMissing(rename(path, pathOf(deletedFolder(folder), id)));
}

export async function undeleteRun(folder: string, id: string): Promise<void> {
  await unlessMissing(rename(pathOf(deletedFolder(folder), id), pathOf(folder, id)));
  await withRun(folder, id, readSummary);
}

/** The runs that can still be undeleted, newest first. Those deleted too long ago are removed for good. */
export async function listDeleted(folder: string): Promise<RunSummary[]> {
  const deleted = deletedFolder(folder);
  for (const name of await filesIn(deleted)) {
    const file = await unlessMissing(stat(join(deleted, name)));
    if (file && Date.now() - file.mtimeMs > DAYS_TO_UNDELETE * DAY) await rm(join(deleted, name), { force: true });
  }
  return (await listRuns(deleted)).runs;
}

/** File by file, as the new name may have runs of its own. */
export async function moveRuns(from: string, to: string): Promise<void> {
  for (const [source, destination] of [
    [from, to],
    [deletedFolder(from), deletedFolder(to)],
  ]) {
    for (const name of await filesIn(source)) {
      await mkdir(destination, { recursive: true });
      await rename(join(source, name), join(destination, name));
    }
  }
}
