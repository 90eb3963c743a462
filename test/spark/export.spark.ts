// Runs the Spark SQL export in Spark itself. docs/export.md says what to install.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { SPARK } from '../../src/core/export/sql/dialects';
import { expectSqlAgrees, exported } from '../core/export/agree';
import { exportCase, MODELS, ordinaryRows } from '../core/export/cases';
import { expectNumbersAgree, fileCase, FILES, NUMBER_TEXTS, numberSql } from '../core/export/written';
import { formulaCase } from '../core/formulas/random';

/** JSON would write NaN and Infinity as null. */
const nonFiniteAsText = (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value);

function inSpark(jobs) {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-spark-'));
  try {
    writeFileSync(join(folder, 'jobs.json'), JSON.stringify(jobs, nonFiniteAsText));
    const script = resolve('test/spark/score.py');
    const run = spawnSync('python', ['-B', script, 'jobs.json', 'results.json'], { cwd: folder, encoding: 'utf8' });
    if (run.status !== 0) {
      throw new Error(`This test needs python with pyspark, and Java: see docs/export.md.\n${run.error ?? run.stderr}`);
    }
    return JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const booleans = fileCase('booleans');
const cases = [
  ...Object.keys(MODELS)
    .filter((name) => name !== 'hostile names')
    .flatMap((name) => {
      const whole = exportCase(name);
      return [
        { ...whole, title: `${name}, as strings` },
        { ...ordinaryRows(whole), title: `${name}, as typed columns` },
      ];
    }),
  ...Object.keys(FILES).map((name) => ({ ...fileCase(name), title: `a file of ${name}` })),
  ...[1, 2, 5].map((seed) => ({ ...formulaCase(seed), title: `random formulas ${seed}` })),
  {
    ...booleans,
    rows: booleans.rows.map((cells) => cells.map((cell) => (cell ? /^[ty1]/i.test(cell) : null))),
    title: 'boolean columns',
  },
];
const numbersJob = (decimal, cells) => ({
  sql: numberSql(SPARK, decimal),
  names: ['x'],
  rows: cells.map((cell) => [cell]),
});
const [withPoint, withComma, doubles, ...results] = inSpark([
  numbersJob('.', NUMBER_TEXTS),
  numbersJob(',', NUMBER_TEXTS),
  numbersJob(',', [5.123, -12.345]),
  ...cases.map(({ model, names, rows }) => ({ sql: exported('spark-sql', model), names, rows })),
]);

/** A job that failed has its error instead. */
function rowsOf(result) {
  if (typeof result === 'string') throw new Error(result);
  return result;
}

test.each(cases.map(({ title }, i) => [title, i]))('%s', (_, i) => expectSqlAgrees(rowsOf(results[i]), cases[i]));

test('numbers are read as we read them', () => {
  expectNumbersAgree(rowsOf(withPoint).flat(), '.');
  expectNumbersAgree(rowsOf(withComma).flat(), ',');
});

test('the point of a double is never a thousands mark', () => expect(doubles).toEqual([[5.123], [-12.345]]));
