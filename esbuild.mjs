// Builds dist/. With arguments, only those targets: node esbuild.mjs kernels worker cli
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import peggy from 'peggy';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning', metafile: true };

/** Each has a bundle of its own, which `import()` or `require()` loads. So nothing parses it before it is used. */
const ON_DEMAND = {
  program: 'src/cli/program.ts',
  models: 'src/engine/model-file.ts',
  exports: 'src/core/export/formats.ts',
  report: 'src/core/report/write.ts',
};
/** Bundles take this one from the same file, so that `instanceof` knows a refusal whichever of them threw it. */
const SHARED = { refusal: 'src/core/results/finding.ts' };

const apart = {
  name: 'apart',
  setup: (bundler) =>
    bundler.onResolve(
      { filter: /^\..*\/(program|model-file|formats|write|finding)$/ },
      ({ path, resolveDir, kind }) => {
        const bundles = Object.entries(kind === 'import-statement' ? SHARED : ON_DEMAND);
        const [name] = bundles.find(([, source]) => resolve(source) === resolve(resolveDir, `${path}.ts`)) ?? [];
        return name && { path: `./${name}.js`, external: true };
      },
    ),
};
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  plugins: [apart],
  supported: { 'dynamic-import': false },
};

async function kernels() {
  // Only this thread uses the memory, but V8 leaves a shared one alone. Growing any other makes it compile all
  // typed-array code again, and starting with a large one sets off a full collection.
  const memory = ['--runtime', 'stub', '--sharedMemory', '--maximumMemory', '65536'];
  const flags = ['--outFile', 'dist/kernels.wasm', '-O3', '--noAssert', '--enable', 'simd,threads', ...memory];
  const { error } = await asc.main(['src/core/kernels/assembly/kernels.ts', ...flags], { stderr: process.stderr });
  if (error) throw error;
}

/** The parser of formulas. Every target but the kernels and the panel imports it, and so do the tests. */
async function parser() {
  const grammar = await readFile('src/core/formulas/grammar.peggy', 'utf8');
  await writeFile('src/core/formulas/grammar.js', peggy.generate(grammar, { output: 'source', format: 'es' }));
}

/** The exports of a file in src/engine, for the build's own use. */
async function fromEngine(name) {
  await build({ ...node, entryPoints: [`src/engine/${name}.ts`], outdir: 'out', plugins: [] });
  return createRequire(import.meta.url)(`./out/${name}.js`);
}

/** The JSON schema of a model file, from the schema that reads one. */
async function schema() {
  const { modelJsonSchema } = await fromEngine('model-file');
  await writeFile('dist/model.schema.json', JSON.stringify(modelJsonSchema()));
}

/** A thread's entry, and the engine with its bytecode. It is the thread's only bundle, so it has nothing to share. */
async function worker() {
  for (const file of await readdir('dist')) if (file.endsWith('.bytecode')) await rm(`dist/${file}`);
  await build({ ...node, entryPoints: ['src/engine/worker.ts'] });
  const asFunction = { banner: { js: '(function (require) {' }, footer: { js: '})' } };
  const entryPoints = { engine: 'src/engine/threads/thread.ts' };
  const engine = await build({ ...node, ...asFunction, entryPoints, plugins: [] });
  (await fromEngine('bytecode')).saveBytecode('dist');
  return engine;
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
  worker,
  workbook: () => build({ ...node, entryPoints: { workbook: 'src/engine/workbook/worker.ts' } }),

  cli: () => build({ ...node, entryPoints: { cli: 'src/cli/main.ts', ...ON_DEMAND } }),
  // Zod looks at `navigator`, and VS Code logs an error against any extension that does.
  extension: () =>
    build({ ...node, entryPoints: ['src/extension.ts'], external: ['vscode'], define: { navigator: 'undefined' } }),
  panel: () => build({ ...common, entryPoints: { panel: 'webview/main.tsx' }, loader: { '.ttf': 'file' } }),
};

const chosen = process.argv.slice(2);
await mkdir('dist', { recursive: true });
await Promise.all([parser(), build({ ...node, entryPoints: SHARED })]);
const bundles = await Promise.all((chosen.length ? chosen : Object.keys(targets)).map((name) => targets[name]()));
if (!chosen.length) await notices(bundles);
