// What is published: the .vsix with its Marketplace page. test/install tries the command line's package.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import manifest from '../package.json';
import { scratch } from './support/cli';

const place = scratch();
const cwd = dirname(place('package.json'));
for (const name of ['dist', 'docs', 'media', 'README.md', 'CHANGELOG.md', 'LICENSE', '.vscodeignore'])
  cpSync(name, place(name), { recursive: true });

const node = (script, ...args) => execFileSync(process.execPath, [resolve(script), ...args], { cwd, stdio: 'pipe' });

/** Packages the built files, with some of the publisher's settings in package.json. */
function packaged(settings) {
  place('package.json', JSON.stringify({ ...manifest, scripts: {}, repository: undefined, ...settings }));
  node('test/launcher/marketplace.mjs');
  node('node_modules/@vscode/vsce/vsce', 'package', '--allow-missing-repository', '--out', 'a.vsix');
  const bytes = readFileSync(place('a.vsix'));
  const files = unzipSync(bytes);
  const textOf = (name) => strFromU8(files[`extension/${name}`]);
  const page = markdownIt({ html: true }).render(textOf('readme.md') + textOf('changelog.md'));
  return { bytes, files, textOf, page, addresses: page.match(/(?<=<(a href|img src)=")[^"]+/g) ?? [] };
}

test('with no address, the page has no broken picture or link, and the package all that it loads', () => {
  const { bytes, files, textOf, page, addresses } = packaged({});
  expect(addresses.filter((address) => !address.startsWith('https://'))).toEqual([]);
  expect(page).toContain('Open the Manual');
  expect(page).not.toContain('From a clone');
  expect(bytes.length).toBeLessThan(2_000_000);
  const bundles = Object.keys(files).flatMap((name) => /(?<=^extension\/)dist\/.*\.js$/.exec(name) ?? []);
  const loaded = bundles.flatMap((name) => textOf(name).match(/(?<=require\("\.\/)[\w.]+/g) ?? []);
  expect(loaded).toContain('refusal.js');
  expect(bundles).toEqual(expect.arrayContaining([...loaded, 'worker.js', 'engine.js'].map((name) => `dist/${name}`)));
  expect(Object.keys(files).filter((name) => name.endsWith('.bytecode'))).toEqual([]);
});

test("with the publisher's address, the picture and every link lead there, to a file that exists", () => {
  const base = 'https://example.com/logit-lab/';
  const { addresses } = packaged({ vsce: { ...manifest.vsce, baseContentUrl: base } });
  expect(addresses).toContain(`${base}docs/images/panel.png`);
  for (const address of addresses.filter((it) => it.startsWith(base) || !it.startsWith('https://')))
    expect(readFileSync(address.replace(base, '').replace(/\/?#.*/, '')).length).toBeGreaterThan(0);
});
