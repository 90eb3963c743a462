// npm's `prepare`: builds, so that the command line can be installed from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './project.mjs';

// Under `npm install --global`, npm leaves out the dependencies that it otherwise installs for this build.
if (!existsSync(join(ROOT, 'node_modules', 'esbuild'))) {
  npm('ci', '--ignore-scripts', '--include=dev', '--global=false', '--prefix', ROOT);
}
await import('../../esbuild.mjs');
