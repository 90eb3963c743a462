import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Runs the built command line. */
export function cli(args, input = '') {
  return spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8', input, maxBuffer: 2 ** 28 });
}

export function cliJson(args) {
  const { status, stdout, stderr } = cli([...args, '--json']);
  if (status !== 0) throw new Error(`Exit status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Gives paths in a folder that is removed after the tests, and writes any content there. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content?) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
