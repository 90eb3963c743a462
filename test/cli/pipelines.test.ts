import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { customers } from '../editor/customers';
import { cli, cliJson, scratch } from '../support/cli';

const file = scratch();
const text = customers();
const data = file('data.csv', text);

describe('--options takes a model file', () => {
  const model = file('model.logit.json');
  const semicolons = text.replaceAll(',', ';').replaceAll('.', ',');
  const european = file('european.csv', semicolons);
  const chosen = ['--positive', 'no', '--exclude', 'tax', '--penalty', 'l2', '--lambda', '0.1', '--threshold', '0.3'];
  const written = ['--separator', ';', '--decimal', ',', '--encoding', 'windows-1252'];
  let first;
  beforeAll(
    () => void (first = cliJson(['train', european, '--target', 'churn', ...chosen, ...written, '--out', model])),
  );

  test('and repeats its run, with its format only on a file of the same name', () => {
    const [same, other] = [european, data].map((path) => cliJson(['train', path, '--options', model]));
    for (const { terms, confusion } of [same, other])
      expect([terms, confusion]).toEqual([first.terms, first.confusion]);
    expect(same.format).toMatchObject({ separator: ';', encoding: 'windows-1252' });
    expect(other.format).toMatchObject({ separator: ',', encoding: 'utf-8' });
  });

  test('but one standard input is not the same file as another', () => {
    const piped = file('piped.logit.json');
    cli(['train', '-', '--target', 'churn', ...written, '--out', piped], semicolons);
    expect(cli(['train', '-', '--options', piped], text)).toMatchObject({ status: 0, stderr: '' });
  });

  test("and reads a workbook at the model's sheet", () => {
    const [workbook, later] = ['test/fixtures/workbooks/study.xlsx', file('later.logit.json')];
    cli(['train', workbook, '--sheet', 'Later visits', '--target', 'relapsed', '--out', later]);
    expect(cliJson(['train', workbook, '--options', later]).rows).toBe(30);
  });

  test("a flag wins, and nothing that was chosen for the model's target or event holds for another", () => {
    const refreshed = file('refreshed.logit.json');
    cli(['train', data, '--options', model, '--positive', 'yes', '--threshold', '0.8', '--out', refreshed]);
    expect(JSON.parse(readFileSync(refreshed, 'utf8')).options).toMatchObject({ threshold: 0.8, lambda: 0.1 });
    expect(cliJson(['train', data, '--options', model, '--target', 'plan']).target.classes).toHaveLength(3);
    expect(cliJson(['train', data, '--options', model, '--target', 'CHURN']).terms).toEqual(first.terms);
  });

  test('an option from a newer release is left out and named, and a damaged model is refused', () => {
    const stored = JSON.parse(readFileSync(model, 'utf8'));
    const newer = file('newer.logit.json', JSON.stringify({ ...stored, options: { ...stored.options, colour: 1 } }));
    const { status, stderr } = cli(['check', data, '--options', newer]);
    expect([status, stderr]).toEqual([0, expect.stringContaining('without colour')]);
    const cut = file('cut.logit.json', JSON.stringify(stored).slice(0, 200));
    expect(cli(['train', data, '--options', cut])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('damaged'),
    });
  });

  test("or a model's text", () => {
    expect(cliJson(['train', data, '--options', readFileSync(model, 'utf8')]).terms).toEqual(first.terms);
  });

  test('and names a file that is neither a model nor JSON', () => {
    expect(cli(['train', data, '--options', european])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('european.csv is neither a model file nor JSON'),
    });
  });
});

test.each([
  ['--options', '{"penalty": "l2"}', '{"exclude": ["tax"]}'],
  ['--where', 'tax > 1', 'tax < 9'],
])('a second %s is refused, and does not silently replace the first', (flag, first, second) => {
  expect(cli(['train', data, '--target', 'churn', flag, first, flag, second])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${flag} may be given only once`),
  });
});

describe('--fail-on', () => {
  const model = file('failed.logit.json');
  const train = ['train', data, '--target', 'churn'];

  test.each([
    ['train', [...train, '--out', model], 'collinear'],
    ['improve', ['improve', file('ragged.csv', `${text}1,2\n`), '--target', 'churn'], 'ragged-row'],
    ['check', ['check', data], 'collinear'],
    ['test', ['test', model, data], 'training-file'],
  ])('ends %s with status 3 after all of its output', (_, args, code) => {
    const { status, stdout, stderr } = cli([...args, '--fail-on', 'warning']);
    expect([status, stderr]).toEqual([3, expect.stringContaining(code)]);
    expect(stdout).toContain(`warning ${code}`);
    expect(existsSync(model)).toBe(true);
    const json = cli([...args, '--json', '--fail-on', 'warning']);
    expect([json.status, JSON.parse(json.stdout).findings.map((finding) => finding.code)]).toEqual([
      3,
      expect.arrayContaining([code]),
    ]);
  });

  test('counts the findings that are as severe or worse, and no others', () => {
    const statuses = (args) => ['info', 'warning', 'error'].map((level) => cli([...args, '--fail-on', level]).status);
    const numbered = file(
      'numbered.csv',
      text.replaceAll(/^(?=.)/gm, (_, at) => (at ? `c${at},` : 'id,')),
    );
    expect(statuses(['check', data])).toEqual([3, 3, 0]);
    expect(statuses(['check', numbered, '--exclude', 'tax'])).toEqual([3, 0, 0]);
    expect(statuses(['check', data, '--exclude', 'tax'])).toEqual([0, 0, 0]);
    expect(cli(['check', data, '--fail-on', 'fatal']).status).toBe(2);
  });

  test('fails even if the reader has gone away', async () => {
    const child = spawn(process.execPath, ['dist/cli.js', ...train, '--fail-on', 'warning']);
    child.stdout.destroy();
    expect((await once(child, 'exit'))[0]).toBe(3);
  });
});
