// The rules of docs/architecture.md that no other test would notice the loss of.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { scratch } from './support/cli';

const place = scratch();

const WRONG = [
  ['src/core', 'node:fs'],
  ['src/core', 'fs'],
  ['src/core', '../engine/session'],
  ['src/core/runs', '../../protocol'],
  ['src/core/export', '../fit/fit'],
  ['src/core/findings/training', '../../analyses/analyse'],
  ['src/core/validation', '../findings/training/leak'],
  ['src/core/inference', '../train'],
  ['src/core/fit/solvers', '../../validation/folds'],
  ['src/core/fit/solvers', 'node:fs/promises'],
  ['src/core/fit/separation', 'vscode'],
  ['src/core/design', '../fit/fit'],
  ['src/core/table', '../design/learn'],
  ['src/core/kernels', '../table/table'],
  ['src/core/math', '../kernels/pass'],
  ['src/engine', 'vscode'],
  ['src/engine', '../cli/paths'],
  ['src/cli', '../editor/lab'],
  ['src/editor/panel', '../../../webview/host'],
  ['webview/views/runs', 'chart.js/auto'],
  ['webview/views/runs', '../../../src/core/train'],
  ['webview/views/runs', '../../../src/protocol'],
  ['webview/charts', '../../src/core/fit/fit'],
];
const RIGHT = [
  ['src/core/fit/solvers', '../../kernels/pass'],
  ['src/engine', '../core/train'],
  ['webview/charts', 'chart.js'],
  ['webview/views/runs', '../../../src/core/format'],
];

test('the linter refuses an import against the layers, however deep the folder', () => {
  place('.oxlintrc.json', readFileSync('.oxlintrc.json'));
  const imports = [...WRONG, ...RIGHT];
  imports.forEach(([folder, from], at) => {
    mkdirSync(place(folder), { recursive: true });
    place(`${folder}/case-${at}.ts`, `import { used } from '${from}';\nused();\n`);
  });
  const linter = resolve('node_modules/oxlint/bin/oxlint');
  const cwd = dirname(place('src'));
  const { stdout } = spawnSync(process.execPath, [linter, '--format', 'json'], { cwd, encoding: 'utf8' });
  const files = JSON.parse(stdout).diagnostics.map(({ filename }) => filename);
  expect(imports.filter((_, at) => files.some((file) => file.endsWith(`case-${at}.ts`)))).toEqual(WRONG);
});

test('a worker thread does not load zod, which would delay its start', async () => {
  const entryPoints = ['src/engine/threads/thread.ts'];
  const { metafile } = await build({ entryPoints, bundle: true, platform: 'node', write: false, metafile: true });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain('src/core/train.ts');
  expect(inputs.filter((path) => path.includes('node_modules/zod/'))).toEqual([]);
});

test("the extension takes only zod's small build, since the full one would slow its activation", async () => {
  const options = { entryPoints: ['src/extension.ts'], external: ['vscode'], metafile: true, write: false };
  const inputs = Object.keys((await build({ ...options, bundle: true, platform: 'node' })).metafile.inputs);
  expect(inputs.filter((path) => path.includes('zod/v4/mini/'))).not.toEqual([]);
  expect(inputs.filter((path) => path.includes('zod/v4/classic/'))).toEqual([]);
});

test('the command line starts its threads from a small entry, and a plain train loads nothing that it does not use', () => {
  expect(statSync('dist/cli.js').size).toBeLessThan(20_000);
  const listing = place(
    'list.cjs',
    "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));",
  );
  const train = ['dist/cli.js', 'train', 'media/samples/exams.csv', '--target', 'admitted'];
  const { status, stderr } = spawnSync(process.execPath, ['--require', listing, ...train], { encoding: 'utf8' });
  const loaded = JSON.parse(stderr.trim().split('\n').at(-1)).map((path) => basename(path));
  expect([status, loaded.sort()]).toEqual([0, ['cli.js', 'list.cjs', 'program.js', 'refusal.js']]);
});
