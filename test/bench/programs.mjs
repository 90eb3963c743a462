// Runs the command line and its peers for the benchmarks.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './workloads.mjs';

// These two pin OpenBLAS to an older, slower kernel on some machines.
const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
export const runProgram = (program, ...args) =>
  execFileSync(program, args, { env, encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] });

/** The path of a program in a conda environment, which is made on first use. */
export function programOf(name, packages, program) {
  const prefix = join(CACHE, name);
  if (!existsSync(prefix))
    runProgram('micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages);
  const folder = process.platform !== 'win32' ? 'bin' : program === 'python' ? '' : 'Scripts';
  return join(prefix, folder, program);
}

/** Runs a peer, which prints its results as JSON. */
export function inEnvironment(name, packages, program, ...args) {
  const path = programOf(name, packages, program);
  const start = Date.now() / 1000;
  const { doneAt, fit, loss } = JSON.parse(runProgram(path, ...args));
  return { whole: doneAt - start, fit, loss };
}

export const script = (name) => join(import.meta.dirname, name);

export function inPython(name, ...args) {
  const packages = ['scikit-learn', 'statsmodels', 'glum', 'polars', 'pandas', 'pyarrow'];
  return inEnvironment('python', packages, 'python', script(name), ...args);
}

export function timeCommand(...args) {
  const start = performance.now();
  const output = runProgram(process.execPath, 'dist/cli.js', ...args, '--json');
  return { whole: (performance.now() - start) / 1000, report: JSON.parse(output) };
}

export const timeTraining = (file, options) => timeCommand('train', file, '--options', JSON.stringify(options));
