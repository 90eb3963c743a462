// Runs the command line and its peers for the benchmarks.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './workloads.mjs';

// These two pin OpenBLAS to an older, slower kernel on some machines.
const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
const call = (program, ...args) =>
  execFileSync(program, args, { env, encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] });

/** Runs a program of a conda environment, which is made on first use. */
export function inEnvironment(name, packages, program, ...args) {
  const prefix = join(CACHE, name);
  if (!existsSync(prefix)) call('micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages);
  const folder = process.platform !== 'win32' ? 'bin' : program === 'python' ? '' : 'Scripts';
  const start = Date.now() / 1000;
  const { doneAt, fit, loss } = JSON.parse(call(join(prefix, folder, program), ...args));
  return { whole: doneAt - start, fit, loss };
}

export const script = (name) => join(import.meta.dirname, name);

export function inPython(name, ...args) {
  const packages = ['scikit-learn', 'statsmodels', 'glum', 'polars', 'pandas', 'pyarrow'];
  return inEnvironment('python', packages, 'python', script(name), ...args);
}

export function timeTraining(file, options) {
  const start = performance.now();
  const output = call(process.execPath, 'dist/cli.js', 'train', file, '--json', '--options', JSON.stringify(options));
  return { whole: (performance.now() - start) / 1000, report: JSON.parse(output) };
}
