// The one way to write a file: into a draft beside it, which takes its place only when it is whole.
// A draft or a temporary file is removed however its work ends, even if a signal ends the process.
import { randomUUID } from 'node:crypto';
import { constants, rmSync, writeFileSync, type Stats } from 'node:fs';
import { access, mkdir, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { Refusal } from '../core/results/finding';
import { asRefusal } from './files';

/** On Windows a virus scanner holds a new file for a moment, and Excel holds an open one for good. */
const HELD_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_MILLISECONDS = [10, 30, 60, 100, 200, 300, 300];

const OWNER_ONLY = 0o600;
const USUAL_MODE = 0o666;

// Node ignores this signal, so that a write past `ulimit -f` fails like any other. signal-exit would make it fatal.
process.on('SIGXFSZ', () => {});

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? '';

function ignoreAbsence(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error;
}

async function withEmptyFile<Value>(path: string, mode: number, use: () => Promise<Value>): Promise<Value> {
  const stopGuarding = onExit(() => rmSync(path, { force: true }));
  try {
    writeFileSync(path, '', { flag: 'wx', mode });
    return await use().finally(() => rm(path, { force: true }));
  } finally {
    stopGuarding();
  }
}

/** Where a path leads, also through a link to a file that is yet to be made. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(ignoreAbsence);
  if (real !== undefined) return real;
  const link = await readlink(path).catch(ignoreAbsence);
  return link === undefined ? path : followLinks(resolve(await realpath(dirname(path)), link));
}

/** Gives the draft the earlier file's owner and mode, and waits until its bytes are on the disk. */
async function seal(draft: string, earlier: Stats | undefined): Promise<void> {
  const file = await open(draft, 'r+');
  try {
    if (earlier) {
      // Only root may give a file away, and some drives have neither owners nor modes.
      await file.chown(earlier.uid, earlier.gid).catch(() => {});
      await file.chmod(earlier.mode).catch(() => {});
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

async function moveIntoPlace(draft: string, path: string): Promise<void> {
  for (const wait of RETRY_MILLISECONDS) {
    try {
      return await rename(draft, path);
    } catch (error) {
      if (process.platform !== 'win32' || !HELD_CODES.includes(codeOf(error))) throw error;
    }
    await sleep(wait);
  }
  throw new Refusal(`Cannot write ${path}: another program is using it. Close the file there, and try again.`);
}

/**
 * `fill` writes into an empty draft, perhaps from another thread. If it fails, any earlier file stays as it was.
 * A missing folder is made.
 */
export async function replaceFile<Value>(path: string, fill: (draft: string) => Promise<Value>): Promise<Value> {
  try {
    const real = await followLinks(path);
    const earlier = await stat(real).catch(ignoreAbsence);
    if (earlier && !earlier.isFile()) throw new Refusal(`Cannot write ${path}: it is not a file.`);
    // A rename would replace even a read-only file.
    if (earlier) await access(real, constants.W_OK);
    else await mkdir(dirname(real), { recursive: true });
    const draft = join(dirname(real), `.${randomUUID()}.tmp`);
    return await withEmptyFile(draft, earlier ? OWNER_ONLY : USUAL_MODE, async () => {
      const value = await fill(draft);
      await seal(draft, earlier);
      await moveIntoPlace(draft, real);
      return value;
    });
  } catch (error) {
    throw asRefusal(error, 'write', path);
  }
}

/** Node's `writeFile` goes on after a short write, so a full disk is an error and never a cut file. */
export const writeWhole = (path: string, content: string | Uint8Array | Iterable<Uint8Array>): Promise<void> =>
  replaceFile(path, (draft) => writeFile(draft, content));

/** An empty file that only this user can read, for output whose place is not on the disk. */
export function withTemporaryFile<Value>(use: (path: string) => Promise<Value>): Promise<Value> {
  const path = join(tmpdir(), `logit-lab-${randomUUID()}.tmp`);
  return withEmptyFile(path, OWNER_ONLY, () => use(path)).catch((error: unknown) => {
    throw asRefusal(error, 'write', `in the temporary folder ${tmpdir()}`);
  });
}
