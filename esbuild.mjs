// Builds dist/. With arguments, only those targets: node esbuild.mjs kernels worker cli
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import peggy from 'peggy';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning', metafile: true };

/** The code that writes a report stays in a bundle of its own, so that nothing loads it before it is used. */
const reportApart = {
  name: 'report-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/report\/write$/ }, () => ({ path: './report.js', external: true })),
};
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  plugins: [reportApart],
  supported: { 'dynamic-import': false },
};

async function kernels() {
  // Growing a memory makes V8 compile all typed-array code again. These 192 MB cost nothing until they are used.
  const memory = ['--runtime', 'stub', '--initialMemory', '3072'];
  const flags = ['--outFile', 'dist/kernels.wasm', '-O3', '--noAssert', '--enable', 'simd', ...memory];
  const { error } = await asc.main(['src/core/kernels/assembly/kernels.ts', ...flags], { stderr: process.stderr });
  if (error) throw error;
}

/** The parser of formulas. Every target but the kernels and the panel imports it, and so do the tests. */
async function parser() {
  const grammar = await readFile('src/core/formulas/grammar.peggy', 'utf8');
  await writeFile('src/core/formulas/grammar.js', peggy.generate(grammar, { output: 'source', format: 'es' }));
}

/** The JSON schema of a model file, from the schema that reads one. */
async function schema() {
  await build({ ...node, entryPoints: ['src/engine/model-file.ts'], outdir: 'out' });
  const { modelJsonSchema } = createRequire(import.meta.url)('./out/model-file.js');
  await writeFile('dist/model.schema.json', JSON.stringify(modelJsonSchema()));
}

/** A package without a licence file has the text at the end of its README. */
async function licenceOf(folder) {
  const read = (file) => readFile(`${folder}/${file}`, 'utf8');
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const text =
    (await Promise.all(files.map(read))).join('\n') || /^[# ]*Licen[cs]e[^]*/m.exec(await read('README.md'))?.[0];
  if (!text) throw new Error(`${folder} is bundled, but has no licence to quote.`);
  return text.trim();
}

/** The licence of every package that is in a bundle. Packages that share one text are listed together. */
async function notices(bundles) {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle?.metafile.inputs ?? {}));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const packages = new Map();
  for (const folder of [...folders].sort((a, b) => a.localeCompare(b))) {
    const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
    const text = await licenceOf(folder);
    packages.set(text, [...(packages.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...packages].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`);
  const heading = 'Logit Lab bundles the following packages, unchanged, under their own licences.\n';
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', [heading, ...sections].join(`\n${'='.repeat(80)}\n`));
}

const targets = {
  kernels,
  schema,
  worker: () => build({ ...node, entryPoints: { worker: 'src/engine/worker.ts' } }),
  workbook: () => build({ ...node, entryPoints: { workbook: 'src/engine/workbook/worker.ts' } }),
  report: () => build({ ...node, entryPoints: { report: 'src/core/report/write.ts' } }),
  cli: () => build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  // Zod looks at `navigator`, and VS Code logs an error against any extension that does.
  extension: () =>
    build({ ...node, entryPoints: ['src/extension.ts'], external: ['vscode'], define: { navigator: 'undefined' } }),
  panel: () => build({ ...common, entryPoints: { panel: 'webview/main.tsx' }, loader: { '.ttf': 'file' } }),
};

const chosen = process.argv.slice(2);
await mkdir('dist', { recursive: true });
await parser();
const bundles = await Promise.all((chosen.length ? chosen : Object.keys(targets)).map((name) => targets[name]()));
if (!chosen.length) await notices(bundles);
