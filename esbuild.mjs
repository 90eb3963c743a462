// Builds dist/. With arguments, only those targets: node esbuild.mjs kernels worker cli
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const node = { ...common, platform: 'node', target: 'node20' };

async function kernels() {
  const flags = ['--outFile', 'dist/kernels.wasm', '-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub'];
  const { error } = await asc.main(['src/core/kernels/assembly/kernels.ts', ...flags], { stderr: process.stderr });
  if (error) throw error;
}

const targets = {
  kernels,
  worker: () => build({ ...node, entryPoints: { worker: 'src/engine/worker.ts' } }),
  cli: () => build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  extension: () => build({ ...node, entryPoints: ['src/extension.ts'], external: ['vscode'] }),
  panel: () => build({ ...common, entryPoints: { panel: 'webview/main.tsx' }, loader: { '.ttf': 'file' } }),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
await Promise.all(names.map((name) => targets[name]()));
