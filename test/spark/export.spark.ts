// Runs the Spark SQL export in Spark itself. docs/export.md says what to install.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { expectSqlAgrees, exported } from '../core/export/agree';
import { exportCase, MODELS } from '../core/export/cases';

function inSpark(jobs) {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-spark-'));
  try {
    writeFileSync(join(folder, 'jobs.json'), JSON.stringify(jobs));
    const script = resolve('test/spark/score.py');
    const run = spawnSync('python', [script, 'jobs.json', 'results.json'], { cwd: folder, encoding: 'utf8' });
    if (run.status !== 0) {
      throw new Error(`This test needs python with pyspark, and Java: see docs/export.md.\n${run.error ?? run.stderr}`);
    }
    return JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// The odd rows hold words, so their columns are strings. The ordinary rows alone have integer and double columns.
const cases = Object.keys(MODELS)
  .filter((name) => name !== 'hostile names')
  .flatMap((name) => {
    const whole = exportCase(name);
    const typed = { rows: whole.rows.slice(0, whole.ordinary), expected: whole.expected.slice(0, whole.ordinary) };
    return [
      { ...whole, title: `${name}, as strings` },
      { ...whole, ...typed, title: `${name}, as typed columns` },
    ];
  });
const results = inSpark(cases.map(({ model, names, rows }) => ({ sql: exported('spark-sql', model), names, rows })));

test.each(cases.map(({ title }, i) => [title, i]))('%s', (_, i) => {
  expect(results[i], String(results[i])).toBeInstanceOf(Array);
  expectSqlAgrees(results[i], cases[i]);
});
