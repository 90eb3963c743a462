// Desktop VS Code, where there is a screen to show it on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { findProgram, ROOT } from './project.mjs';

const { env, platform } = process;

/**
 * The oldest VS Code that the extension supports. The latest would not do: on macOS @vscode/test-electron 2 starts an
 * executable that 1.131 and later lack.
 */
const version = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).engines.vscode.replace('^', '');

/** On Windows VS Code is started through a shell, which would split a path at its spaces. */
export const shell = platform === 'win32';
export const forShell = (word) => (shell ? `"${word}"` : word);

/** Setting CODE_SERVER chooses code-server on a desktop too. */
const wanted = !env.CODE_SERVER && (platform !== 'linux' || Boolean(env.DISPLAY ?? env.WAYLAND_DISPLAY));

/** The executable of a copy under .vscode-test, or undefined if there can be none. */
export async function downloadedDesktop() {
  if (!wanted) return undefined;
  try {
    return await downloadAndUnzipVSCode({ version, cachePath: join(ROOT, '.vscode-test') });
  } catch (error) {
    // Windows has no code-server to turn to.
    if (platform === 'win32') throw error;
    console.log(`Desktop VS Code could not be downloaded (${error.message}), so code-server is used.`);
    return undefined;
  }
}

/** The `code` command of the installed VS Code, else of a downloaded one. */
export async function desktopCommand() {
  const installed =
    platform === 'win32'
      ? findProgram('code.cmd', join(env.LOCALAPPDATA ?? '.', 'Programs/Microsoft VS Code/bin/code.cmd'))
      : findProgram('code', '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code');
  if (wanted && installed) return installed;
  const downloaded = await downloadedDesktop();
  return downloaded && resolveCliPathFromVSCodeExecutablePath(downloaded);
}
