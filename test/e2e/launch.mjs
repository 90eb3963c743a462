// A clean VS Code with the packaged extension, on a new folder of files.
//
//   const vs = await launch({ files: { 'a.csv': text }, copy: ['media/samples/xor.csv'] });
//   try { const panel = await vs.train('a.csv', 'label'); } finally { await vs.close(); }
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { startBrowser } from '../launcher/browser.mjs';
import { startCodeServer } from '../launcher/code-server.mjs';
import { ROOT } from '../launcher/project.mjs';
import { PATIENCE, workbench } from './workbench.mjs';

/**
 * `unpackaged` runs the checkout's dist/ in place of the .vsix, and `beside` is the folder of another extension to run
 * with it. `restricted` keeps workspace trust on.
 */
export async function launch({ files = {}, copy = [], settings, viewport, restricted, unpackaged, beside } = {}) {
  const vsix = unpackaged ? undefined : join(ROOT, 'logit-lab.vsix');
  const development = unpackaged ? ROOT : beside;
  const server = await startCodeServer({
    vsix,
    restricted,
    settings: { 'workbench.reduceMotion': 'on', ...settings },
  });
  const folder = join(server.home, 'my data');
  let browser;
  const close = async () => {
    await browser?.close();
    await server.stop();
  };
  /** Another window on the same folder. `errors` collects what its pages throw or log as an error. */
  const openWindow = async () => {
    const context = await browser.newContext({
      viewport: viewport ?? { width: 1600, height: 1000 },
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(String(error)));
    await server.signIn(page);
    await page.goto(server.address(folder, development ? { extensionDevelopmentPath: development } : {}));
    const vs = workbench(page);
    await vs.ready();
    return { ...vs, errors };
  };
  try {
    mkdirSync(folder);
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    for (const path of copy) copyFileSync(resolve(ROOT, path), join(folder, basename(path)));
    browser = await startBrowser();
    return { ...(await openWindow()), folder, home: server.home, openWindow, close };
  } catch (error) {
    await close();
    throw error;
  }
}
