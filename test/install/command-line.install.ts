// The command line as a user installs it. Both ways build it, and the second fetches the build's packages too.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { name, version } from '../../package.json';
import { scratch } from '../support/cli';

const place = scratch();
const npm = (...args) => execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'pipe' });

function packed() {
  npm('pack', '--pack-destination', place(''));
  return place(`${name}-${version}.tgz`);
}

test.each([
  ['npm pack', packed],
  ["the last commit's git URL", () => `git+${pathToFileURL(resolve('.')).href}#HEAD`],
])('from %s, every bundle loads', (way, source) => {
  const cwd = place(way.slice(0, 3));
  mkdirSync(cwd);
  npm('install', '--prefix', cwd, source());
  expect(readdirSync(join(cwd, 'node_modules', name, 'dist'))).toContainEqual(expect.stringMatching(/\.bytecode$/));
  const run = (...args) =>
    spawnSync(process.execPath, [process.env.npm_execpath, 'exec', '--no', '--offline', '--', name, ...args], {
      cwd,
      encoding: 'utf8',
    });
  const said = (...args) => {
    const { status, stdout, stderr } = run(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };

  const data = resolve('media/samples/churn.csv');
  const formula = ['--computed', 'years = tenure_months / 12', '--exclude', 'tenure_months'];
  expect(said('train', data, '--target', 'churned', ...formula, '--out', 'a.logit.json', '--report', 'a.html')).toMatch(
    /\nyears /,
  );
  expect(readFileSync(join(cwd, 'a.html'), 'utf8')).toContain('<svg');
  expect(said('predict', 'a.logit.json', data)).toContain('probability');
  expect(said('export', 'a.logit.json', '--format', 'sql')).toContain('CASE');
  expect(said('check', resolve('test/fixtures/workbooks/study.xlsx'))).toContain('[Visits]');
  expect(run('test', 'a.logit.json', data, '--fail-on', 'warning').status).toBe(3);
  expect(run('predict', data, data).status).toBe(2);
});
