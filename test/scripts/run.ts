// Runs exported scripts for real, all of a language in one process. docs/scripts.md says what to install.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { exported } from '../core/export/agree';
import { NAMES, REFUSED, scriptCase } from '../core/export/script-cases';

const RUNNERS = {
  r: ['Rscript', 'run.R'],
  python: ['python', 'run.py'],
  pyspark: ['python', '../spark/run-scripts.py'],
};

/** Each job has a `script`, and `files` as pairs of a name and a content. */
function runScripts(format, jobs) {
  const root = mkdtempSync(join(tmpdir(), 'logit-lab-scripts-'));
  try {
    const folders = jobs.map(({ script, files }, position) => {
      const folder = join(root, String(position));
      mkdirSync(folder);
      for (const [name, content] of [['script.txt', script], ...files]) writeFileSync(join(folder, name), content);
      return folder;
    });
    const [program, runner] = RUNNERS[format];
    const env = { ...process.env, LC_ALL: 'C.UTF-8', OMP_NUM_THREADS: '1', PYTHONDONTWRITEBYTECODE: '1' };
    const run = spawnSync(program, [resolve('test/scripts', runner), ...folders], {
      cwd: root,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (run.status !== 0)
      throw new Error(`This test needs ${program}: see docs/scripts.md.\n${run.error ?? run.stderr}`);
    return folders.map((folder) => JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8')));
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** A slope is right to five decimals of log-odds for each standard deviation of its term, or to five digits. */
export function expectEstimates({ error, estimates, errors, printed }, { terms }) {
  expect(error).toBeUndefined();
  expect(estimates).toHaveLength(terms.length);
  terms.forEach(({ name, estimate, deviation, standardError }, at) => {
    const allowed = 1e-5 * Math.max(Math.abs(estimate), 1 / (deviation || 1));
    expect(Math.abs(estimates[at] - estimate), `${name} is ${estimates[at]}, not ${estimate}`).toBeLessThan(allowed);
    if (errors) expect(errors[at] / standardError, `the standard error of ${name}`).toBeCloseTo(1, 3);
  });
  expect(printed).toMatch(/\d\.\d/);
}

/** Declares a test for each case that the format does not refuse. `more` are other jobs, each with a `title` and a `check`. */
export function testScripts(format, more = []) {
  const jobs = NAMES.filter((name) => !(name in REFUSED[format])).map((title) => {
    const { model, files } = scriptCase(title);
    return { title, files, script: exported(format, model), check: (result) => expectEstimates(result, model) };
  });
  const { model, files } = scriptCase('plain');
  const [[name, text]] = files;
  const changed = (title, content, message) => ({
    title,
    script: exported(format, model),
    files: [[name, content]],
    check: ({ error }) => expect(error).toMatch(message),
  });
  const all = [
    ...jobs,
    changed('stops where a row is gone', text.replace(/\n.*/, ''), /not the rows/),
    changed('stops where a cell has changed', text.replace(/\n\d+/, '\n99'), /not Logit Lab.*s estimates/),
    ...more,
  ];
  const results = runScripts(format, all);
  all.forEach(({ title, check }, position) => test(title, () => check(results[position])));
}
