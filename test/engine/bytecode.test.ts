import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';

const place = scratch();
const bytecode = readdirSync('dist').find((name) => name.endsWith('.bytecode'));

function termsFrom(build) {
  const train = [join(build, 'cli.js'), 'train', 'media/samples/exams.csv', '--target', 'admitted', '--json'];
  return JSON.parse(spawnSync(process.execPath, train, { encoding: 'utf8' }).stdout).terms;
}

test('a thread under the Node that made the build takes its bytecode', () => {
  const asks = "console.log(require('./out/bytecode.js').compileEngine('dist').cachedDataRejected)";
  const starts = `new (require('node:worker_threads').Worker)(${JSON.stringify(asks)}, { eval: true })`;
  expect(spawnSync(process.execPath, ['--eval', starts], { encoding: 'utf8' }).stdout).toContain('false');
});

test("the bytecode does not name the build's folder", () => {
  expect(readFileSync(join('dist', bytecode)).includes(process.cwd())).toBe(false);
});

test.each([
  ['without bytecode', (path) => rmSync(path)],
  ['with bytecode that was cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 100_000))],
])('%s, the result is the same', (name, spoil) => {
  cpSync('dist', place(name), { recursive: true });
  spoil(join(place(name), bytecode));
  expect(termsFrom(place(name))).toEqual(termsFrom('dist'));
});
