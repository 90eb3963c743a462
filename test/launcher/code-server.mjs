// VS Code in a browser: code-server on loopback, with a profile of its own and no gallery, telemetry or updates.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { findProgram } from './project.mjs';

/** Pinned, because the tests use the workbench's own markup and its test hooks. */
const VERSION = '4.114.0';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'explorer.compactFolders': false,
  // These two are the desktop's defaults.
  'files.autoSave': 'off',
  'workbench.editorLargeFileConfirmation': 1024,
};

/** Gives a new profile these settings, and any `more`. */
export function writeSettings(userFolder, more) {
  mkdirSync(join(userFolder, 'User'), { recursive: true });
  writeFileSync(join(userFolder, 'User', 'settings.json'), JSON.stringify({ ...SETTINGS, ...more }));
}

/** The program and its first arguments. conda-forge's build is installed if need be, and run by its own Node. */
function codeServerCommand() {
  if (process.env.CODE_SERVER) return [process.env.CODE_SERVER];
  const prefix = join(homedir(), '.cache', 'logit-lab', `code-server-${VERSION}`);
  const entry = join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  if (!existsSync(entry)) {
    const conda = process.platform === 'win32' ? undefined : findProgram('micromamba', 'mamba', 'conda');
    if (!conda) {
      throw new Error(
        `code-server ${VERSION} is needed. Install micromamba, which then fetches it, or install code-server ` +
          'and set CODE_SERVER to its path. It runs on Linux and macOS: on Windows, use WSL.',
      );
    }
    const create = ['create', '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    execFileSync(conda, [...create, `code-server=${VERSION}`], { stdio: 'inherit' });
  }
  return [join(prefix, 'bin', 'node'), entry];
}

function listening(child) {
  let output = '';
  return new Promise((resolve, reject) => {
    const read = (text) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec((output += text));
      if (address) resolve(address[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', reject).on('exit', () => reject(new Error(`code-server ended:\n${output}`)));
  });
}

/** Options: `vsix` to install, `settings`, and `restricted` to keep workspace trust on. */
export async function startCodeServer({ vsix, settings, restricted } = {}) {
  const [program, ...first] = codeServerCommand();
  const home = mkdtempSync(join(tmpdir(), 'logit-lab-editor-'));
  // The editor has a terminal, and everyone on this machine can reach loopback.
  const password = randomBytes(18).toString('base64url');
  // These would override the address or the password, or reuse an open editor.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PORT$|HASHED_PASSWORD$|CODE_SERVER_|VSCODE_)/.test(name),
  );
  const folders = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_RUNTIME_DIR: home };
  const env = { ...Object.fromEntries(inherited), ...folders, EXTENSIONS_GALLERY: '{}', PASSWORD: password };
  const profile = ['--user-data-dir', join(home, 'user'), '--extensions-dir', join(home, 'extensions')];
  const common = [...first, ...profile, '--disable-telemetry'];
  writeSettings(join(home, 'user'), settings);
  if (vsix) await promisify(execFile)(program, [...common, '--install-extension', vsix], { env });

  const quiet = ['--disable-update-check', '--disable-proxy', '--disable-getting-started-override'];
  const trust = restricted ? [] : ['--disable-workspace-trust'];
  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'password', '--ignore-last-opened', ...quiet, ...trust];
  // code-server is several processes, so it gets a process group of its own, which is ended as one.
  const child = spawn(program, [...common, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const end = () => {
    try {
      process.kill(-Number(child.pid), 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  const interrupted = () => process.exit(130);
  process.once('exit', end).on('SIGINT', interrupted).on('SIGTERM', interrupted).on('SIGHUP', interrupted);
  const url = await listening(child);
  const remote = (path) => `vscode-remote://${new URL(url).host}${pathToFileURL(path).pathname}`;
  return {
    home,
    password,
    /** Lets a Playwright page in. */
    signIn: (page) => page.request.post(`${url}/login`, { form: { password }, maxRedirects: 0 }),
    /** `paths` may name an `extensionDevelopmentPath`, an `extensionTestsPath` and an `openFile`. */
    address(folder, paths = {}) {
      const payload = JSON.stringify(Object.entries(paths).map(([name, path]) => [name, remote(path)]));
      return `${url}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(payload)}`;
    },
    async stop() {
      process.off('exit', end).off('SIGINT', interrupted).off('SIGTERM', interrupted).off('SIGHUP', interrupted);
      const exited = child.exitCode === null && child.signalCode === null && once(child, 'exit');
      end();
      await exited;
    },
  };
}
