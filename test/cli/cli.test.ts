import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { tabulate } from '../../src/cli/terminal';
import { cli, cliJson, scratch } from '../support/cli';
import { csvOf } from '../support/csv';
import { onPosix } from '../support/platform';
import { expectNear, fixture } from '../support/trained';

const CASE = 'made/predict-unseen-category';
const want = JSON.parse(fixture(`${CASE}/expected.json`));
const file = scratch();
const data = file('data.csv', fixture(`${CASE}/train.csv`));
const fresh = file('new.csv', fixture(`${CASE}/new.csv`));
const model = file('model.logit.json');
const train = ['train', data, '--target', 'bought'];
const contentOf = (path) => readFileSync(path, 'utf8');

beforeAll(() => void cliJson([...train, '--out', model]));

describe('train', () => {
  test('prints a summary, with the line of each finding', () => {
    const { status, stdout, stderr } = cli(['train', '-', '--target', 'bought'], `${contentOf(data)}1,2\n`);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toContain('probability that bought = yes');
    expect(stdout).toMatch(
      new RegExp(`\\nage +${want.coefficients.age.toPrecision(4)} +${want.standardErrors.age.toPrecision(4)}`),
    );
    expect(stdout).toMatch(/Held out, 5 folds: AUC 0\.\d+/);
    expect(stdout).toContain('warning ragged-row at stdin:162');
  });

  test("prints the odds ratio's own interval beside it", () => {
    const [, unit, ...figures] = /\nage .* per (\d+) +(\S+) +(\S+) to (\S+)\n/.exec(cli(train).stdout);
    const wanted = [0, -1.96, 1.96].map((z) =>
      Math.exp(Number(unit) * (want.coefficients.age + z * want.standardErrors.age)),
    );
    figures.forEach((figure, i) => expect(Number(figure)).toBeCloseTo(wanted[i], 2));
  });

  test('lines up wide characters', () => {
    expect(
      tabulate(
        ['term', 'n'],
        [
          ['年齢', '1'],
          ['e\u0301', '2'],
        ],
      ),
    ).toEqual(['term  n', '年齢  1', 'e\u0301     2']);
  });

  test('gives a long name a line of its own', () => {
    const long = 'a > 1 and '.repeat(5) + 'b > 2';
    const rows = [long, 'age'].map((name) => [name, '10']);
    expect(tabulate(['term', 'n'], rows)).toEqual(['term   n', long, '      10', 'age   10']);
  });

  test('prints the same as JSON', () => {
    const report = cliJson(train);
    const number = expect.any(Number);
    expect(report).toMatchObject({
      method: 'ml',
      converged: true,
      rowsUsed: 160,
      fit: { logLikelihood: number, aic: number, auc: number },
      validation: { logLoss: number, auc: number },
      seconds: { read: number, fit: number },
    });
    expect(report.terms[1]).toMatchObject({ name: 'age', class: null, pValue: number, interval: [number, number] });
    expect(report.columns[0]).toMatchObject({ name: 'age', vif: number });
  });

  test('takes options from a file, and flags over them', () => {
    const options = file('options.json', '\uFEFF{"target": "bought", "penalty": "l1", "lambda": 0.5, "folds": 0}');
    const report = cliJson([
      'train',
      data,
      '--options',
      options,
      '--penalty',
      'l2',
      '--features',
      'age',
      '--features',
      '"spend"',
    ]);
    expect(report).toMatchObject({ method: 'l2', lambda: 0.5, validation: null });
    expect(report.terms.map(({ name }) => name)).toEqual(['(Intercept)', 'age', 'spend']);
  });

  test('runs analyses on request', () => {
    const flags = [...train, '--column-tests', '--marginal-effects', '--influence', '--baselines'];
    const { columnTests, marginalEffects, influence, baselines } = cliJson(flags);
    expect(columnTests.map(({ column }) => column)).toEqual(['age', 'spend', 'region']);
    expect([marginalEffects.length, baselines.length]).toEqual([5, 4]);
    const { stdout } = cli(flags);
    expect(stdout).toMatch(/Likelihood-ratio tests[^]*Average marginal effects[^]*Baselines/);
    expect(stdout).toMatch(new RegExp(`probability\\n${influence[0].line + 1} `));
  });

  test('lets no control character of the data reach the terminal', () => {
    const columns = {
      'x\u001B[2J': (row) => row % 7,
      arm: (row) => ['"a\nb"', 'c\u009B\u202E'][row % 2],
      y: (row) => ['no', 'yes\u0007'][+(row % 3 === 0)],
    };
    const path = file('control.csv', csvOf(columns, 60));
    for (const { stdout, stderr } of [
      cli(['train', path, '--target', 'y']),
      cli(['train', path, '--target', 'none']),
    ]) {
      expect(stdout + stderr).toContain('x\\u001b[2J');
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
    }
  });
});

test('predict writes CSV, and its findings apart', () => {
  const { status, stdout, stderr } = cli(['predict', model, fresh]);
  const rows = stdout
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',')[3]);
  expect([status, rows.length]).toEqual([0, want.predictions.length]);
  expectNear(rows.map(Number), want.predictions.map(Number), 1e-6);
  expect(stderr).toContain(want.mustMention[0]);
  expect(cli(['predict', model, fresh, '--out', file('scored.csv')]).stdout).toMatch(/^Scored \d+ of \d+ rows/);
  expect(contentOf(file('scored.csv'))).toBe(stdout);
});

test('check lists findings with their ranges', () => {
  const path = file('copy.csv', csvOf({ a: (row) => row % 7, b: (row) => 2 * (row % 7) }, 40));
  expect(cliJson(['check', path]).findings.find(({ code }) => code === 'redundant').places[0].range).toMatchObject({
    startCharacter: 2,
  });
  expect(cli(['check', path]).stdout).toContain('redundant at');
});

test('test judges a model on a file', () => {
  expectNear([cliJson(['test', model, data]).scores.logLoss], [-want.logLikelihood / 160], 1e-8);
  expect(cli(['test', model, data]).stdout).toMatch(/160 of 160 rows judged\nAUC/);
});

test('export takes its format from a flag or from the extension', () => {
  const { stdout } = cli(['export', model, '--format', 'sql']);
  expect(stdout).toContain('CASE');
  cli(['export', model, '--out', file('score.SQL')]);
  expect(contentOf(file('score.SQL'))).toBe(stdout);
});

describe('a refusal has status 2 and names its cause, with no stack trace', () => {
  test.each([
    [[], 'Usage'],
    [['fit'], 'unknown command'],
    [['train'], 'data'],
    [['train', data], '--target'],
    [[...train, '--speed'], '--speed'],
    [[...train, '--folds', 'many'], 'folds'],
    [[...train, '--options', '{"colour": 1}'], 'colour'],
    [[...train, '--options', '{target'], 'JSON'],
    [[...train, '--options', 'none.json'], 'none.json'],
    [[...train, '--out', file('none/model.logit.json')], 'Cannot write'],
    [['train', 'none.csv', '--target', 'y'], 'none.csv'],
    [['train', data, '--target', 'sold'], 'sold'],
    [['predict', data, data], 'not a Logit Lab model'],
    [['export', model], '--format'],
  ])('%#', (args, cause) => {
    const { status, stdout, stderr } = cli(args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

describe('no file is lost', () => {
  const other = file('notes.txt', 'notes');

  test.each([
    [[...train, '--out', data], data],
    [[...train, '--out', other], other],
    [['predict', model, fresh, '--out', other], other],
    [['predict', model, fresh, '--out', fresh, '--force'], fresh],
    [['predict', model, fresh, '--out', model, '--force'], model],
    [['export', model, '--format', 'csv', '--out', other], other],
    [['export', model, '--format', 'csv', '--out', model, '--force'], model],
  ])('%#', (args, path) => {
    const before = contentOf(path);
    expect(cli(args).status).toBe(2);
    expect(contentOf(path)).toBe(before);
  });

  onPosix('through a link', 'a link to a file', () => {
    test('to the input', () => {
      const before = contentOf(fresh);
      symlinkSync(fresh, file('link.csv'));
      expect([cli(['predict', model, fresh, '--out', file('link.csv'), '--force']).status, contentOf(fresh)]).toEqual([
        2,
        before,
      ]);
    });
  });

  test('but a model replaces a model, and --force any other output', () => {
    expect(cli([...train, '--out', model]).status).toBe(0);
    cli(['predict', model, fresh, '--out', file('old.csv', 'old'), '--force']);
    expect(contentOf(file('old.csv'))).toContain('probability');
  });

  test.each([
    ['--target', 'sold'],
    ['--folds', '0', '--baselines'],
  ])('and a run that is refused for %s writes none', (...flags) => {
    expect(cli([...train, ...flags, '--out', file('refused.logit.json')]).status).toBe(2);
    expect(existsSync(file('refused.logit.json'))).toBe(false);
  });
});

onPosix('work that is cut short leaves no part of a file', 'signals and ulimit', () => {
  const many = file('many.csv', `age,spend,region\n${'40,50,East\n'.repeat(1_000_000)}`);
  let folders = 0;

  function folderWithModel() {
    const folder = file(`folder-${folders++}`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'old'), contentOf(model));
    return folder;
  }
  const expectUntouched = (folder) =>
    expect([readdirSync(folder), contentOf(join(folder, 'old'))]).toEqual([['old'], contentOf(model)]);

  test.each([[train], [['predict', model, data, '--force']], [['export', model, '--format', 'typescript', '--force']]])(
    'on a short write %#',
    (args) => {
      const folder = folderWithModel();
      const command = [process.execPath, 'dist/cli.js', ...args, '--out', join(folder, 'old')];
      const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], {
        encoding: 'utf8',
      });
      expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write .*old: file too large/)]);
      expectUntouched(folder);
    },
  );

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('on %s, in a file or while a pipe is full', async (signal) => {
    const folder = folderWithModel();
    for (const out of [['--out', join(folder, 'old'), '--force'], []]) {
      const env = { ...process.env, TMPDIR: folder };
      const child = spawn(process.execPath, ['dist/cli.js', 'predict', model, many, ...out], { env });
      if (out.length === 0) await once(child.stdout, 'readable');
      else await expect.poll(() => readdirSync(folder), { interval: 5, timeout: 20_000 }).toHaveLength(2);
      child.kill(signal);
      const [status, endedBy] = await once(child, 'exit');
      expect(endedBy ?? (status === 130 && 'SIGINT')).toBe(signal);
      expectUntouched(folder);
    }
  });
});

test('a reader that goes away ends the command quietly', async () => {
  const large = file('large.csv', contentOf(data) + contentOf(data).replace(/.*\n/, '').repeat(300));
  const child = spawn(process.execPath, ['dist/cli.js', 'predict', model, large]);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([0, '']);
});
