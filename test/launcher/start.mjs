// `npm start`: builds, and opens VS Code with the extension on a copy of the samples.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startCodeServer } from './code-server.mjs';
import { npm, prepare, ROOT } from './project.mjs';

prepare();
const folder = join(ROOT, 'out', 'samples');
cpSync(join(ROOT, 'media', 'samples'), folder, {
  recursive: true,
  force: false,
  filter: (path) => !/\.(m?js|md)$/.test(path),
});
const sample = join(folder, 'churn.csv');
const hint = 'Right-click a CSV and choose Train Logistic Regression.';

const { desktopCommand, forShell, shell } = await import('./desktop.mjs');
const code = await desktopCommand();
if (code) {
  console.log(`Opening VS Code. ${hint}`);
  const [program, ...args] = [code, '--new-window', `--extensionDevelopmentPath=${ROOT}`, folder, sample].map(forShell);
  process.exitCode = spawnSync(program, args, { shell, stdio: 'inherit' }).status ?? 1;
} else {
  npm('run', 'package');
  const server = await startCodeServer({ vsix: join(ROOT, 'logit-lab.vsix') });
  console.log(`\nOpen ${server.address(folder, { openFile: sample })}\nIts password is ${server.password}`);
  console.log(`${hint} Ctrl+C stops the editor.`);
}
