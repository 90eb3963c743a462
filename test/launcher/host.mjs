// `npm run test:host [WORDS]`: runs test/editor/host inside the extension host of desktop VS Code, or else of
// code-server. With words, only the tests whose names hold them.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { startBrowser } from './browser.mjs';
import { startCodeServer, writeSettings } from './code-server.mjs';
import { downloadedDesktop, forShell } from './desktop.mjs';
import { ROOT } from './project.mjs';

const TIME_LIMIT = 20 * 60_000;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'logit-lab-host-')));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));
const [folder, proof] = [join(scratch, 'workspace'), join(scratch, 'passed')];
const paths = { extensionDevelopmentPath: ROOT, extensionTestsPath: join(ROOT, 'out', 'host.js') };

async function inCodeServer() {
  const server = await startCodeServer();
  const browser = await startBrowser();
  try {
    const page = await browser.newPage();
    await server.signIn(page);
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The tests did not end in time.')), TIME_LIMIT).unref();
      page.on('crash', () => reject(new Error('The browser crashed.')));
      // The workbench calls these two where they exist, as it does under VS Code's own test runner.
      const relay = (_level, [text]) => String(text).startsWith('[test]') && console.log(text.slice(7));
      Promise.all([page.exposeFunction('codeAutomationExit', resolve), page.exposeFunction('codeAutomationLog', relay)])
        .then(() => page.goto(server.address(folder, paths), { timeout: 0 }))
        .catch(reject);
    });
  } finally {
    await browser.close();
    await server.stop();
  }
}

function onDesktop(vscodeExecutablePath) {
  const [user, extensions] = [join(scratch, 'user'), join(scratch, 'extensions')];
  // The tests' prompts must outlast a click on another window.
  writeSettings(user, { 'workbench.quickOpen.closeOnFocusLost': false });
  return runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: forShell(paths.extensionDevelopmentPath),
    extensionTestsPath: forShell(paths.extensionTestsPath),
    launchArgs: [forShell(folder), '--user-data-dir', forShell(user), '--extensions-dir', forShell(extensions)],
  });
}

mkdirSync(folder);
await build({
  entryPoints: [join(ROOT, 'test', 'editor', 'host', 'suite.ts')],
  outfile: paths.extensionTestsPath,
  bundle: true,
  platform: 'node',
  external: ['vscode'],
  define: { PROOF: JSON.stringify(proof), ONLY: JSON.stringify(process.argv.slice(2).join(' ')) },
});
const desktop = await downloadedDesktop();
await (desktop ? onDesktop(desktop) : inCodeServer());
// The workbench reports success when its extension host dies, so the suite leaves proof of having passed.
if (!existsSync(proof)) {
  console.error('The tests in the extension host failed, or the host ended before they did.');
  process.exitCode = 1;
}
