// npm's `prepare`: builds, so that the command line can be installed from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './project.mjs';

// Under `npm install --global`, npm leaves out the dependencies that it otherwise installs for this build.
if (!existsSync(join(ROOT, 'node_modules', 'esbuild'))) {
  if (process.env.npm_config_global && !process.env.npm_config_install_links) {
    throw new Error('Add --install-links: without it, npm installs a link to a clone that it then deletes.');
  }
  npm('ci', '--ignore-scripts', '--include=dev', '--global=false', '--prefix', ROOT);
}
await import('../../esbuild.mjs');
