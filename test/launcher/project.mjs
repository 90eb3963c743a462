// The checkout, and the programs that its scripts run. This loads before `npm ci`, so it imports only Node's modules.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = resolve(fileURLToPath(import.meta.url), '../../..');

/** Runs npm through Node, which needs no shell on any system. A failure ends this process too. */
export function npm(...args) {
  if (!process.env.npm_execpath) throw new Error('Run this through npm: `npm start` or `npm test`.');
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: ROOT, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the dependencies if they are missing or older than the lock file, and builds. */
export function prepare() {
  const changed = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) npm('ci', '--ignore-scripts');
  npm('run', 'build');
}

/** The first of these programs that exists: each is a name on PATH, or a whole path. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = names.flatMap((name) => (/[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name))));
  return paths.find((path) => existsSync(path));
}
