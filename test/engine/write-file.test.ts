import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Refusal } from '../../src/core/results/finding';
import { replaceFile, withTemporaryFile, writeWhole } from '../../src/engine/write-file';
import { scratch } from '../support/cli';
import { onPosix } from '../support/platform';

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, rename: vi.fn(real.rename) };
});

const file = scratch();
const text = (path) => readFileSync(path, 'utf8');
const drafts = () => readdirSync(dirname(file('any'))).filter((name) => name.endsWith('.tmp'));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.mocked(rename).mockReset();
  expect(drafts()).toEqual([]);
});

test('writes text, bytes and pieces, and makes a missing folder', async () => {
  const path = join(file('new'), 'deeper', 'a.txt');
  for (const content of ['é1', Buffer.from('é1'), [Buffer.from('é'), Buffer.from('1')]]) {
    await writeWhole(path, content);
    expect(text(path)).toBe('é1');
  }
});

test('a failure half way leaves the earlier file', async () => {
  const path = file('kept.txt', 'old');
  const failing = replaceFile(path, async (draft) => {
    await writeFile(draft, 'ne');
    throw Object.assign(new Error('ENOSPC'), { errno: -28, code: 'ENOSPC' });
  });
  await expect(failing).rejects.toThrow(`Cannot write ${path}: `);
  expect(text(path)).toBe('old');
});

test('refuses a folder', async () => {
  mkdirSync(file('folder'));
  await expect(writeWhole(file('folder'), 'x')).rejects.toThrow('it is not a file');
});

onPosix('a file that is replaced', 'modes and links', () => {
  test('keeps the mode, and follows a link even to no file', async () => {
    const path = file('shared.txt', 'old');
    chmodSync(path, 0o662);
    symlinkSync('shared.txt', file('link'));
    symlinkSync('unborn.txt', file('dangling'));
    for (const link of ['link', 'dangling']) {
      await writeWhole(file(link), 'new');
      expect(lstatSync(file(link)).isSymbolicLink()).toBe(true);
    }
    expect([text(path), text(file('unborn.txt')), statSync(path).mode & 0o777]).toEqual(['new', 'new', 0o662]);
  });
});

test('on Windows, waits for a file that is held briefly, and else says to close it', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const held = Object.assign(new Error('EPERM'), { code: 'EPERM' });
  const path = file('held.csv', 'old');
  vi.mocked(rename).mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  await writeWhole(path, 'new');
  vi.mocked(rename).mockRejectedValue(held);
  await expect(writeWhole(path, 'newer')).rejects.toThrow('Close the file');
  expect(text(path)).toBe('new');
});

test('a temporary file is removed, and a missing temporary folder is a refusal', async () => {
  expect(existsSync(await withTemporaryFile(async (path) => path))).toBe(false);
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, file('absent'));
  const error = await withTemporaryFile(async () => {}).catch((reason) => reason);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(`temporary folder ${file('absent')}`);
});
