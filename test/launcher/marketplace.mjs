// Writes the README and the changelog as the Marketplace is to show them, where `vsce` in package.json looks for them.
// Run it in the folder of package.json.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const { repository, vsce } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Given an address, vsce makes each relative link whole. Without one it refuses such a link, which would be broken. */
const hasAddress = Boolean(repository ?? vsce.baseContentUrl);

const ONLY_IN_A_CLONE = /<!-- in a clone -->[^]*?<!-- end -->\n*/g;
const RELATIVE_PICTURE = /!\[[^\]]*\]\((?!\w+:)[^)]+\)\n*/g;
const RELATIVE_LINK = /\[([^[\]]*)\]\((?!\w+:|#)[^)]+\)/g;

for (const [from, to] of Object.entries({ 'README.md': vsce.readmePath, 'CHANGELOG.md': vsce.changelogPath })) {
  const page = readFileSync(from, 'utf8').replaceAll(ONLY_IN_A_CLONE, '');
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(to, hasAddress ? page : page.replaceAll(RELATIVE_PICTURE, '').replaceAll(RELATIVE_LINK, '$1'));
}
if (!hasAddress) console.log('package.json names no repository, so the Marketplace page gets no picture and no links.');
