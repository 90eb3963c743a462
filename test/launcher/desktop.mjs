// Desktop VS Code, where there is a screen to show it on.
import { join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { findProgram } from './project.mjs';

const { env, platform } = process;

/** Setting CODE_SERVER chooses code-server on a desktop too. */
const wanted = !env.CODE_SERVER && (platform !== 'linux' || Boolean(env.DISPLAY ?? env.WAYLAND_DISPLAY));

/** The executable of a copy under .vscode-test, or undefined if there can be none. */
export async function downloadedDesktop() {
  if (!wanted) return undefined;
  try {
    return await downloadAndUnzipVSCode({ timeout: 5000 });
  } catch (error) {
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
