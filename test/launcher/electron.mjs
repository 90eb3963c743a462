// `npm run test:electron`: runs test/electron in the Electron whose executable ELECTRON names.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './project.mjs';

const TIME_LIMIT = 10 * 60_000;

const { ELECTRON, ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
if (!ELECTRON) throw new Error("Set ELECTRON to the path of Electron's executable: see docs/development.md.");

const scratch = mkdtempSync(join(tmpdir(), 'logit-lab-electron-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));
const [suite, proof] = [join(scratch, 'suite.js'), join(scratch, 'passed')];
await build({
  entryPoints: [join(ROOT, 'test', 'electron', 'suite.ts')],
  outfile: suite,
  bundle: true,
  platform: 'node',
  define: { PROOF: JSON.stringify(proof) },
});

const headless = process.platform === 'linux' ? ['--no-sandbox', '--ozone-platform=headless'] : [];
const offline = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'];
const flags = [...headless, ...offline, '--disable-gpu', `--user-data-dir=${join(scratch, 'user')}`];
const options = { cwd: ROOT, env: { ...env, SUITE: suite }, stdio: 'inherit', timeout: TIME_LIMIT };
const { error } = spawnSync(ELECTRON, [...flags, join(ROOT, 'test', 'electron', 'main.js')], options);
if (error) throw error;
// A process that runs out of memory is aborted, so the suite leaves proof of having passed.
if (!existsSync(proof)) {
  console.error('The tests in Electron failed, or their process ended before they did.');
  process.exitCode = 1;
}
